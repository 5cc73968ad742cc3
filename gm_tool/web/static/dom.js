// Building the page. Text only ever goes in as text, so no name can become markup.

const given = JSON.parse(document.getElementById("words").textContent);
export const words = given.words;
export const cardNames = given.cards;
export const languages = given.languages;

/** Longer than the gap in a double tap. */
const SETTLE_MS = 400;

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("p.note", {title: "…"}, children…)`. Children that are false or empty are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const hasAttributes = rest[0]?.constructor === Object;
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(hasAttributes ? rest.shift() : {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined && value !== null) element.setAttribute(name, value);
  }
  element.append(...present(rest));
  return element;
}

export function fill(element, ...children) {
  element.textContent = "";
  element.append(...present(children));
}

export const button = (kind, label, onclick, more = {}) =>
  h(`button.${kind}`, { type: "button", onclick, ...more }, label);

/** Words for a screen reader alone. */
export const unseen = (text) => h("span.unseen", ` ${text} `);

/** A part that is drawn anew only when its own data changes, so that focus and typing elsewhere are left alone. */
export function part(selector, select, draw) {
  const element = h(selector);
  let shown;
  const update = (page) => {
    const data = select(page);
    const now = JSON.stringify(data);
    if (now === shown) return;
    shown = now;
    fill(element, draw(data));
  };
  return { element, update };
}

/** A part with buttons, which takes no taps just after it has changed. */
export function steadyPart(selector, select, draw) {
  const made = part(selector, select, (data) => {
    settle(made.element);
    return draw(data);
  });
  return made;
}

/** A field whose text the phone must leave as it is typed. */
export const plainField = (more) =>
  h("input", { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false", ...more });

/** Enter in one of its fields does what its submit button does. */
export function form(kind, act, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    act();
  };
  return h(`form.${kind}`, { onsubmit, novalidate: true }, children);
}

export const inQuotes = (text) => `"${text.replace(/["“”«»„]/g, "'").trim()}"`;

export const pause = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

export const list = (title, lines) =>
  lines.length > 0 &&
  h(
    "section.list",
    h("h2", title),
    h(
      "ul",
      lines.map((line) => h("li", line)),
    ),
  );

let toastTimer;
export function toast(text) {
  const element = document.querySelector("dialog[open] .refusal") ?? document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => fill(element), 7000);
}

export function announce(text) {
  const element = document.getElementById("spoken");
  if (element.textContent !== text) element.textContent = text;
}

export function closeSheet() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  dialog?.remove();
}

/** A panel that slides over the page. A tap beside it closes it. */
export function sheet(title, ...children) {
  closeSheet();
  const close = button("quiet.close", "✕", closeSheet, { "aria-label": words.close });
  const body = h(".sheet", h("header", h("h2", title), close), h("p.refusal", { role: "alert" }), children);
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, body);
  dialog.addEventListener("click", (event) => event.target === dialog && !isSettling() && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
}

const settling = new WeakMap();
const isSettling = () => document.body.classList.contains("settling");

/** For a moment it takes no taps, since a finger may still be on its way to what was there before. */
export function settle(element) {
  element.classList.add("settling");
  clearTimeout(settling.get(element));
  settling.set(
    element,
    setTimeout(() => element.classList.remove("settling"), SETTLE_MS),
  );
}

/**
 * The second tap of a double tap lands on nothing, whatever the first has put under the finger. A card settles alone,
 * so that the next can be ticked at once, and a tab or a key that is meant to repeat does not settle at all.
 */
export function ignoreDoubleTaps() {
  const onclick = ({ target, detail }) => {
    const control = target.closest("button, label, summary, .card, [type=checkbox]");
    if (!detail || !control || control.matches(".tab, .repeats")) return;
    settle(control.matches("button.card") ? control : document.body);
  };
  document.addEventListener("click", onclick, { capture: true });
}

export function askFirst(question, label, act) {
  const yes = () => {
    closeSheet();
    act();
  };
  sheet(question, button("danger", label, yes), button("plain", words.no, closeSheet));
}

// A private window may have no storage, and the page works without.
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}
