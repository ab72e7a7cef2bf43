// A client's whole game loop. `playGame` uses only `fetch`, so it runs as it is in a web page or React Native.
//
//     node examples/game-loop.mjs [SERVER] [DIFFICULTY]

/**
 * @typedef {{ moves: string, board: string[], status: string, winner?: string }} Game
 * @param {string} server
 * @param {string} difficulty
 * @param {(prompt: string) => Promise<string>} ask Shows something, and gets the player's column as typed.
 * @returns {Promise<Game>}
 */
export async function playGame(server, difficulty, ask) {
  let [moves, prompt] = ["", "You are red."];
  for (;;) {
    const body = JSON.stringify({ moves, play: await ask(prompt), difficulty });
    const response = await fetch(`${server}/v1/move`, { method: "POST", body });
    const reply = await response.json();
    if (!response.ok) {
      // Nothing has changed, so the player can simply try again.
      prompt = reply.detail;
    } else if (reply.game.status === "in_progress") {
      moves = reply.game.moves;
      prompt = `${reply.game.board.join("\n")}\nThe computer played ${reply.column}.`;
    } else {
      return reply.game;
    }
  }
}

const [server = "http://127.0.0.1:8080", difficulty = "medium"] = process.argv.slice(2);
const terminal = (await import("node:readline")).createInterface({ input: process.stdin });
const lines = terminal[Symbol.asyncIterator]();
const game = await playGame(server, difficulty, async (prompt) => {
  console.log(`${prompt}\nYour column?`);
  return (await lines.next()).value ?? process.exit();
});
console.log(`${game.board.join("\n")}\n${game.winner ? `${game.winner} wins.` : "A draw."}`);
terminal.close();
