// The GM's page. Each keeps its own table, so two GMs can share the link.

import { cards, qrCode } from "./cards.js";
import { commandLine, testTab } from "./console.js";
import { askFirst, button, h, list, part, sheet, steadyPart, toast, words } from "./dom.js";
import { ask, move, outlook, reconnect } from "./link.js";
import { heading, languageChoice, tableParts, tabs } from "./table.js";

function turnTo(table) {
  if (outlook.get("table") === String(table)) return;
  outlook.set("table", table);
  outlook.delete("cards");
  history.replaceState(null, "", `#${table}`);
  reconnect();
}

function tableList([tables, here]) {
  const choice = ({ id, name, about, waits_for: waitsFor, needs_gm: needsGm }) =>
    button(
      "place",
      [h("b", name), needsGm && h("span.flag", words.needsGm), h("span.muted", about), h("span", waitsFor)],
      () => turnTo(id),
      { "aria-current": String(id === here) },
    );
  return tables.length > 1 && h("nav.places", { "aria-label": words.allTables }, tables.map(choice));
}

function hiddenCards([hand, hasHidden, isShown]) {
  if (!hasHidden) return null;
  const toggle = () => {
    if (isShown) outlook.delete("cards");
    else outlook.set("cards", "");
    reconnect();
  };
  const own = hand.map((row) => h("p.row", row.label, cards(row.cards.map((each) => each.face))));
  return [own, button("quiet", isShown ? words.hideCards : words.showCards, toggle)];
}

function pleaList([pleas, danger], run) {
  const answer = ({ knock, lines }, yes) => (knock ? ask("admit", { knock, yes }) : run(lines[yes ? 0 : 1]));
  const plea = (each) =>
    h(
      ".plea",
      { role: "alert" },
      h("p", each.text),
      button("main", words.yes, () => answer(each, true)),
      button("plain", words.no, () => answer(each, false)),
    );
  return [danger && h("p.refusal", { role: "alert" }, danger), pleas.map(plea)];
}

function debts([wishes, transfers, unawarded]) {
  const lists = [list(words.wishes, wishes), list(words.transfers, transfers), list(words.unawarded, unawarded)];
  return lists.some(Boolean) ? lists : h("p.muted", words.nothing);
}

function links([people, runsItself], run) {
  const show = async (title, of, revoked) => {
    const code = await ask("code", undefined, { of });
    if (!code.ok) return toast(code.error);
    const revoke = () => askFirst(words.revokeAsk, words.revoke, () => run(`phones revoke ${revoked}`));
    return sheet(
      title,
      qrCode(code, title),
      h("p.address", code.link),
      revoked && button("quiet", words.revoke, revoke),
    );
  };
  const person = ({ id, name, typed, is_online: isOnline }) =>
    button("plain", [h("bdi", name), isOnline && h("small", `✓ ${words.online}`)], () => show(name, id, typed));
  const onchange = () => run(runsItself ? "phones deal off" : "phones deal");
  return [
    button("main", words.tableCode, () => show(words.tableCode, "table", "table")),
    h("label.switch", h("input", { type: "checkbox", checked: runsItself, onchange }), words.dealsItself),
    h(".names", people.map(person)),
    button("quiet", words.gmCode, () => show(words.gmCode, "", "")),
  ];
}

export function gmPage(first) {
  let seen;
  const send = async (line) => {
    const reply = await move(line, seen);
    if (reply.ok) turnTo(reply.here);
    return reply;
  };
  const line = commandLine(send);
  const top = heading();
  const atTable = [
    part("div", (page) => [page.tables, page.here], tableList),
    part(
      "p.cue",
      (page) => page.waits_for,
      (text) => text,
    ),
    ...tableParts(),
  ];
  atTable.splice(
    -1,
    0,
    part(".peek", (page) => [page.hand, page.has_hidden_cards, outlook.has("cards")], hiddenCards),
  );
  const pleas = steadyPart(
    ".pleas",
    (page) => [page.pleas, page.danger],
    (data) => pleaList(data, line.run),
  );
  const owed = part(".pane", (page) => [page.debts, page.transfers, page.unawarded], debts);
  const codes = part(
    ".stack",
    (page) => [page.people, page.runs_itself],
    (data) => links(data, line.run),
  );
  const { bar, panes, showFirst } = tabs([
    { title: words.table, element: h(".pane", ...atTable.map((each) => each.element)) },
    testTab(line.run, () => showFirst()),
    { title: words.debts, element: owed.element },
    { title: words.links, element: h(".pane", codes.element, languageChoice()) },
  ]);
  const follow = (page) => {
    ({ seen } = page);
    if (!page.tables.some((each) => String(each.id) === outlook.get("table"))) turnTo(page.here);
  };
  outlook.set("table", outlook.get("table") ?? first.here);
  return {
    elements: [top.element, bar, pleas.element, h("main", panes), h("footer.dock", line.element)],
    parts: [{ update: follow }, top, ...atTable, pleas, owed, codes, line],
  };
}
