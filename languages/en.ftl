# English, which is the original. docs/coach.md explains how to translate it or reword it.
#
# A message whose name begins with `phrase-` is only a part of other messages. Each language has its own.
# $side and $opponent are `red`, `blue` or `you`. YOU($side, "have", "has") gives the first form for `you`, and else the
# second. CAPITAL() gives a phrase a capital letter.

## Lists of columns, such as "1, 2 or 7"

any-of = { $others } or { $last }

## Captions of boards. $name is a player's name, or else caption-red or caption-blue.

caption-title = Four in a Row.
caption-red = Red
caption-blue = Blue
caption-computer = Computer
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

## Phrases of the coach

phrase-side = { $side ->
    [you] you
    [red] red
   *[blue] blue
  }
phrase-Side = { CAPITAL(phrase-side) }
phrase-opponent = { $opponent ->
    [you] you
    [red] red
   *[blue] blue
  }
phrase-Opponent = { CAPITAL(phrase-opponent) }
phrase-three = { $direction ->
    [column] three discs on top of each other
    [row] three discs in row { $line_row }
   *[diagonal] three discs on a diagonal
  }
phrase-trap = { $trap ->
    [open_three] three in a row with both ends open, in columns { $trap_column } and { $trap_other_column }
    [double] two ways to win, in columns { $trap_column } and { $trap_other_column }
    [stacked] two winning spots on top of each other, in column { $trap_column }
   *[waiting] a winning spot in column { $trap_column }, row { $trap_row }
  }
phrase-spot = column { $spot_column }, row { $spot_row }
phrase-moves = { $moves ->
    [one] one move
   *[other] { $moves } moves
  }
phrase-lines = { $count ->
    [one] one line
   *[other] { $count } lines
  }

## Hints. $side is the side to move.

hint-play = { $side ->
    [you] Play column { $column }.
   *[other] { phrase-Side } should play column { $column }.
  }
hint-block = { phrase-Opponent } { YOU($opponent, "have", "has") } { phrase-three }, and could win there next.
hint-block-loses-too = But { phrase-opponent } can then win on top of that disc, so both ways lose.
hint-block-one = { phrase-Opponent } can win in column { $columns }. Only one can be blocked, so the only hope is a mistake.
hint-trap = Then { phrase-side } { YOU($side, "have", "has") } { phrase-trap }. { phrase-Opponent } can block only one.
hint-only-safe = After any other move, { phrase-opponent } can win by playing on top of that disc.
hint-longest-defence = It holds out longest. With perfect play, { phrase-opponent } will still win with { phrase-trap }.
hint-forcing = { phrase-Opponent } will have to block again and again, until { phrase-side } { YOU($side, "have", "has") } { phrase-trap }.
hint-waiting = { phrase-Side } will win with { phrase-trap }.
runs-out-of-moves = With perfect play, { phrase-opponent } will run out of other moves and have to play right under it.
hint-trap-coming = If { phrase-opponent } { YOU($opponent, "hold", "holds") } out as long as possible, { phrase-side } will finish with { phrase-trap }.
hint-stops-trap = It stops a trap. After column { $instead }, for example, { phrase-opponent } could play column { $reply } and get { phrase-trap }.
hint-avoid = Column { $avoid } would let { phrase-opponent } win within two moves.
hint-leave-their-threat = A disc in column { $spot_column } would let { phrase-opponent } win on top of it, in row { $spot_row }.
hint-leave-own-threat = A disc in column { $spot_column } would let { phrase-opponent } block the winning spot above it, in row { $spot_row }.
hint-only-winning = It is the only move that forces a win.
hint-only-winning-within = It is the only move that forces a win, which takes { phrase-moves } with perfect play.
hint-wins = With perfect play, { phrase-side } will win.
hint-wins-within = With perfect play, { phrase-side } will win within { phrase-moves }.
hint-only-drawing = It is the only move that keeps a draw. After any other, { phrase-opponent } can force a win.
hint-draws = With perfect play on both sides, the game is a draw.
hint-holds-out = { phrase-Opponent } can win with perfect play, but this move holds out longest.
hint-looks-best = It looks best, as far ahead as the computer could see.

## Points: what a move by $side does on the board

point-wins = It makes four in a row and wins the game.
point-blocks = It blocks { phrase-spot }, where { phrase-opponent } could have won with { phrase-three }.
point-gives-win = It lets { phrase-opponent } win on top of it, in { phrase-spot }.
point-trap = It makes { phrase-trap }.
point-stops-trap = It stops { phrase-opponent } from getting { phrase-trap }.
point-builds-threat = It makes { phrase-three }, with a winning spot for later in { phrase-spot }.
point-forces-block = It makes { phrase-three }, so { phrase-opponent } must block in column { $spot_column }.
point-spends-threat = It uses up the winning spot in { phrase-spot }, because { phrase-opponent } can now block it.
point-prevents-three = It takes a spot where { phrase-opponent } could have made { phrase-three }.
point-keeps-threat = It saves the winning spot in { phrase-spot }, by not playing right under it.
point-avoids-threat = It stays out of column { $spot_column }, where { phrase-opponent } could then win in row { $spot_row }.
point-builds-lines = It adds a second disc to { phrase-lines } that { phrase-side } can still finish.
point-cuts-lines = It spoils { phrase-lines } that { phrase-opponent } had started.
point-keeps-options = Its spot is part of { phrase-lines } that { phrase-side } can still finish, which is more than most moves offer.

## Remarks on a move that $side has made

remark-won = { phrase-Side } made four in a row and won.
remark-missed-win = { phrase-Side } could have won right away, in column { $columns }.
remark-blocked = { phrase-Opponent } had { phrase-three }. { phrase-Side } blocked that three in column { $column }.
remark-can-still-win = But { phrase-opponent } can still win in { phrase-spot }.
remark-missed-block = { phrase-Opponent } had { phrase-three }. { phrase-Side } could have blocked that three in column { $spot_column }.
remark-block-loses-too = Blocking in column { $spot_column } would have lost as well, because { phrase-opponent } could win on top of that disc. The mistake came earlier.
remark-played-under = { phrase-Side } played right under the spot where { phrase-opponent } can win, in { phrase-spot }.
remark-trap = { phrase-Side } now { YOU($side, "have", "has") } { phrase-trap }. { phrase-Opponent } can block only one.
remark-waiting = { phrase-Side } now { YOU($side, "have", "has") } { phrase-trap }.
remark-allowed-trap = { phrase-Side } let { phrase-opponent } set a trap. { phrase-Opponent } can now play column { $reply } and get { phrase-trap }.
remark-ignored-trap = { phrase-Opponent } had { phrase-trap }. { phrase-Side } blocked neither.
remark-lost-already = But no move could have saved the game, so the mistake came earlier.
remark-missed-forced-win = With perfect play, { phrase-side } could have won from here.
remark-missed-forced-win-within = With perfect play, { phrase-side } could have won within { phrase-moves }.
remark-allowed-forced-win = { phrase-Side } could have kept a draw. Now { phrase-opponent } can win with perfect play.
remark-allowed-forced-win-within = { phrase-Side } could have kept a draw. Now { phrase-opponent } can win within { phrase-moves }, with perfect play.
remark-better = The best move was column { $better }.

## Lessons from a move that $side has made

lesson-better = { phrase-Side } played column { $column }, but column { $better } was better.
lesson-missed-trap = { phrase-Side } missed a trap. Playing column { $better } would have made { phrase-trap }.
lesson-look-for-wins = Before each move, look for a spot that makes four.
lesson-look-for-threes = Before each move, check whether the other player could win next.
lesson-look-above = Before dropping a disc, look at the spot just above it.
lesson-look-for-traps = Once a trap is set it is too late to block, so stop it one move earlier.

## Puzzles. $side is the solver, who is always "you".

puzzle-start = You are { $opponent ->
    [blue] red
   *[red] blue
  }.
puzzle-task = Win in { phrase-moves }.
puzzle-right = Right! { phrase-Opponent } answers in column { $reply }.
puzzle-solved = Solved: that is four in a row.
puzzle-missed-win = Not that one: another column wins at once.
puzzle-loses-at-once = Not that one: { phrase-opponent } now wins in column { $reply }.
puzzle-not-in-time = Not that one: it does not force a win in { phrase-moves }.
puzzle-draws = Not that one: { phrase-opponent } can answer in column { $reply } and get a draw.
puzzle-loses = Not that one: { phrase-opponent } can answer in column { $reply } and go on to win.
puzzle-slower-win = That wins too, but more slowly: it takes { $count } moves. Find the win in { phrase-moves }.

## The levels

level-beginner = Takes a win when it has one, but overlooks diagonal threats. A child can beat it.
level-easy = Looks one move ahead for each side. It always blocks, but walks into double threats.
level-medium = Looks three moves ahead for each side. It sees simple traps, and sets them.
level-hard = Looks five moves ahead for each side. Strong, but beatable by long-term threats.
level-expert = Looks much further, and knows which threats win the endgame.
level-perfect = Plays the fastest win, else a draw, else the slowest loss. As red on 7x6 it always wins.
