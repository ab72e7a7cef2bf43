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
