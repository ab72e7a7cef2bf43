// Starts Swagger UI. Every address is relative, so that it works behind a path prefix.
//
// The examples run from top to bottom. As replies bring ids, tokens and codes, those are written into the examples that
// follow. A request is never changed on its way out, so what is in a field is what is sent.

// This file is served from /docs/, beside /page/.
import { find, makeButton, setAttribute } from "../page/dom.js";

/** @import { Match } from "./api/routes.js" */

/** @type {{ servers: { url: string }[], tags: object[], paths: Record<string, Record<string, any>> }} */
const spec = await (await fetch("../openapi.json")).json();
spec.servers[0].url = new URL("..", document.baseURI).href.replace(/\/$/, "");

// What deletes comes last, since every other example needs the player.
spec.tags.push({ name: "deleting", description: "Resetting and erasing a player" });
for (const { delete: operation } of Object.values(spec.paths)) if (operation) operation.tags = ["deleting"];
/** @type {(operation: { get: (key: string) => string }) => number} */
const rank = (operation) => Number(operation.get("method") === "delete" && operation.get("path").endsWith("}"));

/** @type {{ id: string, name: string, token: string }[]} The players who were made here. */
const players = [];

/** @type {Record<string, string>} What stands in for each of the examples' own values. */
const real = {};

const ui = Reflect.get(window, "SwaggerUIBundle")({
  spec,
  dom_id: "#docs",
  deepLinking: true,
  displayRequestDuration: true,
  // By default Swagger UI sends the spec to an outside validator.
  validatorUrl: null,
  operationsSorter: (/** @type {any} */ a, /** @type {any} */ b) => rank(a) - rank(b),
  async responseInterceptor(/** @type {{ ok: boolean, url: string, body?: any }} */ response) {
    if (response.ok && response.body) await learn(response.body, response.url);
    return response;
  },
});

/** @type {() => string | undefined} */
const enteredToken = () => ui.authSelectors.authorized().getIn(["bearer", "value"]);

/** An operator who has entered the key keeps it, and so does anyone else who has entered a token. */
const usesOwnToken = () => Boolean(enteredToken()) && !players.some(({ token }) => token === enteredToken());

/** @type {(reply: Partial<Match> & { token?: string, name?: string, code?: string }, url: string) => Promise<void>} */
async function learn({ id, name, token, code, invite, state, side, game, waiting_for: awaited }, url) {
  let acting = players.find((player) => player.token === enteredToken());
  if (token && url.endsWith("/v1/players") && !usesOwnToken()) {
    players.splice(0, 2, (acting = { id: id ?? "", name: name ?? "", token }));
    real["discord:1234"] = acting.id;
  } else if (token && acting && url.endsWith("/token")) {
    acting.token = token;
  }
  if (code) real["the-code"] = code;
  if (id && state && state !== "finished") real["the-match"] = id;
  if (invite) real["the-invite"] = invite;
  if (invite && acting) players[1] ??= await (await fetch("../v1/players?name=Player+two&listed=false", { method: "POST" })).json();
  // A match needs two players, so the one whom it waits for takes over.
  const isOthersTurn = state === "waiting" ? awaited !== side : state === "playing" && game?.turn !== side;
  if (acting && side && isOthersTurn) acting = players.find((player) => player !== acting && player.token) ?? acting;
  if (acting) actAs(acting);
  if (token || code || state) fillInExamples();
}

/** Swagger UI takes these as a field's first value. What the reader has typed there stays. */
function fillInExamples() {
  for (const [path, methods] of Object.entries(spec.paths)) {
    for (const [method, { parameters = [], requestBody }] of Object.entries(methods)) {
      for (const { name, in: place, example } of parameters) {
        if (real[example]) ui.specActions.changeParam([path, method], name, place, real[example]);
      }
      const example = requestBody?.content["application/json"].example ?? {};
      const value = JSON.stringify(example, (_, value) => (typeof value === "string" && real[value]) || value, 2);
      if (value === JSON.stringify(example, null, 2)) continue;
      ui.oas3Actions.setRequestBodyValue({ value, pathMethod: [path, method] });
      ui.oas3Actions.setRetainRequestBodyValueFlag({ value: true, pathMethod: [path, method] });
    }
  }
}

/** @param {(typeof players)[number]} chosen */
function actAs(chosen) {
  ui.preauthorizeApiKey("bearer", chosen.token);
  const buttons = players.map((player) => makeButton(player.name, () => actAs(player)));
  buttons.forEach((button, index) => setAttribute(button, "aria-pressed", String(players[index] === chosen)));
  find("players").replaceChildren("Acting as ", ...buttons);
}
