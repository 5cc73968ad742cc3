// Debts and people: what is owed and what may be done about it, booking a result, and the GM's roster.

import { button, fill, form, h, inQuotes, list, plainField, sheet, words } from "./dom.js";
import { ask } from "./link.js";
import { askText, numberField } from "./sheets.js";

const NAMES_OFFERED = 12;

const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ł", "l");
const matches = (field, ...texts) => folded(texts.flat().join(" ")).includes(folded(field.value.trim()));
const searchField = (oninput) =>
  plainField({ type: "search", "aria-label": words.search, placeholder: words.search, oninput });

/** A creditor's own phone cannot hand over chips or things, and its claim waits for the GM. */
export function askAboutDebt(debt, send, isGm) {
  const { pair, stake } = debt;
  const claim = () =>
    askText(words.claim, isGm ? debt.sentence : words.stakeHint, (text) => send(`claim ${pair} ${text}`));
  const choices = [
    (isGm || debt.is_wish) &&
      button("main", debt.is_wish ? words.granted : words.paid, () => send(`settle ${pair} ${stake}`)),
    debt.may_claim && button("plain", `${words.claim}…`, claim),
    button("plain", words.forgive, () => send(`forgive ${pair} ${stake}`)),
  ];
  sheet(debt.sentence, debt.is_one_of_many && h("p.muted", words.oneWish), h(".stack.lasting", choices));
}

/** Those at the table in view come first, and a search finds the rest. */
function askWho(title, people, then) {
  const names = h(".names");
  const nearestFirst = [...people].sort((a, b) => b.is_here - a.is_here);
  const draw = () => {
    const found = nearestFirst.filter((each) => matches(search, each.name)).slice(0, NAMES_OFFERED);
    fill(
      names,
      found.map((each) => button("plain", h("bdi", each.name), () => then(each))),
    );
  };
  const search = searchField(draw);
  draw();
  sheet(title, people.length > NAMES_OFFERED && search, names);
}

function askWhatWasLost(loser, winner, wishes, send) {
  const book = (stake) => send(`lost ${loser.typed} to ${winner.typed} ${stake}`);
  const choices = (listed) => listed.map(([label, stake]) => button("plain", label, () => book(stake)));
  const amount = numberField("", { min: 1, placeholder: "0" });
  const text = h("input", { maxlength: 200, "aria-label": words.wishOrThing, placeholder: words.wishOrThing });
  const bookText = (start) => (text.value.trim() ? book(start + inQuotes(text.value)) : text.focus());
  const bookChips = () => (amount.value ? book(`${amount.value} chips`) : amount.focus());
  sheet(
    `${loser.name} → ${winner.name}`,
    h(".buttons", choices(wishes)),
    form("line", bookChips, amount, h("button.plain.wide", words.chips)),
    loser.items.length > 0 && h(".buttons", choices(loser.items)),
    text,
    h(
      ".buttons",
      button("plain", words.asWish, () => bookText("wish ")),
      button("plain", words.asThing, () => bookText("")),
    ),
  );
}

function askResult({ people, wishes }, send) {
  const heroes = people.filter((each) => !each.is_extra);
  askWho(words.whoLost, heroes, (loser) => {
    const others = heroes.filter((each) => each !== loser);
    askWho(`${loser.name} → ${words.whoWon}`, others, (winner) => askWhatWasLost(loser, winner, wishes, send));
  });
}

function debtList({ debts, transfers, unawarded }, search, send) {
  const found = debts.filter((debt) => matches(search, debt.debtor, debt.creditor, debt.owed));
  const debtors = [...new Set(found.map((debt) => debt.debtor))].sort((a, b) => a.localeCompare(b));
  const row = (debt) =>
    button("debt", [h("bdi", `→ ${debt.creditor}`), h("span", debt.owed)], () => askAboutDebt(debt, send, true));
  const among = (lines) => lines.filter((line) => matches(search, line));
  return [
    ...debtors.map((name) => list(name, found.filter((debt) => debt.debtor === name).map(row))),
    list(words.transfers, among(transfers)),
    list(words.unawarded, among(unawarded)),
  ];
}

const personList = ({ people }, search) =>
  people
    .filter((each) => matches(search, each.name, each.about, each.facts))
    .map((each) =>
      h(
        ".person",
        h("p", h("b", h("bdi", each.name)), " ", h("small", each.about)),
        each.facts.map((fact) => h("p.muted", fact)),
      ),
    );

/** The whole cast is long, so it is asked for only while the tab is open. */
function booksTab(title, draw, controls) {
  const found = h(".stack");
  let books;
  let step;
  const show = () => {
    const drawn = books ? draw(books, search).filter(Boolean) : [];
    fill(found, drawn.length > 0 ? drawn : h("p.muted", words.nothing));
  };
  const search = searchField(show);
  const element = h(
    ".pane",
    controls?.(() => books),
    search,
    found,
  );
  const opened = async () => {
    const wanted = step;
    const answer = await ask("books");
    if (wanted !== step || JSON.stringify(answer) === JSON.stringify(books)) return;
    books = answer.ok ? answer : undefined;
    if (answer.ok) show();
    else fill(found, h("p.refusal", answer.error));
  };
  const update = (page) => {
    const now = `${page.step} ${page.here}`;
    if (now === step) return;
    step = now;
    if (!element.hidden) opened();
  };
  return { title, element, opened, update };
}

export const debtsTab = (send) =>
  booksTab(
    words.debts,
    (books, search) => debtList(books, search, send),
    (books) => button("main", words.bookResult, () => books() && askResult(books(), send)),
  );

export const peopleTab = () => booksTab(words.people, personList);
