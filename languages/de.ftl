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

## Problems that a player can cause

problem-invalid-moves = Das ist keine Spalte. Wähle eine anhand ihrer Nummer.
problem-no-such-column = Diese Spalte gibt es nicht. Wähle Spalte { $columns }.
problem-column-full = Diese Spalte ist voll. Wähle Spalte { $columns }.
problem-game-over = Die Partie ist zu Ende. Beginne eine neue, um weiterzuspielen.
problem-game-unfinished = Diese Partie ist noch nicht zu Ende.
problem-not-your-turn = Du bist nicht am Zug. Warte auf den Zug deines Gegners.
problem-invalid-board = Dieses Brett ist nicht lesbar, oder keine Partie führt dazu. Prüfe die Steine.
problem-invalid-size = Ein Brett hat 4 bis 9 Spalten und 4 bis 9 Reihen, zum Beispiel 7x6.
problem-unknown-difficulty = Diese Stufe gibt es nicht. Wähle eine andere.
problem-invalid-value = Das lässt sich nicht verwenden. Prüfe deine Eingabe.
problem-invalid-name = Dieser Name ist nicht möglich. Wähle einen kurzen Namen in einer Zeile.
problem-not-solved = Diese Stellung zu berechnen dauert zu lange.
problem-unauthorized = Du bist nicht angemeldet. Melde dich an und versuche es noch einmal.
problem-wrong-code = Dieser Code ist falsch oder nicht mehr gültig. Fordere einen neuen an.
problem-forbidden = Das darfst du nicht.
problem-banned = Dein Konto ist gesperrt.
problem-not-your-match = Du spielst in dieser Partie nicht mit.
problem-wrong-invite = Diese Einladung gilt nicht. Bitte um eine neue.
problem-not-found = Das wurde nicht gefunden. Vielleicht wurde es gelöscht.
problem-conflict = Das geht jetzt nicht, weil sich etwas geändert hat.
problem-seat-taken = Jemand anderes ist dieser Partie schon beigetreten.
problem-own-match = Du kannst nicht gegen dich selbst spielen. Lade jemand anderen ein.
problem-not-started = Die Partie hat noch nicht begonnen. Warte auf deinen Gegner.
problem-called-off = Diese Partie wurde abgebrochen.
problem-too-late-to-abort = Beide haben schon gezogen, daher lässt sich die Partie nicht mehr abbrechen. Du kannst aufgeben.
problem-no-rematch = Eine Revanche ist nicht möglich. Beginne eine neue Partie.
problem-too-many-matches = Du hast zu viele offene Partien. Beende zuerst eine.
problem-limit-reached = Du hast die Obergrenze dafür erreicht.
problem-rate-limited = Das waren zu viele Anfragen. Warte kurz und versuche es noch einmal.
problem-busy = Der Server ist ausgelastet. Versuche es gleich noch einmal.
problem-store-disabled = Dieser Server speichert keine Spieler und keine Partien.
