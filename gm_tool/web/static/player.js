// A player's page.

import { askAboutDebt } from "./books.js";
import { button, h, list, part, recall, remember, words } from "./dom.js";
import { ownHand } from "./hand.js";
import { ownPath, playerMove } from "./link.js";
import { rulesTab } from "./rules.js";
import { elementsOf, heading, languageChoice, tableParts, tabs, verdictPart } from "./table.js";

const READ_REMEMBERED = 30;

function affairs({ items, stats, conditions, owes, is_owed: isOwed }, send) {
  const debtRow = (name, debt) => [h("bdi", name), h("span", debt.owed)];
  const lists = [
    list(
      words.owes,
      owes.map((debt) => debtRow(debt.creditor, debt)),
    ),
    list(
      words.isOwed,
      isOwed.map((debt) => button("debt", debtRow(debt.debtor, debt), () => askAboutDebt(debt, send, false))),
    ),
    list(words.items, items),
    list(
      words.stats,
      stats.map(([name, value]) => [h("span", name), h("b", String(value))]),
    ),
    list(words.conditions, conditions),
  ];
  return lists.some(Boolean) ? lists : h("p.muted", words.nothing);
}

function cue([isMyTurn, aim, task, waitsFor, asked]) {
  const turn = isMyTurn && h("b.mine", words.yourTurn);
  return [
    h("p.cue", turn, " ", aim && h("b", `${aim}. `), task || (!isMyTurn && waitsFor)),
    asked && h("p.notice", { role: "status" }, asked),
  ];
}

export function playerPage(first) {
  let page = first;
  let read = recall(`read ${ownPath}`) ?? [];
  const markRead = (mark) => {
    read = [...read, mark].slice(-READ_REMEMBERED);
    remember(`read ${ownPath}`, read);
    outcome.update(page);
    notices.update(page);
  };
  const outcome = verdictPart((id) => !read.includes(id), markRead);
  const notice = ({ id, text }) =>
    h(
      ".plea",
      { role: "alert" },
      h("p", text),
      button("plain", words.ok, () => markRead(`notice ${id}`)),
    );
  const notices = part(
    ".pleas",
    (now) => now.notices.find(({ id }) => !read.includes(`notice ${id}`)) ?? null,
    (unread) => unread && notice(unread),
  );
  const top = heading();
  const table = [outcome, ...Object.values(tableParts())];
  const mine = part(
    "div",
    (now) => now.affairs,
    (data) => affairs(data, (line) => playerMove(line, page.seen)),
  );
  const waiting = part("div", (now) => [now.is_my_turn, now.aim, now.task, now.waits_for, now.asked], cue);
  const hand = ownHand();
  const rules = rulesTab();
  const tableTab = { title: words.table, element: h(".pane", elementsOf(table)) };
  const { bar, panes, show } = tabs([
    tableTab,
    { title: words.mine, element: h(".pane", mine.element, languageChoice()) },
    rules,
  ]);
  const dock = h("footer.dock", waiting.element, hand.element);
  const follow = (next) => {
    if (next.is_my_turn && !page.is_my_turn) {
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
      show(tableTab);
    }
    page = next;
    dock.classList.toggle("my-turn", page.is_my_turn);
  };
  remember("seat", { path: ownPath, name: first.name });
  return {
    elements: [top.element, bar, notices.element, h("main", panes), dock],
    parts: [{ update: follow }, top, notices, ...table, mine, waiting, hand, rules],
  };
}
