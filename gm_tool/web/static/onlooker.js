// A table's page: the way in for a phone, and the table itself for a tablet or a television.

import { qrCode } from "./cards.js";
import { button, closeSheet, fill, h, part, recall, sheet, toast, words } from "./dom.js";
import { ask } from "./link.js";
import { heading, languageChoice, tableParts } from "./table.js";

const ASK_EVERY_MS = 700;
const pause = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
const enter = (path) => location.assign(path + location.search);

async function knock(name) {
  let answer = await ask("join", { name });
  if (!answer.ok) return toast(answer.error);
  const number = h("b.knock", String(answer.number));
  let { ticket } = answer;
  sheet(name, h("p", words.knocking), number, button("plain", words.cancel, closeSheet));
  while (number.isConnected && !["accepted", "declined"].includes(answer.answer)) {
    await pause(ASK_EVERY_MS);
    // A laptop that has restarted has forgotten who was asking.
    answer = await ask("join", answer.answer === "forgotten" ? { name } : { ticket });
    ticket = answer.ticket ?? ticket;
    number.textContent = answer.number ?? number.textContent;
  }
  if (answer.answer === "accepted") return enter(answer.path);
  if (number.isConnected) {
    closeSheet();
    toast(words.declined);
  }
  return ask("join", { ticket, withdraws: true });
}

function names([seated, others]) {
  const choices = (listed) =>
    h(
      ".names",
      listed.map((name) => button("plain", h("bdi", name), () => knock(name))),
    );
  return [choices(seated), others.length > 0 && h("details", h("summary", words.others), choices(others))];
}

async function offerOwnSeat(element) {
  const seat = recall("seat");
  const isOurs = seat && /^\/[\w-]+$/.test(seat.path);
  if (isOurs && (await fetch(`${seat.path}/code`)).ok) {
    fill(
      element,
      button("main", `${words.backTo}: ${seat.name}`, () => enter(seat.path)),
    );
  }
}

async function showCode(element) {
  const code = await ask("code");
  if (code.ok) fill(element, qrCode(code, words.scanToJoin), h("figcaption", words.scanToJoin));
}

export function onlookerPage() {
  const top = heading();
  const table = tableParts();
  const choice = part("div", (page) => [page.seated, page.others], names);
  const waiting = part(
    "p.cue",
    (page) => page.waits_for,
    (text) => text,
  );
  const [back, code] = [h(".buttons"), h("figure.invitation")];
  const watch = (isWatching) => {
    joining.hidden = isWatching;
    watching.hidden = !isWatching;
  };
  const joining = h(
    ".pane.joining",
    back,
    h("h2", words.whoAreYou),
    choice.element,
    button("quiet", words.justWatch, () => watch(true)),
    languageChoice(),
  );
  const watching = h(
    ".pane.watching",
    waiting.element,
    ...table.map((each) => each.element),
    h(
      ".door",
      code,
      button("quiet", words.takeSeat, () => watch(false)),
    ),
  );
  watch(matchMedia("(min-width: 700px) and (min-height: 500px)").matches);
  offerOwnSeat(back);
  showCode(code);
  return { elements: [top.element, h("main", joining, watching)], parts: [top, ...table, choice, waiting] };
}
