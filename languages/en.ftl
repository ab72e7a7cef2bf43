# English, which is the original. docs/languages.md explains how to translate it or reword it.
#
# A message whose name begins with `phrase-` is only a part of other messages. Each language has its own.

## Lists of columns, such as "1, 2 or 7"

any-of = { $others } or { $last }

## Captions of boards. $name is a player's name, or else caption-red or caption-blue.

caption-title = Four in a Row.
caption-red = Red
caption-blue = Blue
caption-red-player = Red: { $name }.
caption-blue-player = Blue: { $name }.
caption-cell = column { $column } row { $row }
caption-played = { $name } played column { $column }.
caption-to-move = { $name } to move.
caption-draw = The board is full: a draw.
caption-wins = { $name } wins.
caption-wins-from-to = { $name } wins, from { $from } to { $to }.
caption-wins-with = { $name } wins, with { $list }.
caption-resigned = { $name } resigned.
caption-out-of-time = { $name } ran out of time.
caption-called-off = The match was called off.
caption-waiting = Waiting for a player.
caption-marked = Marked: { $list }.
caption-continuation = Continuation: { $list }.

## A board described for a screen reader

board-size = The board has { $width } columns and { $height } rows.
board-red = red
board-blue = blue
board-empty-column = Column { $column } is empty.
board-column = Column { $column }, from the bottom: { $list }.
board-full-column = Column { $column } is full. From the bottom: { $list }.
