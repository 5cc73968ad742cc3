// The table, as every page shows it, and the frame around it.

import { cards, report, rows } from "./cards.js";
import { button, h, languages, part, unseen, words } from "./dom.js";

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

function seat(each) {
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
    cards(each.cards),
    each.status && h("span.status", each.status),
    each.bet > 0 && h("span.bet", unseen(words.bet), each.bet),
    each.chips !== null && h("span.chips", unseen(words.chips), each.chips),
  );
}

const verdict = (reports) =>
  reports.length > 0 &&
  h(
    ".verdict",
    reports.map((each, place) => report(each, place === 0 || each.rows.length > 0)),
  );

const openTest = (listed) => listed.length > 0 && h(".verdict", h("h2", words.openTest), rows(listed));

const latest = (lines) =>
  h(
    "ol",
    { "aria-label": words.latest },
    lines.map((line) => h("li", line)),
  );

export const tableParts = () => [
  part("section.middle", (page) => page.table, felt),
  part("section.testing", (page) => page.test, openTest),
  part("section.outcome", (page) => page.verdict, verdict),
  part(
    "section.seats",
    (page) => page.seats,
    (seats) => h("ul", { "aria-label": words.players }, seats.map(seat)),
  ),
  part("section.progress", (page) => page.progress, rows),
  part("section.latest", (page) => page.lines, latest),
];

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
export function tabs(pages) {
  const show = (chosen) => {
    for (const each of pages) {
      each.element.hidden = each !== chosen;
      each.button.setAttribute("aria-current", String(each === chosen));
    }
    chosen.opened?.();
  };
  for (const each of pages) each.button = button("tab", each.title, () => show(each));
  show(pages[0]);
  const bar = h(
    "nav.tabs",
    pages.map((each) => each.button),
  );
  return { bar, showFirst: () => show(pages[0]), panes: pages.map((each) => each.element) };
}

export const languageChoice = () =>
  h(
    "nav.languages",
    { "aria-label": words.language },
    Object.entries(languages).map(([code, name]) =>
      h(
        "a",
        { href: `?lang=${code}`, lang: code, "aria-current": String(code === document.documentElement.lang) },
        name,
      ),
    ),
  );
