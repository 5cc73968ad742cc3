// The form that writes a test's line for the GM.

import { previewer, previewText } from "./console.js";
import { button, fill, form, h, plainField, words } from "./dom.js";
import { ask } from "./link.js";

const isName = (key) => key.endsWith(".name");

function formField({ key, hint, choices, switch: isSwitch }, label) {
  if (isSwitch) return h("input", { type: "checkbox", name: key, "aria-label": label });
  const options = choices.map((choice) => h("option", { value: choice }));
  const field = plainField({ name: key, placeholder: hint, list: `choices-${key}`, "aria-label": label });
  return [field, h("datalist", { id: `choices-${key}` }, options)];
}

function formRow({ label, fields }, columns) {
  const inputs = fields.map((each, place) =>
    formField(each, fields.length > 1 ? `${label}, ${columns[place]}` : label),
  );
  return h(".field", h("span.muted", label), h(".line", inputs));
}

/** It starts with the names alone, since an old modifier would be out of sight. What is typed stays until it is sent. */
export function testTab(desk, run, onDone) {
  const element = h(".pane.testing-form");
  let isBegun = false;

  function draw({ title, columns, rows }) {
    const display = h(".display", { role: "status" });
    const values = () => ({ form: Object.fromEntries(new FormData(filled)) });
    const preview = previewer(desk, values, (answer, note) =>
      fill(display, note && h("p.refusal", note), previewText(answer)),
    );
    const fields = rows.flatMap((row) => row.fields);
    const fillIn = (isTaken) => {
      for (const { key, value } of fields) {
        const input = filled.elements[key];
        if (input.type === "checkbox") input.checked = isTaken(key) && Boolean(value);
        else input.value = isTaken(key) ? value : "";
      }
      preview.now();
    };
    const submit = async () => {
      const written = preview.shown() ?? (await desk.preview(values()));
      if (!written.ok) return fill(display, h("p.refusal", written.error));
      const reply = await run(written.line, { previewed: written.token });
      if (!reply.ok) return preview.now(reply.error);
      isBegun = false;
      return onDone();
    };
    const start = (isTaken) => {
      isBegun = isTaken !== isName;
      fillIn(isTaken);
    };
    const starts = h(
      ".buttons",
      button("quiet", words.lastTest, () => start(() => true)),
      button("quiet", words.clear, () => start(isName)),
    );
    const headings = h(
      ".line.columns",
      columns.map((column) => h("b", column)),
    );
    const filled = form(
      "test",
      submit,
      h(
        ".fields",
        headings,
        rows.map((row) => formRow(row, columns)),
        starts,
      ),
      display,
      h("button.main", title),
    );
    filled.addEventListener("input", () => {
      isBegun = true;
      preview.soon();
    });
    fill(element, filled);
    start(isName);
  }

  const opened = async () => {
    if (isBegun) return;
    fill(element);
    const answer = await ask("form");
    if (answer.ok) draw(answer);
    else fill(element, h("p", answer.error));
  };
  desk.onTurn(() => element.hidden || opened());
  return { title: words.test, element, opened };
}
