// A player's own cards and moves, at the foot of the page where the thumb is.

import { card, FACE_DOWN } from "./cards.js";
import { askFirst, button, closeSheet, fill, h, recall, remember, settle, sheet, words } from "./dom.js";
import { playerMove } from "./link.js";
import { askAmount, askCards, askStake, sleeveChoice } from "./sheets.js";

const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));

export function ownHand() {
  const held = h(".held");
  const moves = h(".moves");
  const picked = new Set();
  let page;
  let isCovered = Boolean(recall("covered"));
  let shownCards;
  let shownMoves;
  let redraws = [];

  const chosen = () => page.hand.flatMap((row) => row.cards).filter((each) => each.code && picked.has(each.place));
  const refresh = () => {
    for (const redraw of redraws) redraw();
  };

  /** The move answers the choice that was on the page when the player began it. */
  const sender = () => {
    const { seen } = page;
    return (line) => playerMove(line, seen);
  };

  function cover(now) {
    isCovered = now;
    remember("covered", now);
    picked.clear();
    refresh();
    drawCards();
    held.querySelector(".cover")?.focus();
  }

  function toggle(place) {
    const most = Math.max(...page.moves.filter((each) => each.kind === "pick").map((each) => each.most));
    if (!picked.delete(place)) {
      if (most === 1) picked.clear();
      picked.add(place);
    }
    for (const each of held.querySelectorAll("[data-place]")) {
      each.setAttribute("aria-pressed", String(picked.has(Number(each.dataset.place))));
    }
    for (const row of page.hand) row.note.textContent = noteOf(row);
    refresh();
  }

  function noteOf(row) {
    if (isCovered) return row === page.hand[0] ? words.uncover : "";
    if (row.base === undefined) return row.text ?? "";
    const total = chosen().reduce((sum, each) => sum + each.value, row.base);
    const target = row.target === undefined ? "" : ` · ${words.target} ${signed(row.target)}`;
    return `${words.total} ${signed(total)}${target}`;
  }

  function ownCard({ face, code, place }) {
    if (isCovered) return card(FACE_DOWN, "span", { role: "img", onclick: () => cover(false) });
    if (!code) return card(face);
    const pressed = String(picked.has(place));
    return card(face, "button", {
      type: "button",
      "data-place": place,
      "aria-pressed": pressed,
      onclick: () => toggle(place),
    });
  }

  function drawCards() {
    const lid = button("quiet.cover", "", () => cover(!isCovered), {
      "aria-label": words.cover,
      "aria-pressed": String(isCovered),
    });
    const drawn = page.hand.map((row, number) => {
      row.note = h(`span.note.${row.base === undefined ? "" : "total"}`, { role: "status" }, noteOf(row));
      // Cards for tests are always named, and stay small until a test calls for them, so as not to pass for a hand.
      const isChief = number === 0 && (!row.is_for_test || row.cards.some((each) => each.code));
      const label = h(page.hand.length > 1 || row.is_for_test ? "span.muted" : "span.unseen", row.label);
      const faces = h(`.cards.${isChief ? "large" : "medium"}`, row.cards.map(ownCard));
      return h(`.own.${isChief ? "" : "aside"}`, h(".caption", label, row.note, number === 0 && lid), faces);
    });
    fill(held, drawn);
  }

  function pickButton({ label, line, least = 0, most, if_none: ifNone }, sleeve) {
    const element = button("main", label, () => {
      const codes = chosen().map((each) => each.code);
      sender()((codes.length > 0 ? `${line} ${codes.join(" ")}` : ifNone) + (sleeve ? sleeve.words() : ""));
    });
    redraws.push(() => {
      const count = chosen().length;
      element.disabled = count < least || count > most;
      element.textContent = most > 1 ? `${label} · ${count}` : label;
    });
    return element;
  }

  function countRow({ label, line, least = 0, most }) {
    const counts = Array.from({ length: most - least + 1 }, (_, step) => least + step);
    const choice = (count) => button("plain", String(count), () => sender()(`${line} ${count}`));
    return h("fieldset.counts", h("legend", label), h(".buttons", counts.map(choice)));
  }

  function control(each, sleeve) {
    const { kind, label, line, warning } = each;
    const look = each.is_minor ? "quiet" : page.is_my_turn && !each.skips && !each.is_second ? "main" : "plain";
    if (kind === "pick") return pickButton(each, each.is_for_test && sleeve);
    if (kind === "count") return countRow(each);
    if (kind === "amount") return button("plain", `${label}…`, () => askAmount(each, sender()));
    if (kind === "name")
      return button(look, `${label}…`, () => askCards(each, each.is_for_test && page.sleeves, sender()));
    return button(look, label, () => {
      const send = sender();
      if (warning) askFirst(warning, label, () => send(line));
      else send(line + (each.is_for_test && sleeve ? sleeve.words() : ""));
    });
  }

  function askToSkip(later) {
    const choices = later.map((each) => control(each));
    sheet(words.skipAhead, h("p", words.skipHint), h(".buttons", choices));
  }

  function drawMoves() {
    const offered = page.moves.filter((each) => !each.skips);
    const later = page.moves.filter((each) => each.skips);
    const sleeve = offered.some((each) => each.is_for_test && each.kind === "pick") && sleeveChoice(page.sleeves);
    redraws = [];
    const major = offered.filter((each) => !each.is_minor).map((each) => control(each, sleeve));
    const minor = offered.filter((each) => each.is_minor).map((each) => control(each, sleeve));
    if (later.length > 0) minor.push(button("quiet", words.skipAhead, () => askToSkip(later)));
    if (page.stakes) minor.push(button("quiet", words.stake, () => askStake(page.stakes, (line) => sender()(line))));
    fill(
      moves,
      sleeve?.element,
      major.length > 0 && h(".buttons", major),
      minor.length > 0 && h(".buttons.minor", minor),
    );
    refresh();
  }

  function update(next) {
    const [nextCards, nextMoves] = [next.hand, [next.moves, next.stakes, next.is_my_turn]].map((each) =>
      JSON.stringify(each),
    );
    page = { ...next, hand: nextCards === shownCards ? page.hand : next.hand };
    if (nextCards !== shownCards) {
      picked.clear();
      for (const [place, each] of page.hand.flatMap((row) => row.cards).entries()) each.place = place;
      drawCards();
    }
    if (nextMoves !== shownMoves) {
      // A panel of the other tabs, such as a debt's, does not rest on these moves.
      if (!document.querySelector("dialog .lasting")) closeSheet();
      drawMoves();
      settle(moves);
    }
    [shownCards, shownMoves] = [nextCards, nextMoves];
    refresh();
  }

  return { element: h(".hand", held, moves), update };
}
