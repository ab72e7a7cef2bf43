# French. A language model translated this from en.ftl, and no native speaker has checked it.

## Lists of columns

any-of = { $others } ou { $last }

## Captions of boards

caption-title = Quatre en ligne.
caption-red = Rouge
caption-blue = Bleu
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
