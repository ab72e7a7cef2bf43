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

## Problems that a player can cause

problem-invalid-moves = That is not a column. Choose one by its number.
problem-no-such-column = There is no such column. Choose column { $columns }.
problem-column-full = That column is full. Choose column { $columns }.
problem-game-over = The game is over. Start a new one to play on.
problem-game-unfinished = That game is not finished yet.
problem-not-your-turn = It is not your turn. Wait for your opponent’s move.
problem-invalid-board = That board could not be read, or no game could lead to it. Check its discs.
problem-invalid-size = A board has 4 to 9 columns and 4 to 9 rows, such as 7x6.
problem-unknown-difficulty = There is no such level. Choose another.
problem-invalid-value = That cannot be used. Check what you entered.
problem-invalid-name = That name cannot be used. Choose a short name, on one line.
problem-not-solved = That position takes too long to work out.
problem-unauthorized = You are not signed in. Sign in and try again.
problem-wrong-code = That code is wrong, or no longer works. Ask for a new one.
problem-forbidden = You are not allowed to do that.
problem-banned = Your account is banned.
problem-not-your-match = You are not a player in this match.
problem-wrong-invite = This invitation does not work. Ask for a new one.
problem-not-found = That was not found. It may have been deleted.
problem-conflict = That cannot be done now, because something has changed.
problem-seat-taken = Someone else has already joined this match.
problem-own-match = You cannot play against yourself. Invite someone else.
problem-not-started = The match has not started yet. Wait for your opponent.
problem-called-off = This match was called off.
problem-too-late-to-abort = Both players have moved, so the match cannot be called off. You can resign.
problem-no-rematch = A rematch is not possible. Start a new match.
problem-too-many-matches = You have too many unfinished matches. Finish one first.
problem-limit-reached = You have reached the limit for this.
problem-rate-limited = That was too many requests. Wait a little, and try again.
problem-busy = The server is busy. Try again in a moment.
problem-store-disabled = This server keeps no players or matches.
