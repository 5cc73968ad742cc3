// The table, as every page shows it, and the frame around it.

import { cards, report, rows } from "./cards.js";
import { button, h, languages, part, unseen, words } from "./dom.js";

const MOST_IN_FULL = 3;
const READING_MS = 30000;

const labelled = (label, faces, size) => faces.length > 0 && h("figure", cards(faces, size), h("figcaption", label));

function felt(table) {
  const { pots, things, dice, board, pile } = table ?? {};
  if (!table || [pots, things, dice, board, pile].every((each) => each.length === 0)) return null;
  return h(
    ".felt",
    pots.map(([name, amount]) => h("figure.pot", h("b", amount), h("figcaption", name))),
    labelled(words.dice, dice, "dice"),
    labelled(words.pile, pile, "medium"),
    labelled(words.board, board, "medium"),
    things.length > 0 && h("p.things", `+ ${things.join(", ")}`),
  );
}

function personRow(each, ...details) {
  const kinds = [each.has_turn && "turn", each.is_out && "out", each.is_me && "me"].filter(Boolean);
  const dealer = h("span.dealer", { role: "img", "aria-label": words.dealer }, words.dealerMark);
  return h(
    `li.seat.${kinds.join(".")}`,
    h(
      "span.name",
      each.has_turn && [h("span.arrow", { "aria-hidden": "true" }), unseen(words.toAct)],
      h("bdi", each.name),
      each.is_me && h("small", words.you),
      each.is_dealer && dealer,
    ),
    details,
  );
}

const seat = (each) =>
  personRow(
    each,
    cards(each.cards),
    each.status && h("span.status", each.status),
    each.bet > 0 && h("span.bet", unseen(words.bet), each.bet),
    each.chips !== null && h("span.chips", unseen(words.chips), each.chips),
  );

const seatList = (seats) => seats.length > 0 && h("ul", { "aria-label": words.players }, seats.map(seat));

const fighter = (each) =>
  personRow(each, each.troubles && h("span.status", each.troubles), each.counters && h("span.counters", each.counters));

const fight = (scene) => scene && [h("h2", scene.title), h("ol", scene.order.map(fighter))];

const openTest = (test) =>
  test &&
  h(
    ".verdict",
    h("h2", words.openTest),
    test.terms.map((term, place) => h(place === 0 ? "p" : "p.muted", term)),
    rows(test.rows),
  );

/** A big group's test has the first pair in full, which is the viewer's own if they have one, and a row for the rest. */
function verdictNow({ reports }) {
  const [first, ...others] = reports;
  if (reports.length <= MOST_IN_FULL) return h(".verdict", reports.map(report));
  const brief = ({ banner, headline, rows: [own, other] }) => ({
    label: banner,
    cards: own?.cards ?? [],
    text: [other?.label, headline].filter(Boolean).join(" · "),
  });
  return h(".verdict", report(first), rows(others.map(brief)));
}

/** Play has gone on, so it is kept short. */
function verdictBefore({ id, reports }, onRead) {
  const [first] = reports;
  const summary = h("summary", !first.headline.includes(first.banner) && h("b", `${first.banner}. `), first.headline);
  return h(
    ".verdict.past",
    h("details", summary, [{ ...first, banner: "", headline: "" }, ...reports.slice(1)].map(report)),
    onRead && button("plain", words.ok, () => onRead(id)),
  );
}

/** One that play has moved on from stays for as long as it `isUnread`. */
export function verdictPart(isUnread, onRead) {
  const shown = (page) =>
    page.verdicts
      .map((each) => ({ ...each, is_past: each.is_past || Boolean(page.test) }))
      .filter((each) => !each.is_past || isUnread(each.id));
  return part("section.outcome", shown, (listed) =>
    listed.map((each) => (each.is_past ? verdictBefore(each, onRead) : verdictNow(each))),
  );
}

/** For a page that nobody taps to say that they have read it. `onExpiry` is called after it has changed by itself. */
export function timedVerdictPart(onExpiry) {
  const fresh = new Set();
  const known = new Set();
  const made = verdictPart((id) => fresh.has(id));
  let page;
  const expire = (id) => {
    fresh.delete(id);
    made.update(page);
    onExpiry?.();
  };
  const update = (next) => {
    page = next;
    for (const { id } of page.verdicts.filter((each) => !each.is_past && !known.has(each.id))) {
      known.add(id);
      fresh.add(id);
      setTimeout(expire, READING_MS, id);
    }
    made.update(page);
  };
  return { element: made.element, update };
}

const latest = (lines) =>
  h(
    "ol",
    { "aria-label": words.latest },
    lines.map((line) => h("li", line)),
  );

export const tableParts = () => ({
  testing: part("section.testing", (page) => page.test, openTest),
  middle: part("section.middle", (page) => page.table, felt),
  scene: part("section.scene", (page) => page.scene, fight),
  seats: part("section.seats", (page) => page.seats, seatList),
  progress: part("section.progress", (page) => page.progress, rows),
  latest: part("section.latest", (page) => page.lines, latest),
});

export const cuePart = () =>
  part(
    "p.cue",
    (page) => page.waits_for,
    (text) => text,
  );

export const elementsOf = (parts) => parts.map((each) => each.element);

export const heading = () =>
  part(
    "header.top",
    (page) => [page.name, page.chips, page.heading],
    ([name, chips, { title, stage }]) => {
      document.title = name || title || "gm-tool";
      return [
        h("h1", h("bdi", name || title)),
        chips && h("b.own-chips", chips),
        h("p.muted", [stage, name && title].filter(Boolean).join(" · ")),
      ];
    },
  );

/** Each page is `{title, element, opened}`. */
export function tabs(pages, onShow) {
  const show = (chosen) => {
    for (const each of pages) {
      each.element.hidden = each !== chosen;
      each.button.setAttribute("aria-current", String(each === chosen));
    }
    document.querySelector("main")?.scrollTo(0, 0);
    onShow?.(chosen);
    chosen.opened?.();
  };
  for (const each of pages) each.button = button("tab", each.title, () => show(each));
  show(pages[0]);
  const bar = h(
    "nav.tabs",
    pages.map((each) => each.button),
  );
  return { bar, show, panes: elementsOf(pages) };
}

export const languageChoice = () =>
  h(
    "nav.languages",
    { "aria-label": words.language },
    Object.entries(languages).map(([code, name]) =>
      h(
        "a",
        {
          href: `?lang=${code}`,
          lang: code,
          "aria-current": String(code === document.documentElement.lang),
          // The GM's table is in the address, and may have changed since the link was drawn.
          onclick: ({ target }) => {
            target.hash = location.hash;
          },
        },
        name,
      ),
    ),
  );
