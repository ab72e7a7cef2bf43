# Spanish. A language model translated this from en.ftl, and no native speaker has checked it.

## Lists of columns

any-of = { $others } { $last ->
    [8] u
   *[other] o
  } { $last }

## Captions of boards

caption-title = Cuatro en línea.
caption-red = Rojo
caption-blue = Azul
caption-red-player = Rojo: { $name }.
caption-blue-player = Azul: { $name }.
caption-cell = columna { $column } fila { $row }
caption-played = { $name } jugó en la columna { $column }.
caption-to-move = Turno de { $name }.
caption-draw = El tablero está lleno: empate.
caption-wins = Gana { $name }.
caption-wins-from-to = Gana { $name }, de { $from } a { $to }.
caption-wins-with = Gana { $name }, con { $list }.
caption-resigned = { $name } se rindió.
caption-out-of-time = { $name } se quedó sin tiempo.
caption-called-off = La partida se canceló.
caption-waiting = Esperando a otro jugador.
caption-marked = Casillas marcadas: { $list }.
caption-continuation = Continuación: { $list }.

## A board described for a screen reader

board-size = El tablero tiene { $width } columnas y { $height } filas.
board-red = rojo
board-blue = azul
board-empty-column = La columna { $column } está vacía.
board-column = Columna { $column }, desde abajo: { $list }.
board-full-column = La columna { $column } está llena. Desde abajo: { $list }.
