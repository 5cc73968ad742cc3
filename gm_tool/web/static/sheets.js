// The panels for moves that need more than a tap: an amount, real cards, a thing.

import { card, cards } from "./cards.js";
import { askFirst, button, fill, form, h, inQuotes, plainField, sheet, words } from "./dom.js";

const KEYS_IN_A_ROW = 8;

export const numberField = (value, more) =>
  h("input.number", { type: "number", inputmode: "numeric", value, "aria-label": words.amount, ...more });

export function askAmount({ label, line, least, most, marks, warning }, send) {
  const top = most ?? Number.POSITIVE_INFINITY;
  const field = numberField(least, { min: least, max: most, oninput: () => show() });
  const slider = most > least && h("input", { type: "range", min: least, max: most, "aria-label": words.amount });
  const isFit = () =>
    Number.isInteger(field.valueAsNumber) && field.valueAsNumber >= least && field.valueAsNumber <= top;
  const go = h("button.main");
  const submit = () => {
    const make = () => send(`${line} ${field.valueAsNumber}`);
    if (warning && field.valueAsNumber === most) askFirst(warning, go.textContent, make);
    else make();
  };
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
  const stepper = h(
    ".stepper",
    button("plain.repeats", "−", less, { "aria-label": words.less }),
    field,
    button("plain.repeats", "+", more, { "aria-label": words.more }),
  );
  const usual = marks.map((mark) => button("plain", String(mark), () => set(mark)));
  sheet(label, form("stack", submit, stepper, slider, h(".buttons", usual), go));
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

/** Each suit begins a row, and the cards that have no suit fill up the last. */
function keypadOf(keys, draw) {
  const bySuit = new Map();
  for (const key of keys) bySuit.set(key.face.suit, [...(bySuit.get(key.face.suit) ?? []), key]);
  const suits = [...bySuit].sort(([a], [b]) => Number(!a) - Number(!b));
  const longest = Math.max(...suits.map(([, listed]) => listed.length));
  const keypad = h(".keypad");
  keypad.style.setProperty("--columns", Math.ceil(longest / Math.ceil(longest / KEYS_IN_A_ROW)));
  for (const [suit, listed] of suits) {
    const drawn = listed.map(draw);
    drawn[0].classList.toggle("first", Boolean(suit));
    keypad.append(...drawn);
  }
  return keypad;
}

function askInWords({ label, hand_names: handNames = [] }, send) {
  const field = plainField({ "aria-label": words.cards, placeholder: words.cardsTyped, enterkeyhint: "send" });
  const submit = () => field.value.trim() && send(field.value);
  const names = handNames.map(([typed, name]) => button("plain", name, () => send(typed)));
  sheet(label, names.length > 0 && h(".choices", names), form("line", submit, field, h("button.main", label)));
}

export function askCards(control, sleeves, send) {
  const { label, line, keypad, hint, if_none: ifNone } = control;
  const sleeve = sleeves && sleeveChoice(sleeves);
  const make = (start) => send(start + (sleeve ? sleeve.words() : ""));
  const say = (text) => make(`${line} ${text}`);
  const tray = h(".chosen", { role: "status" });
  const go = button("main", label, () => say(chosen.map((key) => key.code).join(" ")));
  const buttons = new Map();
  let chosen = [];
  const show = (now) => {
    chosen = now;
    go.disabled = chosen.length === 0;
    fill(tray, cards(chosen.map((key) => key.face)) || h("span.muted", hint));
    for (const [key, element] of buttons) element.setAttribute("aria-pressed", String(chosen.includes(key)));
  };
  // A second tap takes the card back, unless the deck has another like it.
  const tap = (key) => {
    const others = chosen.filter((each) => each !== key);
    show(chosen.length - others.length < key.copies ? [...chosen, key] : others);
  };
  const keys = keypadOf(keypad, (key) => {
    buttons.set(key, card(key.face, "button", { type: "button", onclick: () => tap(key) }));
    return buttons.get(key);
  });
  const erase = button("plain", "⌫", () => show(chosen.slice(0, -1)), { "aria-label": words.erase });
  show([]);
  sheet(
    label,
    h(".line", tray, erase),
    keys,
    sleeve?.element,
    h(
      ".buttons",
      button("quiet", words.inWords, () => askInWords(control, say)),
      ifNone && button("quiet", words.none, () => make(ifNone)),
      go,
    ),
  );
}

export function askText(title, hint, send) {
  const field = h("input", { maxlength: 200, "aria-label": title, enterkeyhint: "send" });
  const submit = () => (field.value.trim() ? send(inQuotes(field.value)) : field.focus());
  sheet(title, h("p.muted", hint), form("stack.lasting", submit, field, h("button.main", title)));
  field.focus();
}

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
    const submit = () => {
      if (isWritten() && !text.value.trim()) return text.focus();
      const thing = isWritten() ? choice.value + inQuotes(text.value) : choice.value;
      return send(`${line} ${thing}${worth ? ` ${joint} ${worth.value}` : ""}`);
    };
    return form("line", submit, h("button.plain.wide", label), worth);
  };
  sheet(words.stake, h("p.muted", words.stakeHint), choice, text, ways.map(offer));
}
