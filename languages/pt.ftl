# Portuguese, as written in Brazil. A language model translated this from en.ftl, and no native speaker has checked it.

## Lists of columns

any-of = { $others } ou { $last }

## Captions of boards

caption-title = Quatro em linha.
caption-red = Vermelho
caption-blue = Azul
caption-computer = O computador
caption-red-player = Vermelho: { $name }.
caption-blue-player = Azul: { $name }.
caption-cell = coluna { $column } fileira { $row }
caption-played = { $name } jogou na coluna { $column }.
caption-to-move = Vez de { $name }.
caption-draw = O tabuleiro está cheio: empate.
caption-wins = { $name } vence.
caption-wins-from-to = { $name } vence, da { $from } até a { $to }.
caption-wins-with = { $name } vence, com { $list }.
caption-resigned = { $name } desistiu.
caption-out-of-time = { $name } ficou sem tempo.
caption-called-off = A partida foi cancelada.
caption-waiting = Aguardando um jogador.
caption-marked = Casas marcadas: { $list }.
caption-continuation = Continuação: { $list }.

## A board described for a screen reader

board-size = O tabuleiro tem { $width } colunas e { $height } fileiras.
board-red = vermelho
board-blue = azul
board-empty-column = A coluna { $column } está vazia.
board-column = Coluna { $column }, de baixo para cima: { $list }.
board-full-column = A coluna { $column } está cheia. De baixo para cima: { $list }.

## Problems that a player can cause

problem-invalid-moves = Isso não é uma coluna. Escolha uma pelo número.
problem-no-such-column = Essa coluna não existe. Escolha a coluna { $columns }.
problem-column-full = Essa coluna está cheia. Escolha a coluna { $columns }.
problem-game-over = A partida terminou. Comece outra para continuar jogando.
problem-game-unfinished = Essa partida ainda não terminou.
problem-not-your-turn = Não é a sua vez. Espere a jogada do seu adversário.
problem-invalid-board = Não foi possível ler esse tabuleiro, ou nenhuma partida leva a ele. Confira as peças.
problem-invalid-size = Um tabuleiro tem de 4 a 9 colunas e de 4 a 9 fileiras, por exemplo 7x6.
problem-unknown-difficulty = Esse nível não existe. Escolha outro.
problem-invalid-value = Isso não pode ser usado. Confira o que você digitou.
problem-invalid-name = Esse nome não pode ser usado. Escolha um nome curto, em uma só linha.
problem-not-solved = Calcular essa posição leva tempo demais.
problem-unauthorized = Você não entrou na sua conta. Entre e tente de novo.
problem-wrong-code = Esse código está errado ou não vale mais. Peça um novo.
problem-forbidden = Você não tem permissão para fazer isso.
problem-banned = Sua conta foi banida.
problem-not-your-match = Você não joga nesta partida.
problem-wrong-invite = Este convite não vale. Peça um novo.
problem-not-found = Isso não foi encontrado. Talvez tenha sido apagado.
problem-conflict = Não é possível fazer isso agora, porque algo mudou.
problem-seat-taken = Outra pessoa já entrou nesta partida.
problem-own-match = Você não pode jogar contra si. Convide outra pessoa.
problem-not-started = A partida ainda não começou. Espere o seu adversário.
problem-called-off = Esta partida foi cancelada.
problem-too-late-to-abort = Os dois já jogaram, então a partida não pode ser cancelada. Você pode desistir.
problem-no-rematch = Não é possível pedir revanche. Comece uma nova partida.
problem-too-many-matches = Você tem partidas demais em andamento. Termine uma primeiro.
problem-limit-reached = Você atingiu o limite.
problem-rate-limited = Foram pedidos demais. Espere um pouco e tente de novo.
problem-busy = O servidor está ocupado. Tente de novo daqui a pouco.
problem-store-disabled = Este servidor não guarda jogadores nem partidas.

## Phrases of the coach

phrase-side = { $side ->
    [you] você
    [red] Vermelho
   *[blue] Azul
  }
phrase-Side = { CAPITAL(phrase-side) }
phrase-opponent = { $opponent ->
    [you] você
    [red] Vermelho
   *[blue] Azul
  }
phrase-Opponent = { CAPITAL(phrase-opponent) }
phrase-three = { $direction ->
    [column] três peças uma sobre a outra
    [row] três peças na fileira { $line_row }
   *[diagonal] três peças na diagonal
  }
phrase-trap = { $trap ->
    [open_three] três em linha com as duas pontas livres, nas colunas { $trap_column } e { $trap_other_column }
    [double] dois jeitos de vencer, nas colunas { $trap_column } e { $trap_other_column }
    [stacked] duas casas de vitória uma sobre a outra, na coluna { $trap_column }
   *[waiting] uma casa de vitória na coluna { $trap_column }, fileira { $trap_row }
  }
phrase-spot = coluna { $spot_column }, fileira { $spot_row }
phrase-moves = { $moves ->
    [one] uma jogada
   *[other] { $moves } jogadas
  }
phrase-lines = { $count ->
    [one] uma linha
   *[other] { $count } linhas
  }

## Hints. $side is the side to move.

hint-play = { $side ->
    [you] Jogue na coluna { $column }.
   *[other] { phrase-Side } deveria jogar na coluna { $column }.
  }
hint-block = { phrase-Opponent } tem { phrase-three } e poderia vencer ali na próxima jogada.
hint-block-loses-too = Mas então { phrase-opponent } pode vencer em cima dessa peça, e os dois caminhos perdem.
hint-block-one = { phrase-Opponent } pode vencer na coluna { $columns }. Só dá para bloquear uma, então resta torcer por um erro.
hint-trap = Assim { phrase-side } fica com { phrase-trap }. { phrase-Opponent } não consegue bloquear as duas ameaças.
hint-only-safe = Depois de qualquer outra jogada, { phrase-opponent } pode vencer jogando em cima dessa peça.
hint-longest-defence = É a que resiste por mais tempo. Com jogo perfeito, { phrase-opponent } ainda vai vencer com { phrase-trap }.
hint-forcing = { phrase-Opponent } vai ter que bloquear de novo e de novo, até { phrase-side } ficar com { phrase-trap }.
hint-waiting = { phrase-Side } vai vencer com { phrase-trap }.
runs-out-of-moves = Com jogo perfeito, { phrase-opponent } vai ficar sem outras jogadas e terá que jogar logo abaixo dela.
hint-trap-coming = Se { phrase-opponent } resistir o máximo possível, { phrase-side } vai terminar com { phrase-trap }.
hint-stops-trap = Isso evita uma armadilha. Depois da coluna { $instead }, por exemplo, { phrase-opponent } poderia jogar na coluna { $reply } e conseguir { phrase-trap }.
hint-avoid = Depois da coluna { $avoid }, { phrase-opponent } poderia vencer em até duas jogadas.
hint-leave-their-threat = Com uma peça na coluna { $spot_column }, { phrase-opponent } poderia vencer em cima dela, na fileira { $spot_row }.
hint-leave-own-threat = Com uma peça na coluna { $spot_column }, { phrase-opponent } poderia bloquear a casa de vitória acima dela, na fileira { $spot_row }.
hint-only-winning = É a única jogada que garante a vitória.
hint-only-winning-within = É a única jogada que garante a vitória, em { phrase-moves } com jogo perfeito.
hint-wins = Com jogo perfeito, { phrase-side } vai vencer.
hint-wins-within = Com jogo perfeito, { phrase-side } vai vencer em até { phrase-moves }.
hint-only-drawing = É a única jogada que mantém o empate. Depois de qualquer outra, { phrase-opponent } pode garantir a vitória.
hint-draws = Se os dois jogarem com perfeição, a partida empata.
hint-holds-out = { phrase-Opponent } pode vencer com jogo perfeito, mas esta jogada resiste por mais tempo.
hint-looks-best = Parece a melhor, até onde o computador conseguiu calcular.

## Points: what a move by $side does on the board

point-wins = Faz quatro em linha e vence a partida.
point-blocks = Bloqueia a { phrase-spot }, onde { phrase-opponent } podia vencer com { phrase-three }.
point-gives-win = Agora { phrase-opponent } pode vencer logo acima, na { phrase-spot }.
point-trap = Cria { phrase-trap }.
point-stops-trap = Impede que { phrase-opponent } consiga { phrase-trap }.
point-builds-threat = Deixa { phrase-three }, com uma casa de vitória para mais tarde na { phrase-spot }.
point-forces-block = Deixa { phrase-three }, então { phrase-opponent } precisa bloquear na coluna { $spot_column }.
point-spends-threat = Gasta a casa de vitória da { phrase-spot }, porque agora { phrase-opponent } pode bloqueá-la.
point-prevents-three = Ocupa uma casa com a qual { phrase-opponent } teria { phrase-three }.
point-keeps-threat = Preserva a casa de vitória da { phrase-spot }, por não jogar logo abaixo dela.
point-avoids-threat = Evita a coluna { $spot_column }, onde { phrase-opponent } poderia vencer em seguida na fileira { $spot_row }.
point-builds-lines = Põe uma segunda peça em { phrase-lines } que { phrase-side } ainda pode completar.
point-cuts-lines = Corta { phrase-lines } que { phrase-opponent } tinha começado.
point-keeps-options = Por essa casa { phrase-side } ainda pode completar { phrase-lines }, mais do que na maioria das jogadas.

## Remarks on a move that $side has made

remark-won = { phrase-Side } fez quatro em linha e venceu.
remark-missed-win = { phrase-Side } podia ter vencido na hora, na coluna { $columns }.
remark-blocked = { phrase-Opponent } tinha { phrase-three }. { phrase-Side } as bloqueou na coluna { $column }.
remark-can-still-win = Mas { phrase-opponent } ainda pode vencer na { phrase-spot }.
remark-missed-block = { phrase-Opponent } tinha { phrase-three }. { phrase-Side } podia tê-las bloqueado na coluna { $spot_column }.
remark-block-loses-too = Bloquear na coluna { $spot_column } também perderia, porque { phrase-opponent } podia vencer em cima dessa peça. O erro veio antes.
remark-played-under = { phrase-Side } jogou logo abaixo da casa em que { phrase-opponent } pode vencer, na { phrase-spot }.
remark-trap = Agora { phrase-side } tem { phrase-trap }. { phrase-Opponent } não consegue bloquear as duas ameaças.
remark-waiting = Agora { phrase-side } tem { phrase-trap }.
remark-allowed-trap = { phrase-Side } permitiu uma armadilha: { phrase-opponent } pode jogar na coluna { $reply } e conseguir { phrase-trap }.
remark-ignored-trap = { phrase-Opponent } tinha { phrase-trap }. { phrase-Side } não bloqueou nenhuma das duas ameaças.
remark-lost-already = Mas nenhuma jogada salvava a partida, então o erro veio antes.
remark-missed-forced-win = Com jogo perfeito, { phrase-side } podia vencer a partir daqui.
remark-missed-forced-win-within = Com jogo perfeito, { phrase-side } podia vencer em até { phrase-moves }.
remark-allowed-forced-win = { phrase-Side } podia manter o empate. Agora { phrase-opponent } pode vencer com jogo perfeito.
remark-allowed-forced-win-within = { phrase-Side } podia manter o empate. Agora { phrase-opponent } pode vencer em até { phrase-moves }, com jogo perfeito.
remark-better = A melhor jogada era a coluna { $better }.

## Lessons from a move that $side has made

lesson-better = { phrase-Side } jogou na coluna { $column }, mas a coluna { $better } era melhor.
lesson-missed-trap = { phrase-Side } deixou passar uma armadilha: jogar na coluna { $better } dava { phrase-trap }.
lesson-look-for-wins = Antes de cada jogada, procure uma casa que faça quatro em linha.
lesson-look-for-threes = Antes de cada jogada, veja se o outro jogador pode vencer na seguinte.
lesson-look-above = Antes de soltar uma peça, olhe a casa logo acima dela.
lesson-look-for-traps = Com a armadilha pronta, é tarde para bloquear: evite-a uma jogada antes.

## Puzzles. $side is the solver, who is always "you".

puzzle-start = Você joga com as { $opponent ->
    [blue] vermelhas
   *[red] azuis
  }.
puzzle-task = Vença em { phrase-moves }.
puzzle-right = Certo! { phrase-Opponent } responde na coluna { $reply }.
puzzle-solved = Resolvido: são quatro em linha.
puzzle-missed-win = Essa não: outra coluna vence na hora.
puzzle-loses-at-once = Essa não: agora { phrase-opponent } vence na coluna { $reply }.
puzzle-not-in-time = Essa não: ela não garante a vitória em { phrase-moves }.
puzzle-draws = Essa não: { phrase-opponent } pode responder na coluna { $reply } e empatar.
puzzle-loses = Essa não: { phrase-opponent } pode responder na coluna { $reply } e acabar vencendo.
puzzle-slower-win = Essa também vence, mas mais devagar: leva { $count } jogadas. Ache a vitória em { phrase-moves }.

## The levels

level-beginner = Vence quando pode, mas não vê ameaças na diagonal. Uma criança consegue vencê-lo.
level-easy = Calcula uma jogada de cada lado. Sempre bloqueia, mas cai em ameaças duplas.
level-medium = Calcula três jogadas de cada lado. Vê armadilhas simples e também as prepara.
level-hard = Calcula cinco jogadas de cada lado. É forte, mas perde para ameaças de longo prazo.
level-expert = Calcula muito mais longe e sabe quais ameaças vencem o final.
level-perfect = Escolhe a vitória mais rápida; senão, o empate; senão, a derrota mais lenta. Com as vermelhas em 7x6, vence sempre.
