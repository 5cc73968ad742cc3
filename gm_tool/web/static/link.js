// The line to the laptop. It mends itself after a locked screen, a lost network or a restart.

import { toast, words } from "./dom.js";

const SILENCE_MS = 12000;
const ANSWER_MS = 15000;
const RETRY_MS = 1000;

export const ownPath = location.pathname.replace(/\/$/, "");
/** What goes with every request: the language, and on the GM's page the table and whether cards are shown. */
export const outlook = new URLSearchParams({ page: "", lang: document.documentElement.lang });

let source;
let timer;
let onPage;

function sayCutOff(text) {
  const banner = document.getElementById("cut-off");
  banner.textContent = text;
  banner.hidden = !text;
  document.body.classList.toggle("cut-off", Boolean(text));
}

function later(act, delay) {
  clearTimeout(timer);
  timer = setTimeout(act, delay);
}

function heard() {
  sayCutOff("");
  later(lost, SILENCE_MS);
}

async function lost() {
  const refused = source.readyState === EventSource.CLOSED;
  source.close();
  later(reconnect, RETRY_MS);
  // A stream does not tell why it was refused.
  const isGone = refused && (await ask("code")).code === "unknown";
  if (source.readyState === EventSource.CLOSED) sayCutOff(isGone ? words.gone : words.cutOff);
  if (isGone) document.getElementById("page").hidden = true;
}

export function reconnect() {
  source?.close();
  source = new EventSource(`${ownPath}/live?${outlook}`);
  source.addEventListener("beat", heard);
  source.addEventListener("error", lost);
  source.addEventListener("message", (event) => {
    heard();
    document.getElementById("page").hidden = false;
    onPage(JSON.parse(event.data));
  });
  later(lost, SILENCE_MS / 3);
}

export function listen(listener) {
  onPage = listener;
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
  addEventListener("online", reconnect);
  addEventListener("offline", lost);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  reconnect();
}

/** Gives the answer, or a refusal with the code "lost". */
export async function ask(what, body, query = {}) {
  const giveUp = new AbortController();
  const patience = setTimeout(() => giveUp.abort(), ANSWER_MS);
  const posting = body && { method: "POST", body: JSON.stringify(body) };
  const address = `${ownPath}/${what}?${outlook}&${new URLSearchParams(query)}`;
  try {
    return await (await fetch(address, { ...posting, signal: giveUp.signal })).json();
  } catch {
    return { ok: false, code: "lost", error: words.noAnswer };
  } finally {
    clearTimeout(patience);
  }
}

let isSending = false;

/** One move at a time. Sent twice, it would still act once, since `seen` is good for one move. */
export async function move(line, seen) {
  if (isSending) return { ok: false, error: "" };
  isSending = true;
  document.body.classList.add("sending");
  const reply = await ask("move", { line, seen });
  isSending = false;
  document.body.classList.remove("sending");
  toast("");
  return reply;
}
