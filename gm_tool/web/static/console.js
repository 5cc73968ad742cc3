// The GM's command line, with its preview, its buttons and its answers.

import { report } from "./cards.js";
import { button, closeSheet, fill, form, h, plainField, sheet, steadyPart, toast, words } from "./dom.js";

const TYPING_MS = 120;
/** About two rows of buttons on the narrowest phone. Each button costs its letters and its margins. */
const OFFERS_ROOM = 50;
const OFFER_MARGIN = 4;

/** Asks what `body()` would do once the typing pauses, and has it drawn. Only the latest answer counts. */
export function previewer(desk, body, draw) {
  let timer;
  let turn = 0;
  let shown;
  const cancel = () => {
    clearTimeout(timer);
    turn += 1;
    shown = undefined;
  };
  const now = async (...notes) => {
    cancel();
    const own = turn;
    const answer = await desk.preview(body());
    if (own !== turn) return;
    shown = answer.code === "lost" ? undefined : answer;
    draw(answer, ...notes);
  };
  const soon = () => {
    cancel();
    timer = setTimeout(now, TYPING_MS);
  };
  return { now, soon, cancel, shown: () => shown };
}

export const previewText = ({ ok, say, error }) => h(ok ? "p.preview" : "p.muted", ok ? say : error);

/** The table's next question is left out, since the page shows it for as long as it stands. */
function told({ said, aside, whispers, reports }, place) {
  const secrets = Object.entries(whispers).map(([name, text]) => h("p", `${name}: ${text}`));
  const answers = reports.filter((each) => !each.banner && each.rows.length > 0);
  return [
    h("p.said", place && !said.startsWith(place) && `${place} `, said),
    answers.map((each) => report({ ...each, headline: "" })),
    aside && h("p.muted", aside),
    secrets.length > 0 && h("details", h("summary", words.whispers), secrets),
  ];
}

function offerButtons(listed, take) {
  const choice = (each) => button("plain", each.label, () => take(each.line));
  let room = OFFERS_ROOM;
  const fitting = listed.filter((each) => {
    room -= each.label.length + OFFER_MARGIN;
    return room >= 0;
  });
  if (fitting.length >= listed.length - 1) return listed.map(choice);
  const showAll = () => sheet(words.more, h(".buttons", listed.map(choice)));
  return [fitting.map(choice), button("quiet", `${words.more}…`, showAll)];
}

export function commandLine(desk, openRoster) {
  const display = h(".display", { role: "status" });
  const choices = h(".choices");
  const field = plainField({ "aria-label": words.command, placeholder: words.command, enterkeyhint: "send" });
  let page;
  let seenWhileTyping;

  function show(text, lines = [], ...buttons) {
    fill(display, text);
    fill(
      choices,
      lines.map((line) => button("plain", line, () => put(line))),
      buttons,
    );
  }

  const preview = previewer(
    desk,
    () => ({ line: field.value }),
    (answer, note, others) =>
      show(
        [note && h("p.refusal", note), answer.read_as && h("p.muted", answer.read_as), previewText(answer)],
        others ?? answer.readings,
      ),
  );

  function put(line, ...notes) {
    field.value = line;
    seenWhileTyping = page.seen;
    if (line.endsWith(" ")) field.focus();
    return preview.now(...notes);
  }

  function showReply(reply, ...buttons) {
    const acted = page.tables.find((each) => each.id === reply.here);
    if (reply.ok) show(told(reply, reply.isLate && acted && `[${acted.name}]`), reply.offers, buttons);
    else if (reply.error) show(h("p.refusal", reply.error), reply.readings);
  }

  /** For a button. A refusal is told in the panel that the button is in. */
  async function run(line, heldTo, ...buttons) {
    const panel = document.querySelector("dialog");
    const reply = await desk.send(line, heldTo);
    if (!reply.ok && panel?.isConnected) {
      toast(reply.error);
      return reply;
    }
    if (panel?.isConnected) closeSheet();
    preview.cancel();
    showReply(reply, buttons);
    return reply;
  }

  async function enter() {
    const line = field.value;
    const shown = preview.shown();
    if (!line.trim()) return;
    // A fast typist has seen no preview, so their line answers the table as it stood.
    const heldTo = shown?.token ? { previewed: shown.token } : { seen: seenWhileTyping };
    preview.cancel();
    field.value = "";
    const checked = shown ?? (await desk.preview({ line }));
    const look = checked.second_look;
    if (checked.opens_roster) return openRoster();
    if (look) return field.value || put(look.line, look.reason, look.others);
    // With no word on whether the line is doubtful, it is not sent.
    const reply = checked.code === "lost" ? checked : await desk.send(line, heldTo, line);
    showReply(reply);
    if (reply.ok || field.value) return;
    if (reply.code === "stale") return put(line, reply.error);
    field.value = line;
  }

  async function askToUndo() {
    const { ok, say, error, token } = await desk.preview({ line: "undo" });
    const redo = (look) => button(look, words.redo, () => run("redo"));
    const undo = ok && button("danger", words.undo, () => run("undo", { previewed: token }, redo("plain")));
    sheet(words.undo, h("p", ok ? say : error), undo, redo("quiet"));
  }

  function take(line) {
    if (!line.endsWith(" ")) return run(line, { seen: page.seen });
    closeSheet();
    return put(line);
  }

  const offers = steadyPart(
    ".offers",
    (now) => now.offers,
    (listed) => offerButtons(listed, take),
  );
  const update = (next) => {
    page = next;
    offers.update(page);
  };
  field.addEventListener("input", () => {
    seenWhileTyping = page.seen;
    preview.soon();
  });
  desk.onTurn(() => {
    show();
    if (field.value) preview.now();
  });
  const bar = form(
    "line",
    enter,
    button("plain", "↶", askToUndo, { "aria-label": words.undo }),
    field,
    h("button.main", { "aria-label": words.send }, "↵"),
  );
  const tell = (text) => (field.value ? preview.now(text) : show(h("p.refusal", text)));
  return { element: h(".console", display, choices, offers.element, bar), update, run, tell };
}
