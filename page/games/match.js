// A game with another person. The server holds it, and the table shows the shelf's copy, which the feed keeps fresh.

import { Failure, refusal } from "../api/request.js";
import * as api from "../api/routes.js";
import { t } from "../language.js";
import { FITTING, FRIEND } from "../opponents.js";
import { actAsAnyone } from "../records/account.js";
import { current, shelf } from "../saved/format.js";
import { keep, learn, savedMatch } from "../saved/games.js";
import { watch } from "../saved/storage.js";
import { other } from "../table/position.js";
import * as table from "../table/table.js";
import { matchLink, share, showLink } from "./links.js";
import { chosenComputer, chosenSetup, newGameAction, randomId, startLocal, tryAgain } from "./local.js";
import { attempt, fetchMatch, offerRematch, sendMove } from "./match-requests.js";
import { heading, isMyTurn, isUnpaired, names, remark, rival } from "./match-words.js";
import { review } from "./review.js";
import { sayLastMove } from "./words.js";

/** @import { SavedMatch } from "../saved/format.js" */
/** @import { Action } from "../table/actions.js" */
/** @import { Deed } from "./match-requests.js" */

const SAFE = { failed: t("Your game is safe.") };
const INVITING = t("The game starts when your friend opens it.");

/** How long to look for an opponent before offering the computer. */
const PATIENCE_MS = 15_000;

export async function inviteFriend() {
  const { size, side } = chosenSetup();
  const match = await create({ size, side }, t("Making a link…"));
  share(matchLink(match.id, match.invite), INVITING);
}

export const playAnyone = () => create({ size: chosenSetup().size, open: true }, t("Looking for an opponent…"));

/** @type {(wanted: Parameters<typeof api.newMatch>[1], heading: string) => Promise<api.Match>} */
async function create(wanted, heading) {
  const key = randomId();
  table.clear();
  table.show({ picture: { size: wanted.size, moves: "" }, heading, isBusy: true, actions: [newGameAction(false)] });
  const match = await table.ask(() => actAsAnyone((who) => api.newMatch(who, wanted, key)));
  openMatch(match, match.invite);
  return match;
}

/** @type {(match: api.Match, invite?: string) => void} */
export function openMatch(match, invite) {
  const saved = learn(match);
  follow({ ...saved, invite: invite ?? saved.invite });
}

/**
 * Shows a match, and goes on showing it as it changes.
 * @param {SavedMatch} saved
 * @param {string} [note]
 */
export function follow(saved, note) {
  const { id, match, invite } = saved;
  const signal = table.clear();
  keep(saved);
  let shown = "";
  const redraw = () => {
    const latest = savedMatch(id) ?? saved;
    const state = JSON.stringify([latest, savedMatch(latest.match.rematch), isTiredOfWaiting(latest.match)]);
    if (state === shown) return;
    shown = state;
    current.set(latest);
    show(latest, latest.match.version === match.version ? note : undefined);
  };
  watch([shelf], redraw, signal);
  const timer = setInterval(redraw, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
  if (invite && !match.side) takeSeat(saved, invite);
  else keepUp(saved, signal);
}

/** @type {(match: api.Match) => boolean} */
const isTiredOfWaiting = (match) => isUnpaired(match) && (match.state === "finished" || Date.now() - Date.parse(match.created_at) > PATIENCE_MS);

/**
 * Fetches what the player's feed leaves out: other people's matches, and the link from a finished match to its rematch.
 * @type {(saved: SavedMatch, signal: AbortSignal) => Promise<void>}
 */
async function keepUp(saved, signal) {
  let match = await refresh(saved.id, saved.unsent ? (signal) => sendMove(saved, signal) : undefined);
  while (!match.side && match.state !== "finished") {
    // After a failure it is asked for at once, so that the player sees the connection come back.
    let tries = 0;
    match = await refresh(saved.id, (signal) => fetchMatch(saved.id, tries++ ? undefined : match.version, signal));
  }
  const offers = () => shelf.all().flatMap(({ game }) => (game.kind === "match" && game.match.waiting_for ? [game.id] : []));
  const seen = new Set(offers());
  const lookForRematch = () => {
    const news = offers().filter((id) => !seen.has(id));
    news.forEach((id) => seen.add(id));
    if (news.length > 0) refresh(saved.id);
  };
  watch([shelf], lookForRematch, signal);
  if (match.side && match.rematch) {
    const { rematch } = match;
    learn(await table.ask((signal) => fetchMatch(rematch, undefined, signal), SAFE));
  }
}

/** @type {(id: string, ask?: (signal: AbortSignal) => Promise<api.Match>) => Promise<api.Match>} Never settles if the match is gone. */
async function refresh(id, ask) {
  const match = await table.ask((signal) => (ask?.(signal) ?? fetchMatch(id, undefined, signal)).catch(refusal(404, 501)), { ...SAFE, slowMs: 30_000 });
  if (!(match instanceof Failure)) return learn(match).match;
  const picture = savedMatch(id)?.match.game ?? { size: "7x6", moves: "" };
  table.clear();
  shelf.remove(id);
  table.show({ picture, heading: t("This game is gone."), note: t("The server no longer has it."), actions: [newGameAction()] });
  return new Promise(() => {});
}

/** @type {(saved: SavedMatch, invite: string) => Promise<void>} */
async function takeSeat(saved, invite) {
  const join = () => actAsAnyone((who) => api.joinMatch(who, saved.id, invite).catch(refusal(403, 409, 422)));
  const joined = saved.match.state === "waiting" ? await table.ask(join) : saved.match;
  const match = joined instanceof Failure ? await table.ask((signal) => fetchMatch(saved.id, undefined, signal)) : joined;
  if (match.side) return openMatch(match);
  const why = match.state === "waiting" ? t("This link is incomplete, so you cannot take the seat.") : t("The seat is no longer free.");
  follow({ ...learn(match), invite: undefined }, match.end === "abandoned" ? undefined : `${why} ${t("You are watching.")}`);
}

/** @type {(id: string, deed: Deed) => () => Promise<void>} Does something, and shows the match that it leads to. */
const act = (id, deed) => async () => {
  const { match, why } = await table.ask((signal) => attempt(id, deed, signal), SAFE);
  follow(learn(match), why);
};

/** @type {(saved: SavedMatch, note?: string) => void} */
function show(saved, note) {
  const { id, match, invite, unsent } = saved;
  const { game, side, state } = match;
  const [moves, turn] = unsent && side ? [game.moves + unsent, other(side)] : [game.moves, game.turn];
  const told = { ...match, game: { ...game, turn } };
  const offersComputer = side !== undefined && isTiredOfWaiting(match);
  const more = offersComputer ? t("Nobody else is looking for a game just now. You can play the computer instead.") : sayRematch(match);
  table.show({
    picture: { size: game.size, moves, winning: game.winning_cells },
    heading: heading(told),
    side: { waiting: side, playing: turn, finished: match.winner }[state],
    spoken: sayLastMove(moves, names(match)),
    note: note ?? `${remark(told)} ${more}`.trim(),
    isBusy: state !== "finished" && !isMyTurn(told),
    drop: state === "playing" && isMyTurn(told) ? (column) => follow({ ...saved, unsent: column }) : undefined,
    actions: actions(saved),
    offers: offersComputer ? [{ label: t("Play the computer"), run: () => playComputerInstead(match) }] : [],
  });
  if (state === "waiting" && side && invite) showLink(matchLink(id, invite), `${t("Send this link.")} ${INVITING}`);
}

/** @type {(match: api.Match) => api.Match | undefined} A rematch that is waiting or under way. */
const liveRematch = ({ rematch }) => [savedMatch(rematch)?.match].find((next) => next?.state !== "finished");

/** @param {api.Match} match */
function sayRematch(match) {
  const { side, waiting_for: awaited } = match;
  if (!side) return "";
  if (awaited) return awaited === side ? "" : t("The game starts when your offer is accepted.");
  if (match[other(side)]?.erased) return t("Your opponent has left, so there can be no rematch.");
  const next = liveRematch(match);
  return next?.state === "waiting" && isMyTurn(next) ? t("{name} wants a rematch.", rival(match)) : "";
}

/** @type {(match: api.Match) => Promise<void>} Someone may have come at the last moment. */
async function playComputerInstead({ id, game }) {
  if (!isUnpaired(await refresh(id))) return;
  learn((await table.ask((signal) => attempt(id, api.abort, signal))).match);
  const { opponent, side } = chosenSetup();
  startLocal({ opponent: opponent === FRIEND ? FITTING : opponent, side, size: game.size });
  table.focus();
}

/** @type {(saved: SavedMatch) => Action[]} */
function actions(saved) {
  const { id, match, invite } = saved;
  const { state, side, game } = match;
  const retry = (/** @type {string} */ moves) => tryAgain({ moves, size: game.size }, chosenComputer());
  const close = () => follow(savedMatch(id) ?? saved);
  const reviewIt = { label: t("Review"), run: game.moves !== "" && (() => review({ position: game, names: names(match), close, retry })) };
  const shareIt = { label: t("Share"), run: () => share(matchLink(id), t("Anyone can watch.")) };
  if (!side) return [newGameAction(), ...(state === "finished" ? [reviewIt] : []), shareIt];

  const callOff = { label: isMyTurn(match) && state === "waiting" ? t("Decline") : t("Call it off"), run: act(id, api.abort) };
  const accept = { label: t("Accept"), run: act(id, api.joinMatch), isPrimary: true };
  const copy = { label: t("Copy link"), run: () => share(matchLink(id, invite), INVITING), isPrimary: true };
  const resign = { label: t("Resign"), run: () => confirm(t("Resign this game?")) && act(id, api.resign)() };
  const own = {
    waiting: [...(isMyTurn(match) ? [accept] : invite ? [copy] : []), callOff],
    playing: [game.moves.length < 2 ? callOff : resign, shareIt],
    finished: match.end === "abandoned" ? [] : [...rematchActions(match, side), reviewIt, shareIt],
  };
  return [...own[state], newGameAction(false)];
}

/** @type {(match: api.Match, side: api.Side) => Action[]} */
function rematchActions(match, side) {
  const [next, rematch] = [liveRematch(match), { label: t("Rematch"), isPrimary: true }];
  if (match[other(side)]?.erased) return [];
  if (next?.state !== "waiting" || !isMyTurn(next)) return [{ ...rematch, run: act(match.id, offerRematch) }];
  const decline = async () => learn((await table.ask((signal) => attempt(next.id, api.abort, signal), SAFE)).match);
  return [{ ...rematch, run: act(next.id, api.joinMatch) }, { label: t("Decline"), run: decline }];
}
