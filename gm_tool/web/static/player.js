// A player's page.

import { h, list, part, remember, words } from "./dom.js";
import { ownHand } from "./hand.js";
import { ownPath } from "./link.js";
import { rulesTab } from "./rules.js";
import { heading, languageChoice, tableParts, tabs } from "./table.js";

function affairs({ items, stats, conditions, owes, is_owed: isOwed }) {
  const lists = [
    list(words.owes, owes),
    list(words.isOwed, isOwed),
    list(words.items, items),
    list(
      words.stats,
      stats.map(([name, value]) => [h("span", name), h("b", String(value))]),
    ),
    list(words.conditions, conditions),
  ];
  return lists.some(Boolean) ? lists : h("p.muted", words.nothing);
}

function cue([isMyTurn, waitsFor, notice]) {
  return [
    h(`p.cue.${isMyTurn ? "mine" : ""}`, isMyTurn ? words.yourTurn : waitsFor),
    notice && h("p.notice", { role: "status" }, notice),
  ];
}

export function playerPage(first) {
  const top = heading();
  const table = tableParts();
  const mine = part("div", (page) => page.affairs, affairs);
  const waiting = part("div", (page) => [page.is_my_turn, page.waits_for, page.notice], cue);
  const hand = ownHand();
  const { bar, panes, showFirst } = tabs([
    { title: words.table, element: h(".pane", ...table.map((each) => each.element)) },
    { title: words.mine, element: h(".pane", mine.element, languageChoice()) },
    rulesTab(),
  ]);
  const dock = h("footer.dock", waiting.element, hand.element);
  let wasMyTurn = first.is_my_turn;
  const turn = (page) => {
    if (page.is_my_turn && !wasMyTurn) {
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
      showFirst();
    }
    wasMyTurn = page.is_my_turn;
    dock.classList.toggle("my-turn", wasMyTurn);
  };
  remember("seat", { path: ownPath, name: first.name });
  return {
    elements: [top.element, bar, h("main", panes), dock],
    parts: [top, ...table, mine, waiting, hand, { update: turn }],
  };
}
