# Portuguese, as written in Brazil. A language model translated this from en.ftl, and no native speaker has checked it.

## Lists of columns

any-of = { $others } ou { $last }

## Captions of boards

caption-title = Quatro em linha.
caption-red = Vermelho
caption-blue = Azul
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
