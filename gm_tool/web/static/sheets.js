// The panels for moves that need more than a tap: an amount, real cards, a thing.

import { card, nameOf } from "./cards.js";
import { askFirst, button, h, sheet, words } from "./dom.js";

const numberField = (value, more) =>
  h("input.number", { type: "number", inputmode: "numeric", value, "aria-label": words.amount, ...more });

export function askAmount({ label, line, least, most, marks, warning }, send) {
  const top = most ?? Number.POSITIVE_INFINITY;
  const field = numberField(least, { min: least, max: most, oninput: () => show() });
  const slider = most > least && h("input", { type: "range", min: least, max: most, "aria-label": words.amount });
  const isFit = () =>
    Number.isInteger(field.valueAsNumber) && field.valueAsNumber >= least && field.valueAsNumber <= top;
  const go = button("main", "", () => {
    const make = () => send(`${line} ${field.valueAsNumber}`);
    if (warning && field.valueAsNumber === most) askFirst(warning, go.textContent, make);
    else make();
  });
  const show = () => {
    go.textContent = `${label} ${field.value}`;
    go.disabled = !isFit();
    if (slider) slider.value = field.value;
  };
  const set = (amount) => {
    field.value = Math.max(least, Math.min(top, amount || least));
    show();
  };
  // To the next round figure, where the stakes are high enough to have them.
  const step = top >= 50 && most ? 5 : 1;
  const less = () => set(Math.ceil(field.valueAsNumber / step - 1) * step);
  const more = () => set(Math.floor(field.valueAsNumber / step + 1) * step);
  if (slider) slider.addEventListener("input", () => set(slider.valueAsNumber));
  show();
  sheet(
    label,
    h(
      ".stepper",
      button("plain", "−", less, { "aria-label": words.less }),
      field,
      button("plain", "+", more, { "aria-label": words.more }),
    ),
    slider,
    h(
      ".buttons",
      marks.map((mark) => button("plain", String(mark), () => set(mark))),
    ),
    go,
  );
}

/** A choice of an ace up the sleeve. `words()` gives what it adds to the line. */
export function sleeveChoice(sleeves) {
  const points = numberField(1, { min: 1, hidden: true, "aria-label": words.points });
  const onchange = () => {
    points.hidden = choice.value !== "+";
  };
  const options = [[words.noSleeve, ""], ...sleeves, [words.points, "+"]];
  const choice = h(
    "select",
    { "aria-label": words.sleeve, onchange },
    options.map(([label, value]) => h("option", { value }, label)),
  );
  const typed = () => choice.value && ` sleeve ${choice.value === "+" ? `+${points.value}` : choice.value}`;
  return { element: h(".sleeve", choice, points), words: typed };
}

export function askCards({ label, line, keypad, hint, if_none: ifNone }, sleeves, send) {
  const field = h("input", {
    "aria-label": words.cards,
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  const sleeve = sleeves && sleeveChoice(sleeves);
  const make = (start) => send(start + (sleeve ? sleeve.words() : ""));
  const add = (code) => {
    field.value = `${field.value.trim()} ${code}`.trim();
  };
  const erase = () => {
    field.value = field.value.trim().replace(/\s*\S+$/, "");
  };
  const bySuit = new Map();
  for (const [code, face] of keypad) {
    const key = card(face, "button", { type: "button", onclick: () => add(code), "aria-label": nameOf(face) });
    bySuit.set(face.suit, [...(bySuit.get(face.suit) ?? []), key]);
  }
  sheet(
    label,
    h("p.muted", hint),
    h(
      ".keypad",
      [...bySuit.values()].map((keys) => h(".cards", keys)),
    ),
    h(".line", field, button("plain", "⌫", erase, { "aria-label": words.erase })),
    sleeve?.element,
    h(
      ".buttons",
      ifNone && button("plain", words.none, () => make(ifNone)),
      button("main", label, () => field.value.trim() && make(`${line} ${field.value}`)),
    ),
  );
}

const inQuotes = (text) => `"${text.replace(/["“”«»„]/g, "'").trim()}"`;

export function askStake({ things, ways }, send) {
  const text = h("input", { maxlength: 200, "aria-label": words.stake });
  const options = [...things, [words.wish, "wish "], [words.thing, ""]];
  const isWritten = () => !things.some(([, typed]) => typed === choice.value);
  const onchange = () => {
    text.hidden = !isWritten();
  };
  const choice = h(
    "select",
    { "aria-label": words.items, onchange },
    options.map(([label, value]) => h("option", { value }, label)),
  );
  onchange();
  const offer = ({ label, line, joint, least }) => {
    const worth = joint && numberField(least, { min: least });
    const onclick = () => {
      if (isWritten() && !text.value.trim()) return text.focus();
      const thing = isWritten() ? choice.value + inQuotes(text.value) : choice.value;
      return send(`${line} ${thing}${worth ? ` ${joint} ${worth.value}` : ""}`);
    };
    return h(".line", button("plain.wide", label, onclick), worth);
  };
  sheet(words.stake, h("p.muted", words.stakeHint), choice, text, ways.map(offer));
}
