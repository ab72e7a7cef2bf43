// One request to the server, and what to tell a player when it fails.

import { language, t } from "../language.js";

/** Longer than the server holds any request. */
const PATIENCE_MS = 35_000;

/** @type {Record<string, string | undefined>} The problems that the page words itself. */
const IN_PLAIN_WORDS = {
  unreachable: t("The server could not be reached."),
  store_unavailable: t("The server cannot reach its records just now."),
  overloaded: t("The server is busy."),
  rate_limited: t("The server has had too many requests from here."),
  internal: t("Something went wrong on the server."),
};

export class Failure extends Error {
  /**
   * @param {{ status: number, code: string, message?: string }} problem Its status is 0 if no answer came.
   * @param {number} waitMs How long the server asks to be left alone.
   */
  constructor({ status, code, message }, waitMs = 0) {
    super(IN_PLAIN_WORDS[code] ?? message ?? t("Something went wrong on the server."));
    this.status = status;
    this.code = code;
    this.waitMs = waitMs;
  }

  /** Whether the same request may work later. */
  get isPassing() {
    return [0, 408, 429].includes(this.status) || (this.status >= 500 && this.code !== "store_disabled");
  }
}

/**
 * For `catch`: gives a refusal with one of these statuses as a value, and throws anything else again.
 * @type {(...statuses: number[]) => (error: unknown) => Failure}
 */
export const refusal =
  (...statuses) =>
  (error) => {
    if (error instanceof Failure && statuses.includes(error.status)) return error;
    throw error;
  };

/**
 * @template Reply
 * @param {string} method
 * @param {string} path Relative, so that the page works behind a path prefix.
 * @param {{ body?: object, token?: string, headers?: Record<string, string>, signal?: AbortSignal }} [options]
 * @returns {Promise<Reply>}
 */
export async function request(method, path, { body, token, headers, signal } = {}) {
  const ending = new AbortController();
  const end = () => ending.abort();
  const timer = setTimeout(end, PATIENCE_MS);
  signal?.addEventListener("abort", end);
  if (signal?.aborted) end();
  // Every route takes `lang`, for its sentences and for the `message` of a problem.
  const url = language === "en" ? path : `${path}${path.includes("?") ? "&" : "?"}lang=${language}`;
  let response, reply;
  try {
    response = await fetch(url, {
      // Otherwise Chromium makes a request wait behind the same long poll in another tab.
      cache: "no-store",
      method,
      headers: { ...headers, ...(body && { "Content-Type": "application/json" }), ...(token && { Authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
      signal: ending.signal,
    });
    reply = response.status === 204 ? {} : await response.json();
  } catch {
    reply = undefined;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", end);
  }
  if (response?.ok && reply) return reply;
  // An error without a code is some proxy's, not the server's.
  if (!response || typeof reply?.code !== "string") throw new Failure({ status: 0, code: "unreachable" });
  throw new Failure({ ...reply, status: response.status }, 1000 * Number(response.headers.get("Retry-After")) || 0);
}
