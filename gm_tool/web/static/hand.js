// A player's own cards and moves, at the foot of the page where the thumb is.

import { card, FACE_DOWN } from "./cards.js";
import { askFirst, button, closeSheet, fill, h, recall, remember, settle, toast, words } from "./dom.js";
import { move } from "./link.js";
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
    return async (line) => {
      const reply = await move(line, seen);
      if (reply.ok || reply.code === "stale") closeSheet();
      if (!reply.ok) toast(reply.error);
    };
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
    if (row.base === undefined) {
      const hint = row.cards.some((each) => each.code) && words.pickHint;
      return [row.text, hint].filter(Boolean).join(" · ");
    }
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
      const label = h(page.hand.length > 1 ? "span.muted" : "span.unseen", row.label);
      const faces = h(`.cards.${number === 0 ? "large" : "medium"}`, row.cards.map(ownCard));
      return h(`.own.${number === 0 ? "" : "aside"}`, h(".caption", label, row.note, number === 0 && lid), faces);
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
    const look = each.is_minor ? "quiet" : "main";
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

  function drawMoves() {
    // A test comes before the hand that it interrupts.
    const inTest = page.moves.filter((each) => each.is_for_test);
    const offered = inTest.length > 0 ? inTest : page.moves;
    const sleeve = inTest.some((each) => each.kind === "pick") && sleeveChoice(page.sleeves);
    const stake = inTest.length === 0 && page.stakes;
    redraws = [];
    const major = offered.filter((each) => !each.is_minor).map((each) => control(each, sleeve));
    const minor = offered.filter((each) => each.is_minor).map((each) => control(each, sleeve));
    if (stake) minor.push(button("quiet", words.stake, () => askStake(stake, (line) => sender()(line))));
    fill(
      moves,
      sleeve?.element,
      major.length > 0 && h(".buttons", major),
      minor.length > 0 && h(".buttons.minor", minor),
    );
    refresh();
  }

  function update(next) {
    const [nextCards, nextMoves] = [next.hand, [next.moves, next.stakes]].map((each) => JSON.stringify(each));
    page = { ...next, hand: nextCards === shownCards ? page.hand : next.hand };
    if (nextCards !== shownCards) {
      picked.clear();
      for (const [place, each] of page.hand.flatMap((row) => row.cards).entries()) each.place = place;
      drawCards();
    }
    if (nextMoves !== shownMoves) {
      closeSheet();
      drawMoves();
      settle(moves);
    }
    [shownCards, shownMoves] = [nextCards, nextMoves];
    refresh();
  }

  return { element: h(".hand", held, moves), update };
}
