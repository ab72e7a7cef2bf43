// A game with a friend by link. The server holds it; the page shows what it last heard, and waits for more.

import { Failure, refusal } from "../api/request.js";
import * as api from "../api/routes.js";
import { actAs, actAsAnyone, look, player } from "../records/account.js";
import { shelf } from "../saved/format.js";
import { keep } from "../saved/games.js";
import { other } from "../table/position.js";
import * as table from "../table/table.js";
import { matchLink, share, showLink } from "./links.js";
import { chosenSetup, newGameAction, randomId } from "./local.js";
import { heading, names, remark } from "./match-words.js";
import { review } from "./review.js";
import { sayLastMove } from "./words.js";

/** @import { SavedMatch } from "../saved/format.js" */
/** @import { Action } from "../table/actions.js" */

const SAFE = { failed: "Your game is safe." };
const INVITING = "The game starts when your friend opens it.";

export async function inviteFriend() {
  const [{ size }, key] = [chosenSetup(), randomId()];
  table.clear();
  table.show({ picture: { size, moves: "" }, heading: "Making a link…", isBusy: true, actions: [newGameAction(false)] });
  const match = await table.ask(() => actAsAnyone((who) => api.newMatch(who, size, key)));
  openMatch(match, match.invite);
  share(matchLink(match.id, match.invite), INVITING);
}

/** @type {(match: api.Match, invite?: string) => void} */
export function openMatch(match, invite) {
  const known = shelf.get(match.id)?.game;
  follow({ kind: "match", id: match.id, match, invite: invite ?? (known?.kind === "match" ? known.invite : undefined) });
}

/** @type {(id: string, after: number | undefined, signal: AbortSignal) => Promise<api.Match>} */
export const fetchMatch = (id, after, signal) => look((who) => api.match(who, id, after, signal));

/**
 * Shows a match, does what is due, and goes on from what the server says next.
 * @param {SavedMatch} saved
 * @param {string} [note]
 */
export async function follow(saved, note) {
  const { id, match, invite, unsent } = saved;
  table.clear();
  keep(saved, { isPinned: match.side !== undefined && match.state !== "finished" });
  show(saved, note);
  if (unsent) return act(saved, (who) => api.playInMatch(who, id, match.game.moves.length + 1, unsent));
  if (invite && !match.side) return takeSeat(saved, invite);
  // A finished match changes once more, if a rematch is offered.
  if (match.state === "finished" && (!match.side || match.rematch)) return;
  const next = await change(match);
  if (!(next instanceof Failure)) return follow({ ...saved, match: next });
  shelf.remove(id);
  table.show({ picture: match.game, heading: "This game is gone.", note: "The server no longer has it.", actions: [newGameAction()] });
}

/** @type {(match: api.Match) => Promise<api.Match | Failure>} */
async function change({ id, version, side }) {
  for (;;) {
    // After a failure it is asked for at once, so that the player sees the connection come back.
    let tries = 0;
    const poll = (/** @type {AbortSignal} */ signal) => fetchMatch(id, tries++ ? undefined : version, signal).catch(refusal(404));
    const match = await table.ask(poll, { ...SAFE, slowMs: 30_000 });
    if (match instanceof Failure || match.version !== version || match.side !== side) return match;
  }
}

/** @type {(saved: SavedMatch, invite: string) => Promise<void>} */
async function takeSeat(saved, invite) {
  const join = () => actAsAnyone((who) => api.joinMatch(who, saved.id, invite).catch(refusal(403, 409, 422)));
  const joined = saved.match.state === "waiting" ? await table.ask(join) : saved.match;
  const match = joined instanceof Failure ? await table.ask((signal) => fetchMatch(saved.id, undefined, signal)) : joined;
  if (match.side) return follow({ ...saved, match });
  const why = match.state === "waiting" ? "This link is incomplete, so you cannot take the seat." : "The seat is no longer free.";
  follow({ ...saved, match, invite: undefined }, `${why} You are watching.`);
}

/**
 * A refusal means that the match has gone on elsewhere, as in another tab, so it is fetched again.
 * @type {(saved: SavedMatch, ask: (who: api.Player) => Promise<api.Match>) => Promise<void>}
 */
async function act(saved, ask) {
  const match = await table.ask(async (signal) => {
    const who = player();
    const reply = who && (await actAs(who, ask).catch(refusal(403, 409, 422)));
    return reply && !(reply instanceof Failure) ? reply : fetchMatch(saved.id, undefined, signal);
  }, SAFE);
  if (match.id === saved.id) follow({ ...saved, match, unsent: undefined });
  else openMatch(match);
}

/** @type {(saved: SavedMatch, note?: string) => void} */
function show(saved, note) {
  const { id, match, invite, unsent } = saved;
  const { game, side, state } = match;
  const [moves, turn] = unsent && side ? [game.moves + unsent, other(side)] : [game.moves, game.turn];
  const told = { ...match, game: { ...game, turn } };
  const isMyTurn = state === "playing" && turn === side;
  table.show({
    picture: { size: game.size, moves, winning: game.winning_cells },
    heading: heading(told),
    side: { waiting: side, playing: turn, finished: match.winner }[state],
    spoken: sayLastMove(moves, names(match)),
    note: note ?? (isRematchOffered(match) && side ? `${remark(told)} ${names(match)[other(side)]} wants a rematch.`.trim() : remark(told)),
    isBusy: state !== "finished" && !isMyTurn,
    drop: isMyTurn ? (column) => follow({ ...saved, unsent: column }) : undefined,
    actions: actions(saved),
  });
  if (state === "waiting" && side && invite) showLink(matchLink(id, invite), `Send this link. ${INVITING}`);
  else if (state === "waiting" && side) table.say("You have offered a rematch. It starts when your friend accepts.");
}

/** @type {(match: api.Match) => boolean} One's own offer is on the shelf. */
const isRematchOffered = ({ rematch }) => rematch !== undefined && !shelf.get(rematch);

/** @type {(saved: SavedMatch) => Action[]} */
function actions(saved) {
  const { id, match, invite } = saved;
  const { state, side, game } = match;
  const resign = () => act(saved, (who) => api.resign(who, id));
  const rematch = () => act(saved, (who) => api.rematch(who, id));
  const watch = { label: "Share", run: () => share(matchLink(id), "Anyone can watch.") };
  const reviewIt = { label: "Review", run: game.moves !== "" && (() => review(game, names(match), () => follow(saved))) };
  const copy = { label: "Copy link", run: () => share(matchLink(id, invite), INVITING), isPrimary: true };
  if (!side) return [newGameAction(), ...(state === "finished" ? [reviewIt] : []), watch];
  const own = {
    waiting: [...(invite ? [copy] : []), { label: "Call it off", run: resign }],
    playing: [{ label: "Resign", run: () => confirm("Resign this game?") && resign() }, watch],
    finished: match.end === "abandoned" ? [] : [{ label: "Rematch", run: rematch, isPrimary: true }, reviewIt, watch],
  };
  return [...own[state], newGameAction(false)];
}
