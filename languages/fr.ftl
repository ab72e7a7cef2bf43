# French. A language model translated this from en.ftl, and no native speaker has checked it.

## Lists of columns

any-of = { $others } ou { $last }

## Captions of boards

caption-title = Quatre en ligne.
caption-red = Rouge
caption-blue = Bleu
caption-computer = L’ordinateur
caption-red-player = Rouge : { $name }.
caption-blue-player = Bleu : { $name }.
caption-cell = colonne { $column } rangée { $row }
caption-played = { $name } a joué la colonne { $column }.
caption-to-move = { $name } doit jouer.
caption-draw = La grille est pleine : match nul.
caption-wins = { $name } gagne.
caption-wins-from-to = { $name } gagne, de { $from } à { $to }.
caption-wins-with = { $name } gagne, avec { $list }.
caption-resigned = { $name } a abandonné.
caption-out-of-time = { $name } a dépassé le temps.
caption-called-off = La partie a été annulée.
caption-waiting = En attente d’un joueur.
caption-marked = Cases marquées : { $list }.
caption-continuation = Suite : { $list }.

## A board described for a screen reader

board-size = La grille a { $width } colonnes et { $height } rangées.
board-red = rouge
board-blue = bleu
board-empty-column = La colonne { $column } est vide.
board-column = Colonne { $column }, depuis le bas : { $list }.
board-full-column = La colonne { $column } est pleine. Depuis le bas : { $list }.

## Problems that a player can cause

problem-invalid-moves = Ce n’est pas une colonne. Choisis-en une par son numéro.
problem-no-such-column = Cette colonne n’existe pas. Choisis la colonne { $columns }.
problem-column-full = Cette colonne est pleine. Choisis la colonne { $columns }.
problem-game-over = La partie est terminée. Commences-en une autre pour continuer.
problem-game-unfinished = Cette partie n’est pas encore terminée.
problem-not-your-turn = Ce n’est pas ton tour. Attends le coup de ton adversaire.
problem-invalid-board = Cette grille est illisible, ou aucune partie n’y mène. Vérifie ses jetons.
problem-invalid-size = Une grille a de 4 à 9 colonnes et de 4 à 9 rangées, par exemple 7x6.
problem-unknown-difficulty = Ce niveau n’existe pas. Choisis-en un autre.
problem-invalid-value = Cette valeur ne convient pas. Vérifie ce que tu as saisi.
problem-invalid-name = Ce nom ne convient pas. Choisis un nom court, sur une seule ligne.
problem-not-solved = Cette position est trop longue à calculer.
problem-unauthorized = Ta session n’est pas ouverte. Connecte-toi et réessaie.
problem-wrong-code = Ce code est faux ou n’est plus valable. Demandes-en un nouveau.
problem-forbidden = Tu n’as pas le droit de faire cela.
problem-banned = Ton compte est banni.
problem-not-your-match = Tu ne joues pas dans cette partie.
problem-wrong-invite = Cette invitation n’est pas valable. Demandes-en une nouvelle.
problem-not-found = C’est introuvable. Cela a peut-être été supprimé.
problem-conflict = Ce n’est pas possible maintenant, car quelque chose a changé.
problem-seat-taken = Quelqu’un d’autre a déjà rejoint cette partie.
problem-own-match = Tu ne peux pas jouer contre toi-même. Invite quelqu’un d’autre.
problem-not-started = La partie n’a pas encore commencé. Attends ton adversaire.
problem-called-off = Cette partie a été annulée.
problem-too-late-to-abort = Les deux joueurs ont joué, la partie ne peut donc plus être annulée. Tu peux abandonner.
problem-no-rematch = La revanche n’est pas possible. Commence une nouvelle partie.
problem-too-many-matches = Tu as trop de parties en cours. Termines-en une d’abord.
problem-limit-reached = Tu as atteint la limite.
problem-rate-limited = Il y a eu trop de demandes. Attends un peu et réessaie.
problem-busy = Le serveur est occupé. Réessaie dans un instant.
problem-store-disabled = Ce serveur ne conserve ni joueurs ni parties.

## Phrases of the coach

phrase-side = { $side ->
    [you] tu
    [red] Rouge
   *[blue] Bleu
  }
phrase-Side = { CAPITAL(phrase-side) }
phrase-opponent = { $opponent ->
    [you] tu
    [red] Rouge
   *[blue] Bleu
  }
phrase-Opponent = { CAPITAL(phrase-opponent) }
phrase-three = { $direction ->
    [column] trois jetons l’un sur l’autre
    [row] trois jetons sur la rangée { $line_row }
   *[diagonal] trois jetons en diagonale
  }
phrase-trap = { $trap ->
    [open_three] trois jetons alignés avec les deux bouts libres, dans les colonnes { $trap_column } et { $trap_other_column }
    [double] deux façons de gagner, dans les colonnes { $trap_column } et { $trap_other_column }
    [stacked] deux cases gagnantes l’une sur l’autre, dans la colonne { $trap_column }
   *[waiting] une case gagnante en colonne { $trap_column }, rangée { $trap_row }
  }
phrase-spot = colonne { $spot_column }, rangée { $spot_row }
phrase-moves = { $moves ->
    [one] un coup
   *[other] { $moves } coups
  }
phrase-lines = { $count ->
    [one] une ligne
   *[other] { $count } lignes
  }

## Hints. $side is the side to move.

hint-play = { $side ->
    [you] Joue la colonne { $column }.
   *[other] { phrase-Side } devrait jouer la colonne { $column }.
  }
hint-block = { phrase-Opponent } { YOU($opponent, "as", "a") } { phrase-three } et { YOU($opponent, "pourrais", "pourrait") } y gagner au prochain coup.
hint-block-loses-too = Mais { phrase-opponent } { YOU($opponent, "peux", "peut") } alors gagner au-dessus de ce jeton : les deux choix perdent.
hint-block-one = { phrase-Opponent } { YOU($opponent, "peux", "peut") } gagner dans la colonne { $columns }. Une seule peut être bloquée : il ne reste qu’à espérer une erreur.
hint-trap = { phrase-Side } { YOU($side, "as", "a") } alors { phrase-trap }. { phrase-Opponent } ne { YOU($opponent, "peux", "peut") } pas bloquer les deux.
hint-only-safe = Après tout autre coup, { phrase-opponent } { YOU($opponent, "peux", "peut") } gagner en jouant au-dessus de ce jeton.
hint-longest-defence = C’est le coup qui résiste le plus longtemps. En jouant parfaitement, { phrase-opponent } { YOU($opponent, "gagneras", "gagnera") } quand même avec { phrase-trap }.
hint-forcing = { phrase-Opponent } { YOU($opponent, "devras", "devra") } bloquer encore et encore, jusqu’à ce que { phrase-side } { YOU($side, "aies", "ait") } { phrase-trap }.
hint-waiting = { phrase-Side } { YOU($side, "gagneras", "gagnera") } avec { phrase-trap }.
runs-out-of-moves = Avec un jeu parfait, { phrase-opponent } { YOU($opponent, "finiras", "finira") } par manquer de coups et { YOU($opponent, "devras", "devra") } jouer juste en dessous.
hint-trap-coming = Si { phrase-opponent } { YOU($opponent, "résistes", "résiste") } le plus longtemps possible, { phrase-side } { YOU($side, "finiras", "finira") } avec { phrase-trap }.
hint-stops-trap = Cela évite un piège. Après la colonne { $instead }, par exemple, { phrase-opponent } { YOU($opponent, "pourrais", "pourrait") } jouer la colonne { $reply } et obtenir { phrase-trap }.
hint-avoid = Après la colonne { $avoid }, { phrase-opponent } { YOU($opponent, "pourrais", "pourrait") } gagner en deux coups au plus.
hint-leave-their-threat = Avec un jeton dans la colonne { $spot_column }, { phrase-opponent } { YOU($opponent, "pourrais", "pourrait") } gagner au-dessus, à la rangée { $spot_row }.
hint-leave-own-threat = Avec un jeton dans la colonne { $spot_column }, { phrase-opponent } { YOU($opponent, "pourrais", "pourrait") } bloquer la case gagnante au-dessus, à la rangée { $spot_row }.
hint-only-winning = C’est le seul coup qui force la victoire.
hint-only-winning-within = C’est le seul coup qui force la victoire, en { phrase-moves } avec un jeu parfait.
hint-wins = Avec un jeu parfait, { phrase-side } { YOU($side, "gagneras", "gagnera") }.
hint-wins-within = Avec un jeu parfait, { phrase-side } { YOU($side, "gagneras", "gagnera") } en { phrase-moves } au plus.
hint-only-drawing = C’est le seul coup qui garde le match nul. Après tout autre, { phrase-opponent } { YOU($opponent, "peux", "peut") } forcer la victoire.
hint-draws = Si les deux jouent parfaitement, la partie est nulle.
hint-holds-out = { phrase-Opponent } { YOU($opponent, "peux", "peut") } gagner avec un jeu parfait, mais ce coup résiste le plus longtemps.
hint-looks-best = Ce coup semble le meilleur, aussi loin que l’ordinateur a pu calculer.

## Points: what a move by $side does on the board

point-wins = Ce coup aligne quatre jetons et gagne la partie.
point-blocks = Ce coup bloque la { phrase-spot }, où { phrase-opponent } { YOU($opponent, "pouvais", "pouvait") } gagner avec { phrase-three }.
point-gives-win = { phrase-Opponent } { YOU($opponent, "peux", "peut") } alors gagner juste au-dessus, en { phrase-spot }.
point-trap = Ce coup crée { phrase-trap }.
point-stops-trap = Ce coup évite que { phrase-opponent } { YOU($opponent, "obtiennes", "obtienne") } { phrase-trap }.
point-builds-threat = Ce coup place { phrase-three }, avec une case gagnante pour plus tard en { phrase-spot }.
point-forces-block = Ce coup place { phrase-three }, donc { phrase-opponent } { YOU($opponent, "dois", "doit") } bloquer dans la colonne { $spot_column }.
point-spends-threat = Ce coup sacrifie la case gagnante en { phrase-spot }, car { phrase-opponent } { YOU($opponent, "peux", "peut") } maintenant la bloquer.
point-prevents-three = Ce coup prend une case où { phrase-opponent } { YOU($opponent, "aurais", "aurait") } pu placer { phrase-three }.
point-keeps-threat = Ce coup garde la case gagnante en { phrase-spot }, en ne jouant pas juste en dessous.
point-avoids-threat = Ce coup évite la colonne { $spot_column }, où { phrase-opponent } { YOU($opponent, "pourrais", "pourrait") } ensuite gagner à la rangée { $spot_row }.
point-builds-lines = Ce coup ajoute un deuxième jeton à { phrase-lines } que { phrase-side } { YOU($side, "peux", "peut") } encore compléter.
point-cuts-lines = Ce coup casse { phrase-lines } que { phrase-opponent } { YOU($opponent, "commençais", "commençait") } à former.
point-keeps-options = Par cette case, { phrase-side } { YOU($side, "peux", "peut") } encore compléter { phrase-lines }, soit plus qu’avec la plupart des coups.

## Remarks on a move that $side has made

remark-won = { phrase-Side } { YOU($side, "as", "a") } aligné quatre jetons et gagné.
remark-missed-win = { phrase-Side } { YOU($side, "pouvais", "pouvait") } gagner tout de suite dans la colonne { $columns }.
remark-blocked = { phrase-Opponent } { YOU($opponent, "avais", "avait") } { phrase-three }. { phrase-Side } les { YOU($side, "as", "a") } bloqués dans la colonne { $column }.
remark-can-still-win = Mais { phrase-opponent } { YOU($opponent, "peux", "peut") } encore gagner en { phrase-spot }.
remark-missed-block = { phrase-Opponent } { YOU($opponent, "avais", "avait") } { phrase-three }. { phrase-Side } { YOU($side, "pouvais", "pouvait") } les bloquer dans la colonne { $spot_column }.
remark-block-loses-too = Bloquer dans la colonne { $spot_column } perdait aussi, car { phrase-opponent } { YOU($opponent, "pouvais", "pouvait") } gagner au-dessus de ce jeton. L’erreur date d’avant.
remark-played-under = { phrase-Side } { YOU($side, "as", "a") } joué juste sous la case où { phrase-opponent } { YOU($opponent, "peux", "peut") } gagner, en { phrase-spot }.
remark-trap = { phrase-Side } { YOU($side, "as", "a") } maintenant { phrase-trap }. { phrase-Opponent } ne { YOU($opponent, "peux", "peut") } pas bloquer les deux.
remark-waiting = { phrase-Side } { YOU($side, "as", "a") } maintenant { phrase-trap }.
remark-allowed-trap = { phrase-Side } { YOU($side, "as", "a") } permis un piège : { phrase-opponent } { YOU($opponent, "peux", "peut") } jouer la colonne { $reply } et obtenir { phrase-trap }.
remark-ignored-trap = { phrase-Opponent } { YOU($opponent, "avais", "avait") } { phrase-trap }. { phrase-Side } { YOU($side, "n’as", "n’a") } bloqué aucune des deux menaces.
remark-lost-already = Mais aucun coup ne sauvait la partie : l’erreur date d’avant.
remark-missed-forced-win = Avec un jeu parfait, { phrase-side } { YOU($side, "pouvais", "pouvait") } gagner à partir d’ici.
remark-missed-forced-win-within = Avec un jeu parfait, { phrase-side } { YOU($side, "pouvais", "pouvait") } gagner en { phrase-moves } au plus.
remark-allowed-forced-win = { phrase-Side } { YOU($side, "pouvais", "pouvait") } garder le match nul. Maintenant, { phrase-opponent } { YOU($opponent, "peux", "peut") } gagner avec un jeu parfait.
remark-allowed-forced-win-within = { phrase-Side } { YOU($side, "pouvais", "pouvait") } garder le match nul. Maintenant, { phrase-opponent } { YOU($opponent, "peux", "peut") } gagner en { phrase-moves } au plus, avec un jeu parfait.
remark-better = Le meilleur coup était la colonne { $better }.

## Lessons from a move that $side has made

lesson-better = { phrase-Side } { YOU($side, "as", "a") } joué la colonne { $column }, mais la colonne { $better } était meilleure.
lesson-missed-trap = { phrase-Side } { YOU($side, "as", "a") } manqué un piège : jouer la colonne { $better } donnait { phrase-trap }.
lesson-look-for-wins = Avant chaque coup, cherche une case qui aligne quatre jetons.
lesson-look-for-threes = Avant chaque coup, vérifie si l’autre joueur peut gagner au coup suivant.
lesson-look-above = Avant de lâcher un jeton, regarde la case juste au-dessus.
lesson-look-for-traps = Une fois le piège en place, il est trop tard pour bloquer : arrête-le un coup plus tôt.

## Puzzles. $side is the solver, who is always "you".

puzzle-start = Tu joues les { $opponent ->
    [blue] rouges
   *[red] bleus
  }.
puzzle-task = Gagne en { phrase-moves }.
puzzle-right = Bien joué ! { phrase-Opponent } répond dans la colonne { $reply }.
puzzle-solved = Résolu : quatre jetons sont alignés.
puzzle-missed-win = Pas celle-là : une autre colonne gagne tout de suite.
puzzle-loses-at-once = Pas celle-là : { phrase-opponent } gagne maintenant dans la colonne { $reply }.
puzzle-not-in-time = Pas celle-là : elle ne force pas la victoire en { phrase-moves }.
puzzle-draws = Pas celle-là : { phrase-opponent } peut répondre dans la colonne { $reply } et faire match nul.
puzzle-loses = Pas celle-là : { phrase-opponent } peut répondre dans la colonne { $reply } et finir par gagner.
puzzle-slower-win = Ce coup gagne aussi, mais plus lentement : il faut { $count } coups. Trouve la victoire en { phrase-moves }.

## The levels

level-beginner = Gagne dès qu’il le peut, mais ne voit pas les menaces en diagonale. Un enfant peut le battre.
level-easy = Prévoit un coup de chaque côté. Il bloque toujours, mais tombe dans les doubles menaces.
level-medium = Prévoit trois coups de chaque côté. Il voit les pièges simples, et en tend.
level-hard = Prévoit cinq coups de chaque côté. Il est fort, mais des menaces à long terme peuvent le battre.
level-expert = Prévoit bien plus loin, et sait quelles menaces gagnent la fin de partie.
level-perfect = Choisit la victoire la plus rapide, sinon le match nul, sinon la défaite la plus lente. Avec les rouges en 7x6, il gagne toujours.
