# German. A language model translated this from en.ftl, and no native speaker has checked it.

## Lists of columns

any-of = { $others } oder { $last }

## Captions of boards

caption-title = Vier in einer Reihe.
caption-red = Rot
caption-blue = Blau
caption-red-player = Rot: { $name }.
caption-blue-player = Blau: { $name }.
caption-cell = Spalte { $column } Reihe { $row }
caption-played = { $name } hat Spalte { $column } gespielt.
caption-to-move = { $name } ist am Zug.
caption-draw = Das Brett ist voll: unentschieden.
caption-wins = { $name } gewinnt.
caption-wins-from-to = { $name } gewinnt, von { $from } bis { $to }.
caption-wins-with = { $name } gewinnt, mit { $list }.
caption-resigned = { $name } hat aufgegeben.
caption-out-of-time = { $name } hat die Zeit überschritten.
caption-called-off = Die Partie wurde abgebrochen.
caption-waiting = Ein Spieler fehlt noch.
caption-marked = Markiert: { $list }.
caption-continuation = Fortsetzung: { $list }.

## A board described for a screen reader

board-size = Das Brett hat { $width } Spalten und { $height } Reihen.
board-red = Rot
board-blue = Blau
board-empty-column = Spalte { $column } ist leer.
board-column = Spalte { $column }, von unten: { $list }.
board-full-column = Spalte { $column } ist voll. Von unten: { $list }.
