# German. A language model translated this from en.ftl, and no native speaker has checked it.

## Lists of columns

any-of = { $others } oder { $last }

## Captions of boards

caption-title = Vier in einer Reihe.
caption-red = Rot
caption-blue = Blau
caption-computer = Computer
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

## Phrases of the coach

phrase-side = { $side ->
    [you] du
    [red] Rot
   *[blue] Blau
  }
phrase-Side = { CAPITAL(phrase-side) }
phrase-opponent = { $opponent ->
    [you] du
    [red] Rot
   *[blue] Blau
  }
phrase-Opponent = { CAPITAL(phrase-opponent) }
phrase-three = { $direction ->
    [column] drei Steine übereinander
    [row] drei Steine in Reihe { $line_row }
   *[diagonal] drei Steine auf einer Diagonale
  }
phrase-trap = { $trap ->
    [open_three] eine Dreierreihe mit zwei offenen Enden in den Spalten { $trap_column } und { $trap_other_column }
    [double] zwei Gewinnfelder in den Spalten { $trap_column } und { $trap_other_column }
    [stacked] zwei Gewinnfelder übereinander in Spalte { $trap_column }
   *[waiting] ein Gewinnfeld in Spalte { $trap_column }, Reihe { $trap_row }
  }
phrase-spot = Spalte { $spot_column }, Reihe { $spot_row }
phrase-moves = { $moves ->
    [one] einem Zug
   *[other] { $moves } Zügen
  }
phrase-lines = { $count ->
    [one] eine Linie
   *[other] { $count } Linien
  }

## Hints. $side is the side to move.

hint-play = { $side ->
    [you] Spiele Spalte { $column }.
   *[other] { phrase-Side } sollte Spalte { $column } spielen.
  }
hint-block = { phrase-Opponent } { YOU($opponent, "hast", "hat") } { phrase-three } und { YOU($opponent, "könntest", "könnte") } dort als Nächstes gewinnen.
hint-block-loses-too = Aber dann { YOU($opponent, "kannst", "kann") } { phrase-opponent } über diesem Stein gewinnen. Beides verliert also.
hint-block-one = { phrase-Opponent } { YOU($opponent, "kannst", "kann") } in Spalte { $columns } gewinnen. Nur eine lässt sich blockieren, also hilft nur noch ein Fehler.
hint-trap = Dann { YOU($side, "hast", "hat") } { phrase-side } { phrase-trap }. { phrase-Opponent } { YOU($opponent, "kannst", "kann") } nicht beides blockieren.
hint-only-safe = Nach jedem anderen Zug { YOU($opponent, "kannst", "kann") } { phrase-opponent } direkt über diesem Stein gewinnen.
hint-longest-defence = Das hält am längsten. Bei perfektem Spiel { YOU($opponent, "gewinnst", "gewinnt") } { phrase-opponent } trotzdem, durch { phrase-trap }.
hint-forcing = { phrase-Opponent } { YOU($opponent, "musst", "muss") } immer wieder blockieren, bis { phrase-side } { phrase-trap } { YOU($side, "hast", "hat") }.
hint-waiting = { phrase-Side } { YOU($side, "gewinnst", "gewinnt") } durch { phrase-trap }.
runs-out-of-moves = Bei perfektem Spiel { YOU($opponent, "hast", "hat") } { phrase-opponent } irgendwann keinen anderen Zug mehr und { YOU($opponent, "musst", "muss") } direkt darunter spielen.
hint-trap-coming = Wenn { phrase-opponent } so lange wie möglich { YOU($opponent, "durchhältst", "durchhält") }, { YOU($side, "hast", "hat") } { phrase-side } am Ende { phrase-trap }.
hint-stops-trap = Das verhindert eine Falle. Nach Spalte { $instead } zum Beispiel { YOU($opponent, "könntest", "könnte") } { phrase-opponent } Spalte { $reply } spielen und { phrase-trap } bekommen.
hint-avoid = Nach Spalte { $avoid } { YOU($opponent, "könntest", "könnte") } { phrase-opponent } in höchstens zwei Zügen gewinnen.
hint-leave-their-threat = Nach einem Stein in Spalte { $spot_column } { YOU($opponent, "könntest", "könnte") } { phrase-opponent } darüber gewinnen, in Reihe { $spot_row }.
hint-leave-own-threat = Nach einem Stein in Spalte { $spot_column } { YOU($opponent, "könntest", "könnte") } { phrase-opponent } das Gewinnfeld darüber blockieren, in Reihe { $spot_row }.
hint-only-winning = Nur dieser Zug erzwingt den Sieg.
hint-only-winning-within = Nur dieser Zug erzwingt den Sieg, bei perfektem Spiel in { phrase-moves }.
hint-wins = Bei perfektem Spiel { YOU($side, "gewinnst", "gewinnt") } { phrase-side }.
hint-wins-within = Bei perfektem Spiel { YOU($side, "gewinnst", "gewinnt") } { phrase-side } in höchstens { phrase-moves }.
hint-only-drawing = Nur dieser Zug hält das Unentschieden. Nach jedem anderen { YOU($opponent, "kannst", "kann") } { phrase-opponent } den Sieg erzwingen.
hint-draws = Spielen beide perfekt, endet die Partie unentschieden.
hint-holds-out = { phrase-Opponent } { YOU($opponent, "kannst", "kann") } bei perfektem Spiel gewinnen, aber dieser Zug hält am längsten.
hint-looks-best = Soweit der Computer vorausrechnen konnte, ist das der beste Zug.

## Points: what a move by $side does on the board

point-wins = Das macht vier in einer Reihe und gewinnt die Partie.
point-blocks = Das blockiert { phrase-spot }. Dort { YOU($opponent, "konntest", "konnte") } { phrase-opponent } gewinnen, durch { phrase-three }.
point-gives-win = Jetzt { YOU($opponent, "kannst", "kann") } { phrase-opponent } direkt darüber gewinnen, in { phrase-spot }.
point-trap = Das schafft { phrase-trap }.
point-stops-trap = Das verhindert, dass { phrase-opponent } { phrase-trap } { YOU($opponent, "bekommst", "bekommt") }.
point-builds-threat = Das ergibt { phrase-three }, mit einem Gewinnfeld für später in { phrase-spot }.
point-forces-block = Das ergibt { phrase-three }, also { YOU($opponent, "musst", "muss") } { phrase-opponent } in Spalte { $spot_column } blockieren.
point-spends-threat = Das verbraucht das Gewinnfeld in { phrase-spot }, denn { phrase-opponent } { YOU($opponent, "kannst", "kann") } es jetzt blockieren.
point-prevents-three = Das besetzt ein Feld, mit dem { phrase-opponent } { phrase-three } bekommen { YOU($opponent, "hättest", "hätte") }.
point-keeps-threat = Das bewahrt das Gewinnfeld in { phrase-spot }, weil der Stein nicht direkt darunter fällt.
point-avoids-threat = Das meidet Spalte { $spot_column }, wo { phrase-opponent } sonst in Reihe { $spot_row } gewinnen { YOU($opponent, "könntest", "könnte") }.
point-builds-lines = Das setzt einen zweiten Stein in { phrase-lines }, die { phrase-side } noch vollenden { YOU($side, "kannst", "kann") }.
point-cuts-lines = Das zerstört { phrase-lines }, die { phrase-opponent } begonnen { YOU($opponent, "hattest", "hatte") }.
point-keeps-options = Durch dieses Feld { YOU($side, "kannst", "kann") } { phrase-side } noch { phrase-lines } vollenden, mehr als bei den meisten Zügen.

## Remarks on a move that $side has made

remark-won = { phrase-Side } { YOU($side, "hast", "hat") } vier in einer Reihe und gewonnen.
remark-missed-win = { phrase-Side } { YOU($side, "hättest", "hätte") } in Spalte { $columns } sofort gewinnen können.
remark-blocked = { phrase-Opponent } { YOU($opponent, "hattest", "hatte") } { phrase-three }. { phrase-Side } { YOU($side, "hast", "hat") } sie in Spalte { $column } blockiert.
remark-can-still-win = Aber { phrase-opponent } { YOU($opponent, "kannst", "kann") } noch in { phrase-spot } gewinnen.
remark-missed-block = { phrase-Opponent } { YOU($opponent, "hattest", "hatte") } { phrase-three }. { phrase-Side } { YOU($side, "hättest", "hätte") } sie in Spalte { $spot_column } blockieren können.
remark-block-loses-too = Auch ein Block in Spalte { $spot_column } hätte verloren, denn { phrase-opponent } { YOU($opponent, "konntest", "konnte") } über diesem Stein gewinnen. Der Fehler geschah früher.
remark-played-under = { phrase-Side } { YOU($side, "hast", "hat") } direkt unter das Feld gespielt, auf dem { phrase-opponent } gewinnen { YOU($opponent, "kannst", "kann") }: { phrase-spot }.
remark-trap = { phrase-Side } { YOU($side, "hast", "hat") } jetzt { phrase-trap }. { phrase-Opponent } { YOU($opponent, "kannst", "kann") } nicht beides blockieren.
remark-waiting = { phrase-Side } { YOU($side, "hast", "hat") } jetzt { phrase-trap }.
remark-allowed-trap = { phrase-Side } { YOU($side, "hast", "hat") } eine Falle zugelassen: { phrase-opponent } { YOU($opponent, "kannst", "kann") } Spalte { $reply } spielen und { phrase-trap } bekommen.
remark-ignored-trap = { phrase-Opponent } { YOU($opponent, "hattest", "hatte") } { phrase-trap }. { phrase-Side } { YOU($side, "hast", "hat") } keines davon blockiert.
remark-lost-already = Aber kein Zug hätte die Partie gerettet. Der Fehler geschah also früher.
remark-missed-forced-win = Mit perfektem Spiel { YOU($side, "hättest", "hätte") } { phrase-side } von hier aus gewinnen können.
remark-missed-forced-win-within = Mit perfektem Spiel { YOU($side, "hättest", "hätte") } { phrase-side } in höchstens { phrase-moves } gewinnen können.
remark-allowed-forced-win = { phrase-Side } { YOU($side, "hättest", "hätte") } das Unentschieden halten können. Jetzt { YOU($opponent, "kannst", "kann") } { phrase-opponent } mit perfektem Spiel gewinnen.
remark-allowed-forced-win-within = { phrase-Side } { YOU($side, "hättest", "hätte") } das Unentschieden halten können. Jetzt { YOU($opponent, "kannst", "kann") } { phrase-opponent } mit perfektem Spiel in höchstens { phrase-moves } gewinnen.
remark-better = Der beste Zug war Spalte { $better }.

## Lessons from a move that $side has made

lesson-better = { phrase-Side } { YOU($side, "hast", "hat") } Spalte { $column } gespielt, aber Spalte { $better } war besser.
lesson-missed-trap = { phrase-Side } { YOU($side, "hast", "hat") } eine Falle verpasst: Spalte { $better } hätte { phrase-trap } ergeben.
lesson-look-for-wins = Suche vor jedem Zug nach einem Feld, das vier in einer Reihe macht.
lesson-look-for-threes = Prüfe vor jedem Zug, ob die andere Seite als Nächstes gewinnen kann.
lesson-look-above = Sieh dir vor jedem Zug das Feld direkt über dem Stein an.
lesson-look-for-traps = Steht die Falle erst, kommt jeder Block zu spät. Verhindere sie einen Zug früher.

## Puzzles. $side is the solver, who is always "you".

puzzle-start = Du spielst { $opponent ->
    [blue] Rot
   *[red] Blau
  }.
puzzle-task = Gewinne in { phrase-moves }.
puzzle-right = Richtig! { phrase-Opponent } antwortet in Spalte { $reply }.
puzzle-solved = Gelöst: Das sind vier in einer Reihe.
puzzle-missed-win = Nicht dieser Zug: Eine andere Spalte gewinnt sofort.
puzzle-loses-at-once = Nicht dieser Zug: { phrase-opponent } gewinnt jetzt in Spalte { $reply }.
puzzle-not-in-time = Nicht dieser Zug: Er erzwingt keinen Sieg in { phrase-moves }.
puzzle-draws = Nicht dieser Zug: { phrase-opponent } kann in Spalte { $reply } antworten und ein Unentschieden erreichen.
puzzle-loses = Nicht dieser Zug: { phrase-opponent } kann in Spalte { $reply } antworten und am Ende gewinnen.
puzzle-slower-win = Das gewinnt auch, aber langsamer: Es dauert { $count } Züge. Finde den Sieg in { phrase-moves }.

## The levels

level-beginner = Nutzt jeden direkten Sieg, übersieht aber diagonale Drohungen. Ein Kind kann diese Stufe schlagen.
level-easy = Rechnet für jede Seite einen Zug voraus. Blockiert immer, läuft aber in Doppeldrohungen.
level-medium = Rechnet für jede Seite drei Züge voraus. Erkennt einfache Fallen und stellt selbst welche.
level-hard = Rechnet für jede Seite fünf Züge voraus. Stark, aber mit langfristigen Drohungen zu schlagen.
level-expert = Rechnet viel weiter voraus und weiß, welche Drohungen das Endspiel gewinnen.
level-perfect = Wählt den schnellsten Sieg, sonst ein Unentschieden, sonst die langsamste Niederlage. Gewinnt mit Rot auf 7x6 immer.
