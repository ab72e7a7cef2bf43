// With a bundler, this import is just "fourinarow".
import { Engine, ProblemError } from "./node_modules/fourinarow/dist/index.js";

/** @import { Schemas } from "./node_modules/fourinarow/dist/index.js" */
/** @typedef {Schemas["MoveRequest"]} Question */
/** @typedef {{ game: Schemas["Game"], svg: string, levels?: Schemas["LevelInfo"][], problem?: string }} Answer */

const engine = await Engine.load();
await engine.loadBook("7x6");

/** @param {Omit<Answer, "svg">} answer */
function send(answer) {
  postMessage({ ...answer, svg: engine.boardSvg({ moves: answer.game.moves, cell_px: 44 }) });
}

onmessage = (/** @type {MessageEvent<Question>} */ { data: question }) => {
  try {
    send({ game: engine.move(question).game });
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    send({ game: engine.game({ moves: question.moves }), problem: error.message });
  }
};

send({ game: engine.game(), levels: engine.levels().levels });
