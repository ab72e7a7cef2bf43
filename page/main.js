// Starts the page. docs/internals/page.md says what each module does.

import { arrive } from "./arrival.js";
import { startBackground } from "./background.js";
import { offerHelp } from "./cards/help.js";
import { offerLeaderboard } from "./cards/leaderboard.js";
import { offerMembership } from "./cards/membership.js";
import { offerMore } from "./cards/more.js";
import { offerProgress } from "./cards/progress.js";
import { offerRecord } from "./cards/record.js";
import { offerSetup } from "./cards/setup.js";
import { offerShelf } from "./cards/shelf.js";
import { find } from "./dom.js";
import { learnOffer, offer } from "./offer.js";
import { retryUnknown } from "./records/account.js";
import { upgrade } from "./saved/upgrade.js";
import { guardPresses } from "./table/guard.js";
import * as table from "./table/table.js";

async function start() {
  upgrade();
  guardPresses();
  await table.ask(learnOffer);
  await table.ask(retryUnknown);
  await arrive();
  offerHelp();
  offerSetup();
  offerMore();
  offerShelf();
  offerRecord();
  if (offer.hasStore) {
    offerProgress();
    offerLeaderboard();
    offerMembership();
  }
  startBackground();
  find("cards").hidden = false;
}

start();
