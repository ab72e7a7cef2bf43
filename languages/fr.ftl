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
