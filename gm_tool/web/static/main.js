// The laptop says whose link this is, and from then on what to show.

import { announce, fill, ignoreDoubleTaps, words } from "./dom.js";
import { gmPage } from "./gm.js";
import { listen, outlook } from "./link.js";
import { onlookerPage } from "./onlooker.js";
import { playerPage } from "./player.js";

const PAGES = { player: playerPage, table: onlookerPage, gm: gmPage };
let parts;
let lastOutcome;

if (location.hash) outlook.set("table", location.hash.slice(1));
ignoreDoubleTaps();

listen((page) => {
  if (!parts) {
    const built = PAGES[page.role](page);
    document.body.classList.add(page.role);
    fill(document.getElementById("page"), built.elements);
    ({ parts } = built);
  }
  for (const each of parts) each.update(page);
  const outcome = page.verdicts[0]?.reports[0].headline;
  if (outcome && outcome !== lastOutcome && page.role !== "gm") document.querySelector("main").scrollTop = 0;
  lastOutcome = outcome;
  const news = [page.lines[0] ?? outcome, page.is_my_turn ? `${words.yourTurn}. ${page.task}` : page.waits_for];
  announce(news.filter(Boolean).join(" "));
});
