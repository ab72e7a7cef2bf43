// Waiting for the server, in plain sight: a banner that says when a request is slow or has failed, and tries again.

import { Failure } from "../api/request.js";
import { make, makeButton } from "../dom.js";
import { t } from "../language.js";
import { watch } from "../saved/storage.js";

const SLOW_MS = 1500;

/** @type {(failures: number) => number} */
const pause = (failures) => Math.min(2000 * 1.3 ** (failures - 1), 15_000);

/**
 * @typedef {object} Manner
 * @property {string} [failed] What a failure means to the player.
 * @property {boolean} [isManual] Only the player may have it tried again.
 * @property {number} [slowMs] When it counts as slow.
 * @property {string} [slow] What to say then.
 */

/** Waits for one thing at a time. */
export class Waiting {
  #text = make("span", "");
  #retry = makeButton(t("Try again"));
  #task = new AbortController();
  #banner;
  #home;
  #onChange;

  /**
   * @param {HTMLElement} banner
   * @param {() => void} home Takes the focus when the banner goes.
   * @param {() => void} [onChange]
   */
  constructor(banner, home, onChange) {
    this.#banner = banner;
    this.#home = home;
    this.#onChange = onChange;
    banner.append(this.#text, this.#retry);
    this.#show("idle");
  }

  get hasFailed() {
    return this.#banner.dataset.state === "failed";
  }

  /**
   * Does `work` until it succeeds. If it is overtaken by `cancel` or another `ask`, the promise is never settled: the
   * code that awaits it just stops, and so cannot act on a stale answer.
   * @template Answer
   * @param {(signal: AbortSignal) => Promise<Answer>} work
   * @param {Manner} [manner]
   * @returns {Promise<Answer>}
   */
  async ask(work, { failed = "", isManual = false, slowMs = SLOW_MS, slow = t("Waiting for the server…") } = {}) {
    this.cancel();
    const { signal } = (this.#task = new AbortController());
    for (let failures = 1; ; failures++) {
      const timer = setTimeout(() => signal.aborted || this.hasFailed || this.#show("slow", slow), slowMs);
      const [outcome] = await Promise.allSettled([work(signal)]);
      clearTimeout(timer);
      if (signal.aborted) return new Promise(() => {});
      if (outcome.status === "fulfilled") {
        this.#show("idle");
        return outcome.value;
      }
      const failure = outcome.reason;
      if (!(failure instanceof Failure)) throw failure;
      const isAutomatic = failure.isPassing && !isManual;
      this.#show("failed", `${failure.message} ${failed}`.trim());
      await this.#nextTry(signal, isAutomatic ? Math.max(pause(failures), failure.waitMs) : undefined);
    }
  }

  /**
   * Does `work` whenever a change to what is `kept` leaves some owed, and stops trying once none is.
   * @param {Parameters<typeof watch>[0]} kept
   * @param {() => boolean} isOwed
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {Manner} manner
   */
  askWhenever(kept, isOwed, work, manner) {
    let isWorking = false;
    watch(kept, async () => {
      if (!isOwed()) {
        this.cancel();
        isWorking = false;
      } else if (!isWorking) {
        isWorking = true;
        await this.ask(work, manner);
        isWorking = false;
      }
    });
  }

  cancel() {
    this.#task.abort();
    this.#show("idle");
  }

  /**
   * Kept when the player asks; or, given a delay, after it or as soon as the network is back.
   * @param {AbortSignal} signal
   * @param {number} [delayMs]
   * @returns {Promise<void>}
   */
  #nextTry(signal, delayMs) {
    return new Promise((resolve) => {
      const listening = new AbortController();
      const options = { signal: listening.signal };
      const go = () => {
        if (listening.signal.aborted) return;
        listening.abort();
        this.#retry.textContent = t("Trying…");
        resolve();
      };
      signal.addEventListener("abort", () => listening.abort(), options);
      this.#retry.addEventListener("click", go, options);
      if (delayMs === undefined) return;
      addEventListener("online", go, options);
      setTimeout(go, delayMs);
    });
  }

  /**
   * @param {"idle" | "slow" | "failed"} state
   * @param {string} text
   */
  #show(state, text = "") {
    if (state !== "failed" && this.#banner.contains(document.activeElement)) this.#home();
    const isChange = this.hasFailed !== (state === "failed");
    this.#banner.dataset.state = state;
    // A screen reader would read the same words out again.
    if (this.#text.textContent !== text) this.#text.textContent = text;
    this.#retry.textContent = t("Try again");
    this.#retry.hidden = state !== "failed";
    if (isChange) this.#onChange?.();
  }
}
