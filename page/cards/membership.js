// Joining the leaderboard, and being erased.

import { Failure, refusal } from "../api/request.js";
import { find, findAs, setAttribute, write } from "../dom.js";
import { t } from "../language.js";
import { erase, forgetUnknown, join, member, player, unknown } from "../records/account.js";
import { resetRecord } from "../records/results.js";
import { erasures, players, shelf, solved } from "../saved/format.js";
import { watch } from "../saved/storage.js";
import { Waiting } from "../table/waiting.js";

const field = findAs("name", HTMLInputElement);
const home = () => find("leaders-title").focus({ preventScroll: true });

export function offerMembership() {
  const waiting = new Waiting(find("member-trouble"), home);
  find("join").onsubmit = async (event) => {
    event.preventDefault();
    const joined = await waiting.ask(() => join(field.value).catch(refusal(400, 422)), { failed: t("You have not joined yet."), isManual: true });
    complain(joined instanceof Failure ? t("A name needs 1 to 64 ordinary characters.") : "");
  };
  find("leave").onclick = () => {
    if (!confirm(t("Erase your name and all your games, from the server and from this browser?"))) return;
    waiting.ask(eraseAll, { failed: t("You have not been erased."), isManual: true });
  };
  find("forget").onclick = () => {
    if (!confirm(t("Forget this player in this browser? You could never sign in as them again, or erase them from the server."))) return;
    waiting.cancel();
    forgetUnknown();
  };
  watch([players], showMembership);
}

async function eraseAll() {
  await erase();
  await resetRecord();
  solved.clear();
  shelf.clear();
  // Each tab holds a game of its own, which it would otherwise put back on the shelf.
  erasures.put({ id: "now" });
  erasures.clear();
}

/** @param {string} complaint */
function complain(complaint) {
  write("name-complaint", complaint);
  setAttribute(field, "aria-invalid", complaint && "true");
  if (complaint) field.focus();
}

function showMembership() {
  write("member-name", member()?.name ?? t("a guest"));
  write("unknown-name", unknown().map(({ name }) => name).join(", "));
  const shown = { join: !member(), member: players.all().length > 0, known: Boolean(player()), unknown: unknown().length > 0 };
  for (const [id, isShown] of Object.entries(shown)) {
    const element = find(id);
    if (!isShown && element.contains(document.activeElement)) home();
    element.hidden = !isShown;
  }
}
