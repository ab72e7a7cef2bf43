// Starts Swagger UI. Every address is relative, so that it works behind a path prefix.

const EXAMPLE_PLAYER = encodeURIComponent("discord:1234");

const spec = await (await fetch("../openapi.json")).json();
spec.servers[0].url = new URL("..", document.baseURI).href.replace(/\/$/, "");

/** The player who was last made here. They stand in for the one in the examples. */
let player = EXAMPLE_PLAYER;

/** The match that was last made here, which does the same. */
let match = { id: "the-match", invite: "the-invite" };

/** @type {string | undefined} The token that was last entered for the reader. */
let issued;

/** @typedef {{ get: (key: string) => string }} Operation */
/** @type {(operation: Operation) => number} */
const rank = (operation) => (operation.get("method") === "delete" ? (operation.get("path").endsWith("}") ? 2 : 1) : 0);

const ui = Reflect.get(window, "SwaggerUIBundle")({
  spec,
  dom_id: "#docs",
  deepLinking: true,
  displayRequestDuration: true,
  // By default Swagger UI sends the spec to an outside validator.
  validatorUrl: null,
  // What deletes comes last, so that the examples can be run from top to bottom.
  operationsSorter: (/** @type {Operation} */ a, /** @type {Operation} */ b) => rank(a) - rank(b),
  requestInterceptor(/** @type {{ url: string, body?: string }} */ request) {
    request.url = request.url.replace(new RegExp(`/players/${EXAMPLE_PLAYER}(?=[/?]|$)`), `/players/${player}`);
    request.url = request.url.replace(/\/matches\/the-match(?=[/?]|$)/, `/matches/${match.id}`);
    request.body &&= request.body.replace('"the-invite"', JSON.stringify(match.invite));
    return request;
  },
  responseInterceptor(/** @type {{ body?: { id?: string, token?: string, invite?: string } }} */ response) {
    const { id, token, invite } = response.body ?? {};
    if (id && invite) match = { id, invite };
    // An operator who has entered the key keeps it.
    const current = ui.authSelectors.authorized().getIn(["bearer", "value"]);
    if (token && id) player = id;
    if (token && (!current || current === issued)) ui.preauthorizeApiKey("bearer", (issued = token));
    return response;
  },
});

export {};
