// The GM's command line, with its preview, and the form that writes a test's line.

import { report } from "./cards.js";
import { button, fill, h, steadyPart, toast, words } from "./dom.js";
import { ask } from "./link.js";

const TYPING_MS = 120;
const PLAIN_TEXT = { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false" };

/** Shows what `body()` would do, once the typing pauses. Only the latest answer counts. */
function previewer(element, body) {
  let timer;
  let turn = 0;
  const show = async (own) => {
    const answer = await ask("preview", body());
    if (own === turn) fill(element, h(answer.ok ? "p.preview" : "p.muted", answer.ok ? answer.say : answer.error));
  };
  const cancel = () => {
    clearTimeout(timer);
    turn += 1;
  };
  const soon = () => {
    cancel();
    timer = setTimeout(show, TYPING_MS, turn);
  };
  return { soon, cancel };
}

function told({ say, aside, whispers, reports }) {
  const secrets = Object.entries(whispers).map(([name, text]) => h("p", `${name}: ${text}`));
  const answers = reports.filter((each) => !each.banner && each.rows.length > 0);
  return [
    h("p.said", say),
    answers.map((each) => report({ ...each, headline: "" })),
    aside && h("p.muted", aside),
    secrets.length > 0 && h("details", h("summary", words.whispers), secrets),
  ];
}

export function commandLine(send) {
  const display = h(".display", { role: "status" });
  const field = h("input", {
    "aria-label": words.command,
    placeholder: words.command,
    enterkeyhint: "send",
    ...PLAIN_TEXT,
  });
  const preview = previewer(display, () => ({ line: field.value }));
  const run = async (line) => {
    preview.cancel();
    const reply = await send(line);
    if (reply.ok || reply.error) fill(display, reply.ok ? told(reply) : h("p.refusal", reply.error));
    return reply;
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    const line = field.value;
    if (line.trim() && (await run(line)).ok && field.value === line) field.value = "";
  };
  const take = (line) => {
    if (!line.endsWith(" ")) return run(line);
    field.value = line;
    field.focus();
    return preview.soon();
  };
  field.addEventListener("input", preview.soon);
  const offers = steadyPart(
    ".offers",
    (page) => page.offers,
    (listed) =>
      [...listed, { label: words.undo, line: "undo here" }].map((each) =>
        button("plain", each.label, () => take(each.line)),
      ),
  );
  const form = h("form.line", { onsubmit }, field, h("button.main", { "aria-label": words.send }, "↵"));
  return { element: h(".console", display, offers.element, form), update: offers.update, run };
}

function formField({ key, value, hint, choices, switch: isSwitch }, label) {
  if (isSwitch) return h("input", { type: "checkbox", name: key, checked: Boolean(value), "aria-label": label });
  const options = choices.map((choice) => h("option", { value: choice }));
  const more = { name: key, value, placeholder: hint, list: `choices-${key}`, "aria-label": label };
  return [h("input", { ...more, ...PLAIN_TEXT }), h("datalist", { id: `choices-${key}` }, options)];
}

export function testTab(run, onDone) {
  const element = h(".pane");
  const opened = async () => {
    const answer = await ask("form");
    if (!answer.ok) return fill(element, h("p", answer.error));
    const display = h(".display", { role: "status" });
    const values = () => ({ form: Object.fromEntries(new FormData(form)) });
    const preview = previewer(display, values);
    const onsubmit = async (event) => {
      event.preventDefault();
      const written = await ask("preview", values());
      if (!written.ok) toast(written.error);
      else if ((await run(written.line)).ok) onDone();
    };
    const rows = answer.rows.map(({ label, fields }) => {
      const inputs = fields.map((each, place) =>
        formField(each, fields.length > 1 ? `${label}, ${answer.columns[place]}` : label),
      );
      return h(".field", h("span.muted", label), h(".line", inputs));
    });
    const columns = answer.columns.map((column) => h("b", column));
    const foot = h(".form-foot", display, h("button.main", answer.title));
    const form = h("form.test", { onsubmit, oninput: preview.soon }, h(".line.columns", columns), rows, foot);
    return fill(element, form);
  };
  return { title: words.test, element, opened };
}
