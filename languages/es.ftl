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

## Problems that a player can cause

problem-invalid-moves = Eso no es una columna. Elige una por su número.
problem-no-such-column = Esa columna no existe. Elige la columna { $columns }.
problem-column-full = Esa columna está llena. Elige la columna { $columns }.
problem-game-over = La partida ha terminado. Empieza otra para seguir jugando.
problem-game-unfinished = Esa partida aún no ha terminado.
problem-not-your-turn = No es tu turno. Espera la jugada de tu rival.
problem-invalid-board = No se pudo leer ese tablero, o ninguna partida lleva a él. Revisa sus fichas.
problem-invalid-size = Un tablero tiene de 4 a 9 columnas y de 4 a 9 filas, por ejemplo 7x6.
problem-unknown-difficulty = Ese nivel no existe. Elige otro.
problem-invalid-value = Eso no se puede usar. Revisa lo que has escrito.
problem-invalid-name = Ese nombre no se puede usar. Elige un nombre corto, de una sola línea.
problem-not-solved = Calcular esa posición lleva demasiado tiempo.
problem-unauthorized = No has iniciado sesión. Iníciala e inténtalo de nuevo.
problem-wrong-code = Ese código es incorrecto o ya no sirve. Pide uno nuevo.
problem-forbidden = No tienes permiso para hacer eso.
problem-banned = Tu cuenta está bloqueada.
problem-not-your-match = No juegas en esta partida.
problem-wrong-invite = Esta invitación no sirve. Pide una nueva.
problem-not-found = No se ha encontrado. Puede que se haya borrado.
problem-conflict = Eso no se puede hacer ahora, porque algo ha cambiado.
problem-seat-taken = Otra persona ya se ha unido a esta partida.
problem-own-match = No puedes jugar contra ti. Invita a otra persona.
problem-not-started = La partida aún no ha empezado. Espera a tu rival.
problem-called-off = Esta partida se canceló.
problem-too-late-to-abort = Los dos ya han jugado, así que la partida no se puede cancelar. Puedes rendirte.
problem-no-rematch = No es posible la revancha. Empieza una partida nueva.
problem-too-many-matches = Tienes demasiadas partidas sin terminar. Termina una primero.
problem-limit-reached = Has llegado al límite.
problem-rate-limited = Demasiadas peticiones. Espera un poco e inténtalo de nuevo.
problem-busy = El servidor está ocupado. Inténtalo de nuevo en un momento.
problem-store-disabled = Este servidor no guarda jugadores ni partidas.
