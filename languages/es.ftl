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
caption-computer = La máquina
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

## Phrases of the coach

phrase-side = { $side ->
    [you] tú
    [red] Rojo
   *[blue] Azul
  }
phrase-Side = { CAPITAL(phrase-side) }
phrase-opponent = { $opponent ->
    [you] tú
    [red] Rojo
   *[blue] Azul
  }
phrase-Opponent = { CAPITAL(phrase-opponent) }
phrase-three = { $direction ->
    [column] tres fichas una sobre otra
    [row] tres fichas en la fila { $line_row }
   *[diagonal] tres fichas en diagonal
  }
phrase-trap = { $trap ->
    [open_three] tres en línea con los dos extremos libres, en las columnas { $trap_column } y { $trap_other_column }
    [double] dos formas de ganar, en las columnas { $trap_column } y { $trap_other_column }
    [stacked] dos casillas ganadoras una sobre otra, en la columna { $trap_column }
   *[waiting] una casilla ganadora en la columna { $trap_column }, fila { $trap_row }
  }
phrase-spot = la columna { $spot_column }, fila { $spot_row }
phrase-moves = { $moves ->
    [one] una jugada
   *[other] { $moves } jugadas
  }
phrase-lines = { $count ->
    [one] una línea
   *[other] { $count } líneas
  }

## Hints. $side is the side to move.

hint-play = { $side ->
    [you] Juega en la columna { $column }.
   *[other] { phrase-Side } debería jugar en la columna { $column }.
  }
hint-block = { phrase-Opponent } { YOU($opponent, "tienes", "tiene") } { phrase-three } y { YOU($opponent, "podrías", "podría") } ganar ahí en la próxima jugada.
hint-block-loses-too = Pero entonces { phrase-opponent } { YOU($opponent, "puedes", "puede") } ganar encima de esa ficha, así que se pierde de las dos formas.
hint-block-one = { phrase-Opponent } { YOU($opponent, "puedes", "puede") } ganar en la columna { $columns }. Solo se puede bloquear una, así que solo queda esperar un error.
hint-trap = Así { phrase-side } { YOU($side, "tienes", "tiene") } { phrase-trap }. { phrase-Opponent } no { YOU($opponent, "puedes", "puede") } bloquear las dos amenazas.
hint-only-safe = Con cualquier otra jugada, { phrase-opponent } { YOU($opponent, "puedes", "puede") } ganar jugando encima de esa ficha.
hint-longest-defence = Es la que más resiste. Con juego perfecto, { phrase-opponent } { YOU($opponent, "ganarás", "ganará") } igualmente con { phrase-trap }.
hint-forcing = { phrase-Opponent } { YOU($opponent, "tendrás", "tendrá") } que bloquear una y otra vez, hasta que { phrase-side } { YOU($side, "tengas", "tenga") } { phrase-trap }.
hint-waiting = { phrase-Side } { YOU($side, "ganarás", "ganará") } con { phrase-trap }.
runs-out-of-moves = Con juego perfecto, { phrase-opponent } { YOU($opponent, "te quedarás", "se quedará") } sin otras jugadas y { YOU($opponent, "tendrás", "tendrá") } que jugar justo debajo.
hint-trap-coming = Si { phrase-opponent } { YOU($opponent, "resistes", "resiste") } todo lo posible, { phrase-side } { YOU($side, "terminarás", "terminará") } con { phrase-trap }.
hint-stops-trap = Evita una trampa. Tras la columna { $instead }, por ejemplo, { phrase-opponent } { YOU($opponent, "podrías", "podría") } jugar en la columna { $reply } y conseguir { phrase-trap }.
hint-avoid = Tras la columna { $avoid }, { phrase-opponent } { YOU($opponent, "podrías", "podría") } ganar en dos jugadas como mucho.
hint-leave-their-threat = Con una ficha en la columna { $spot_column }, { phrase-opponent } { YOU($opponent, "podrías", "podría") } ganar encima, en la fila { $spot_row }.
hint-leave-own-threat = Con una ficha en la columna { $spot_column }, { phrase-opponent } { YOU($opponent, "podrías", "podría") } bloquear la casilla ganadora de encima, en la fila { $spot_row }.
hint-only-winning = Es la única jugada que asegura la victoria.
hint-only-winning-within = Es la única jugada que asegura la victoria, en { phrase-moves } con juego perfecto.
hint-wins = Con juego perfecto, { phrase-side } { YOU($side, "ganarás", "ganará") }.
hint-wins-within = Con juego perfecto, { phrase-side } { YOU($side, "ganarás", "ganará") } en { phrase-moves } como mucho.
hint-only-drawing = Es la única jugada que mantiene el empate. Con cualquier otra, { phrase-opponent } { YOU($opponent, "puedes", "puede") } asegurar la victoria.
hint-draws = Si los dos juegan a la perfección, la partida acaba en empate.
hint-holds-out = { phrase-Opponent } { YOU($opponent, "puedes", "puede") } ganar con juego perfecto, pero esta jugada es la que más resiste.
hint-looks-best = Parece la mejor, hasta donde el ordenador pudo calcular.

## Points: what a move by $side does on the board

point-wins = Hace cuatro en línea y gana la partida.
point-blocks = Bloquea { phrase-spot }, donde { phrase-opponent } { YOU($opponent, "podías", "podía") } ganar al tener { phrase-three }.
point-gives-win = Ahora { phrase-opponent } { YOU($opponent, "puedes", "puede") } ganar justo encima, en { phrase-spot }.
point-trap = Consigue { phrase-trap }.
point-stops-trap = Impide que { phrase-opponent } { YOU($opponent, "consigas", "consiga") } { phrase-trap }.
point-builds-threat = Deja { phrase-three }, con una casilla ganadora para más tarde en { phrase-spot }.
point-forces-block = Deja { phrase-three }, así que { phrase-opponent } { YOU($opponent, "tienes", "tiene") } que bloquear en la columna { $spot_column }.
point-spends-threat = Gasta la casilla ganadora de { phrase-spot }, porque ahora { phrase-opponent } { YOU($opponent, "puedes", "puede") } bloquearla.
point-prevents-three = Ocupa una casilla con la que { phrase-opponent } { YOU($opponent, "habrías", "habría") } tenido { phrase-three }.
point-keeps-threat = Conserva la casilla ganadora de { phrase-spot }, al no jugar justo debajo.
point-avoids-threat = Evita la columna { $spot_column }, donde { phrase-opponent } { YOU($opponent, "podrías", "podría") } ganar después en la fila { $spot_row }.
point-builds-lines = Añade una segunda ficha a { phrase-lines } que { phrase-side } aún { YOU($side, "puedes", "puede") } completar.
point-cuts-lines = Corta { phrase-lines } que { phrase-opponent } { YOU($opponent, "habías", "había") } empezado.
point-keeps-options = Su casilla forma parte de { phrase-lines } que { phrase-side } aún { YOU($side, "puedes", "puede") } completar, más que con la mayoría de las jugadas.

## Remarks on a move that $side has made

remark-won = { phrase-Side } { YOU($side, "hiciste", "hizo") } cuatro en línea y { YOU($side, "ganaste", "ganó") }.
remark-missed-win = { phrase-Side } { YOU($side, "podías", "podía") } ganar de inmediato en la columna { $columns }.
remark-blocked = { phrase-Opponent } { YOU($opponent, "tenías", "tenía") } { phrase-three }. { phrase-Side } las { YOU($side, "bloqueaste", "bloqueó") } en la columna { $column }.
remark-can-still-win = Pero { phrase-opponent } aún { YOU($opponent, "puedes", "puede") } ganar en { phrase-spot }.
remark-missed-block = { phrase-Opponent } { YOU($opponent, "tenías", "tenía") } { phrase-three }. { phrase-Side } { YOU($side, "podías", "podía") } bloquearlas en la columna { $spot_column }.
remark-block-loses-too = Bloquear en la columna { $spot_column } también perdía, porque { phrase-opponent } { YOU($opponent, "podías", "podía") } ganar encima de esa ficha. El error fue anterior.
remark-played-under = { phrase-Side } { YOU($side, "jugaste", "jugó") } justo debajo de la casilla donde { phrase-opponent } { YOU($opponent, "puedes", "puede") } ganar, en { phrase-spot }.
remark-trap = Ahora { phrase-side } { YOU($side, "tienes", "tiene") } { phrase-trap }. { phrase-Opponent } no { YOU($opponent, "puedes", "puede") } bloquear las dos amenazas.
remark-waiting = Ahora { phrase-side } { YOU($side, "tienes", "tiene") } { phrase-trap }.
remark-allowed-trap = { phrase-Side } { YOU($side, "permitiste", "permitió") } una trampa: { phrase-opponent } { YOU($opponent, "puedes", "puede") } jugar en la columna { $reply } y conseguir { phrase-trap }.
remark-ignored-trap = { phrase-Opponent } { YOU($opponent, "tenías", "tenía") } { phrase-trap }. { phrase-Side } no { YOU($side, "bloqueaste", "bloqueó") } ninguna de las dos amenazas.
remark-lost-already = Pero ninguna jugada salvaba la partida, así que el error fue anterior.
remark-missed-forced-win = Con juego perfecto, { phrase-side } { YOU($side, "podías", "podía") } ganar desde aquí.
remark-missed-forced-win-within = Con juego perfecto, { phrase-side } { YOU($side, "podías", "podía") } ganar en { phrase-moves } como mucho.
remark-allowed-forced-win = { phrase-Side } { YOU($side, "podías", "podía") } mantener el empate. Ahora { phrase-opponent } { YOU($opponent, "puedes", "puede") } ganar con juego perfecto.
remark-allowed-forced-win-within = { phrase-Side } { YOU($side, "podías", "podía") } mantener el empate. Ahora { phrase-opponent } { YOU($opponent, "puedes", "puede") } ganar en { phrase-moves } como mucho, con juego perfecto.
remark-better = La mejor jugada era la columna { $better }.

## Lessons from a move that $side has made

lesson-better = { phrase-Side } { YOU($side, "jugaste", "jugó") } en la columna { $column }, pero la columna { $better } era mejor.
lesson-missed-trap = { phrase-Side } no { YOU($side, "viste", "vio") } una trampa: jugar en la columna { $better } daba { phrase-trap }.
lesson-look-for-wins = Antes de cada jugada, busca una casilla que haga cuatro en línea.
lesson-look-for-threes = Antes de cada jugada, mira si el otro jugador puede ganar en la siguiente.
lesson-look-above = Antes de soltar una ficha, mira la casilla que queda justo encima.
lesson-look-for-traps = Cuando la trampa está lista ya es tarde para bloquear: evítala una jugada antes.

## Puzzles. $side is the solver, who is always "you".

puzzle-start = Juegas con las { $opponent ->
    [blue] rojas
   *[red] azules
  }.
puzzle-task = Gana en { phrase-moves }.
puzzle-right = ¡Bien! { phrase-Opponent } responde en la columna { $reply }.
puzzle-solved = Resuelto: son cuatro en línea.
puzzle-missed-win = Esa no: otra columna gana de inmediato.
puzzle-loses-at-once = Esa no: ahora { phrase-opponent } gana en la columna { $reply }.
puzzle-not-in-time = Esa no: no asegura la victoria en { phrase-moves }.
puzzle-draws = Esa no: { phrase-opponent } puede responder en la columna { $reply } y empatar.
puzzle-loses = Esa no: { phrase-opponent } puede responder en la columna { $reply } y acabar ganando.
puzzle-slower-win = Esa también gana, pero más despacio: necesita { $count } jugadas. Busca la victoria en { phrase-moves }.

## The levels

level-beginner = Gana cuando puede, pero no ve las amenazas en diagonal. Un niño puede vencerlo.
level-easy = Calcula una jugada de cada lado. Siempre bloquea, pero cae en las amenazas dobles.
level-medium = Calcula tres jugadas de cada lado. Ve las trampas sencillas y también las tiende.
level-hard = Calcula cinco jugadas de cada lado. Es fuerte, pero se le gana con amenazas a largo plazo.
level-expert = Calcula mucho más lejos y sabe qué amenazas ganan el final.
level-perfect = Elige la victoria más rápida; si no hay, el empate; y si no, la derrota más lenta. Con las rojas en 7x6 gana siempre.
