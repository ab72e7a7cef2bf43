// What this server offers. It is asked once, before anything is played.

import * as api from "./api/routes.js";

/** @type {{ levels: api.Level[], hasStore: boolean }} */
export const offer = { levels: [], hasStore: false };

export async function learnOffer() {
  const [{ levels }, { store }] = await Promise.all([api.levels(), api.readiness()]);
  Object.assign(offer, { levels, hasStore: store !== "disabled" });
}
