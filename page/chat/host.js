// Talks to the chat app that shows this view, as the MCP Apps extension specifies: JSON-RPC over `postMessage`.

const PROTOCOL_VERSION = "2026-01-26";

/** @type {Map<number, { resolve: (result: any) => void, reject: (error: Error) => void }>} */
const unanswered = new Map();
let lastId = 0;

/** @type {(message: object) => void} The view cannot know the host's origin. */
const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

/** @type {(method: string, params?: object) => void} */
const notify = (method, params = {}) => post({ method, params });

/** @type {(method: string, params: object) => Promise<any>} */
export function askHost(method, params) {
  post({ id: ++lastId, method, params });
  return new Promise((resolve, reject) => unanswered.set(lastId, { resolve, reject }));
}

/** @type {(onResult: (result: any) => void) => Promise<void>} `onResult` gets the result of the call that opened the view. */
export async function connect(onResult) {
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    const { id, method, params, result, error } = data;
    if (method === "ui/notifications/tool-result") onResult(params);
    else if (method === "ui/notifications/host-context-changed") followTheme(params);
    else if (method === "ping" || method === "ui/resource-teardown") post({ id, result: {} });
    else if (method && id !== undefined) post({ id, error: { code: -32601, message: "Method not found" } });
    else if (error) unanswered.get(id)?.reject(new Error(error.message));
    else if (!method) unanswered.get(id)?.resolve(result);
  });
  const appInfo = { name: "fourinarow", version: "1" };
  followTheme((await askHost("ui/initialize", { appInfo, appCapabilities: {}, protocolVersion: PROTOCOL_VERSION })).hostContext);
  notify("ui/notifications/initialized");
  new ResizeObserver(() => notify("ui/notifications/size-changed", { height: document.body.offsetHeight })).observe(document.body);
}

/** @type {(context?: { theme?: string }) => void} */
function followTheme({ theme } = {}) {
  if (theme) document.documentElement.dataset.theme = theme;
}
