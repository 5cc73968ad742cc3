// A table's page: the way in for a phone, and the table itself for a tablet or a television.

import { qrCode } from "./cards.js";
import { button, closeSheet, fill, form, h, part, pause, recall, remember, sheet, toast, words } from "./dom.js";
import { act, ask, ownPath } from "./link.js";
import { cuePart, elementsOf, heading, languageChoice, tableParts, timedVerdictPart } from "./table.js";

const ASK_EVERY_MS = 700;
const SHRINK_BY = 0.94;
const SMALLEST_SCALE = 0.3;
const wideScreen = matchMedia("(min-width: 700px) and (min-height: 500px)");
const enter = (path) => location.assign(path + location.search);

/** The ticket is kept, so that a page that is reloaded goes on waiting under the same number. */
async function knock(name, oldTicket) {
  const askByName = () => act("join", { name }, { plain: "" });
  let answer = oldTicket ? await ask("join", { ticket: oldTicket }) : await askByName();
  if (!answer.ok) return toast(answer.error);
  const number = h("b.knock");
  let ticket;
  sheet(name, h("p", words.knocking), number, button("plain", words.cancel, closeSheet));
  while (number.isConnected && !isSettled(answer)) {
    ticket = answer.ticket ?? ticket;
    number.textContent = answer.number ?? number.textContent;
    remember("knock", { path: ownPath, name, ticket });
    await pause(ASK_EVERY_MS);
    // The laptop has restarted, or the request has become void. It is made anew, or refused with the reason.
    answer = answer.answer === "forgotten" || !ticket ? await askByName() : await ask("join", { ticket });
  }
  remember("knock", null);
  if (answer.answer === "accepted") return enter(answer.path);
  if (number.isConnected) sheet(name, h("p", answer.error ?? words.declined), button("plain", words.ok, closeSheet));
  return ticket && ask("join", { ticket: answer.ticket ?? ticket, withdraws: true });
}

function isSettled({ ok, code, answer }) {
  if (!ok) return code !== "lost";
  return answer === "accepted" || answer === "declined";
}

function newcomer() {
  const field = h("input", { "aria-label": words.newName, placeholder: words.newName, autocorrect: "off" });
  const submit = () => (field.value.trim() ? knock(field.value.trim()) : field.focus());
  return form("line", submit, field, h("button.plain", words.join));
}

/** On a wide screen nobody scrolls. The older lines give way first, and then the column's type shrinks. */
function fit(column) {
  const lines = [...column.querySelectorAll(".latest li")];
  const overflows = () => wideScreen.matches && column.scrollHeight > column.clientHeight;
  // A verdict says what the latest line does.
  const kept = column.querySelector(".verdict:not(.past)") ? 0 : 1;
  column.style.fontSize = "";
  for (const line of lines) line.hidden = false;
  while (lines.length > kept && overflows()) lines.pop().hidden = true;
  for (let scale = SHRINK_BY; scale > SMALLEST_SCALE && overflows(); scale *= SHRINK_BY) {
    column.style.fontSize = `${scale}em`;
  }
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
  const fitAll = () => columns.forEach(fit);
  const top = heading();
  const waiting = cuePart();
  const { scene, seats, ...rest } = tableParts();
  const play = [timedVerdictPart(fitAll), ...Object.values(rest)];
  const choice = part("div", (page) => [page.seated, page.others], names);
  const [back, code] = [h(".buttons"), h("figure.invitation")];
  const watch = (isWatching) => {
    joining.hidden = isWatching;
    watching.hidden = !isWatching;
    fitAll();
  };
  const joining = h(
    ".pane.joining",
    back,
    h("h2", words.whoAreYou),
    choice.element,
    newcomer(),
    button("quiet", words.justWatch, () => watch(true)),
    languageChoice(),
  );
  const columns = [h(".column.play", elementsOf(play)), h(".column.people", elementsOf([scene, seats]))];
  const door = h(
    ".door",
    code,
    button("quiet", words.takeSeat, () => watch(false)),
  );
  const watching = h(".pane.watching", waiting.element, columns, door);
  const waited = recall("knock");
  watch(wideScreen.matches);
  addEventListener("resize", fitAll);
  offerOwnSeat(back);
  showCode(code).then(fitAll);
  if (waited?.path === ownPath) knock(waited.name, waited.ticket);
  return {
    elements: [top.element, h("main", joining, watching)],
    parts: [top, waiting, scene, seats, ...play, choice, { update: fitAll }],
  };
}
