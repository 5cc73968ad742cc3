// The GM's page. Each browser is a desk of its own, so several GMs can share the link.

import { debtsTab, peopleTab } from "./books.js";
import { cards, qrCode } from "./cards.js";
import { commandLine } from "./console.js";
import { openDesk } from "./desk.js";
import { askFirst, button, closeSheet, h, part, sheet, steadyPart, toast, words } from "./dom.js";
import { ask, outlook, reconnect } from "./link.js";
import { cuePart, elementsOf, heading, languageChoice, tableParts, tabs, timedVerdictPart } from "./table.js";
import { testTab } from "./test-form.js";

function askTable({ tables, here }, desk) {
  const turnTo = (id) => {
    closeSheet();
    desk.turnTo(id);
  };
  const choice = ({ id, name, about, waits_for: waitsFor, needs_gm: needsGm }) =>
    button(
      "place",
      [h("b", name), needsGm && h("span.flag", words.needsGm), h("span.muted", about), h("span", waitsFor)],
      () => turnTo(id),
      { "aria-current": String(id === here) },
    );
  sheet(words.allTables, h(".places", tables.map(choice)));
  document.querySelector(".place[aria-current=true]").scrollIntoView({ block: "center" });
}

function tablesButton([hasSeveral, needy], onclick) {
  const flag = needy > 0 && h("span.flag", { title: words.needsGm }, needy);
  return hasSeveral && button("plain", [words.allTables, flag], onclick);
}

function hiddenCards([hand, hasHidden, isShown]) {
  if (!hasHidden) return null;
  const toggle = () => {
    if (isShown) outlook.delete("cards");
    else outlook.set("cards", "");
    reconnect();
  };
  const own = hand.map((row) => h("p.row", row.label, cards(row.cards)));
  return [own, button("quiet", isShown ? words.hideCards : words.showCards, toggle)];
}

/** The oldest is shown, and the rest are a tap away. */
function pleaList([pleas, danger], answer) {
  const plea = (each, more) =>
    h(
      ".plea",
      { role: "alert" },
      h("p", each.text),
      more,
      button("main", words.yes, () => answer(each, true)),
      button("plain", words.no, () => answer(each, false)),
    );
  const showAll = () =>
    sheet(
      words.waiting,
      pleas.map((each) => plea(each)),
    );
  const more = pleas.length > 1 && button("quiet", `+${pleas.length - 1}`, showAll);
  return [danger && h("p.refusal", { role: "alert" }, danger), pleas.length > 0 && plea(pleas[0], more)];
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
  let page = first;
  const desk = openDesk();
  const line = commandLine(desk, () => show(people));
  const dock = h("footer.dock", line.element);
  const answer = async ({ text, knock, lines }, yes) => {
    closeSheet();
    // The token is not drawn, and is the latest one for the words that the GM has read.
    const { previewed } = page.pleas.find((each) => each.text === text) ?? { previewed: "" };
    if (!knock) return yes ? line.run(lines[0], { previewed }) : line.run(lines[1]);
    const { ok, error } = await desk.admit(knock, yes);
    return toast(ok ? "" : error);
  };
  const top = heading();
  const places = part(
    ".other-tables",
    ({ tables, here }) => [tables.length > 1, tables.filter((each) => each.needs_gm && each.id !== here).length],
    (data) => tablesButton(data, () => askTable(page, desk)),
  );
  const { scene, latest, ...table } = tableParts();
  const peek = part(".peek", (now) => [now.hand, now.has_hidden_cards, outlook.has("cards")], hiddenCards);
  const atTable = [cuePart(), scene, timedVerdictPart(), ...Object.values(table), peek, latest];
  const pleas = steadyPart(
    ".pleas",
    (now) => [now.pleas.map(({ text, knock, lines }) => ({ text, knock, lines })), now.danger],
    (data) => pleaList(data, answer),
  );
  const codes = part(
    ".stack",
    (now) => [now.people, now.runs_itself],
    (data) => links(data, line.run),
  );
  const tableTab = { title: words.table, element: h(".pane", elementsOf(atTable)) };
  const [debts, people] = [debtsTab(line.run), peopleTab()];
  const signature = h("p.muted", `${words.yourDesk} ${desk.name}`);
  const linksTab = { title: words.links, element: h(".pane", codes.element, signature, languageChoice()) };
  const test = testTab(desk, line.run, () => show(tableTab));
  const { bar, panes, show } = tabs([tableTab, test, debts, people, linksTab], (chosen) => {
    line.element.classList.toggle("away", chosen !== tableTab);
    dock.hidden = chosen === test;
  });
  const follow = (next) => {
    page = next;
    if (page.tables.some((each) => String(each.id) === outlook.get("table"))) return;
    desk.turnTo(page.here);
    line.tell(words.tableClosed);
  };
  if (!outlook.has("table")) desk.turnTo(first.here);
  return {
    elements: [h(".masthead", top.element, places.element), bar, pleas.element, h("main", panes), dock],
    parts: [line, { update: follow }, top, places, ...atTable, pleas, debts, people, codes],
  };
}
