// The line to the laptop. It mends itself after a locked screen, a lost network or a restart.

import { closeSheet, pause, toast, words } from "./dom.js";

const SILENCE_MS = 12000;
const POST_MS = 5000;
const GET_MS = 15000;
const RETRY_MS = 1000;
const ATTEMPTS = 3;
/** A browser keeps six connections to a laptop, for all its tabs. The older tabs hold none, and ask now and then. */
const STREAMING_TABS = 3;
const LOOK_MS = 2000;

export const ownPath = location.pathname.replace(/\/$/, "");
/** What goes with every request: the language, and on the GM's page the table and whether cards are shown. */
export const outlook = new URLSearchParams({ page: "", lang: document.documentElement.lang });

export const randomText = (length) =>
  Array.from(
    crypto.getRandomValues(new Uint8Array(length)),
    (byte) => "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"[byte % 32],
  ).join("");

const tabs = new BroadcastChannel("tabs");
const ownTab = randomText(12);
const newerTabs = new Set();
let inFrontSince = 0;
let source;
let timer;
let onPage;
let connections = 0;

function sayCutOff(text, isGone = false) {
  const banner = document.getElementById("cut-off");
  banner.textContent = text;
  banner.hidden = !text;
  document.body.classList.toggle("cut-off", Boolean(text));
  document.body.classList.toggle("gone", isGone);
  if (isGone) closeSheet();
}

function sayRefused({ code }) {
  if (code !== "unknown") sayCutOff(words.cutOff, document.body.classList.contains("gone"));
  else sayCutOff(document.body.classList.contains("table") ? words.tableGone : words.gone, true);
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
  const lostOne = source;
  // A stream does not tell why it was refused.
  const wasRefused = lostOne?.readyState === EventSource.CLOSED;
  lostOne?.close();
  later(reconnect, RETRY_MS);
  const reason = wasRefused ? await ask("code") : {};
  if (source?.readyState !== EventSource.OPEN) sayRefused(reason);
}

function stream() {
  source = new EventSource(`${ownPath}/live?${outlook}`);
  source.addEventListener("beat", heard);
  source.addEventListener("error", lost);
  source.addEventListener("message", (event) => {
    heard();
    onPage(JSON.parse(event.data));
  });
  later(lost, SILENCE_MS / 3);
}

async function look() {
  const own = connections;
  const answer = await ask("look");
  if (own !== connections) return;
  later(reconnect, LOOK_MS);
  if (!answer.ok) return sayRefused(answer);
  sayCutOff("");
  onPage(answer.page);
}

const mayStream = () => !document.hidden && newerTabs.size < STREAMING_TABS;

export function reconnect() {
  connections += 1;
  clearTimeout(timer);
  source?.close();
  source = undefined;
  if (mayStream()) stream();
  else look();
}

function comeToFront() {
  newerTabs.clear();
  inFrontSince = Date.now();
  tabs.postMessage({ tab: ownTab, since: inFrontSince });
  reconnect();
}

function goBehind() {
  tabs.postMessage({ tab: ownTab, since: 0 });
  reconnect();
}

function noteTab({ data: { tab, since } }) {
  if (since >= inFrontSince) newerTabs.add(tab);
  else newerTabs.delete(tab);
  if (source && !mayStream()) reconnect();
}

export function listen(listener) {
  onPage = listener;
  tabs.addEventListener("message", noteTab);
  document.addEventListener("visibilitychange", () => (document.hidden ? goBehind() : comeToFront()));
  addEventListener("pointerdown", () => source || comeToFront());
  addEventListener("online", reconnect);
  addEventListener("offline", lost);
  addEventListener("pageshow", (event) => event.persisted && comeToFront());
  addEventListener("pagehide", goBehind);
  comeToFront();
}

/** Gives the answer, or a refusal with the code "lost". */
export async function ask(what, body, query = {}) {
  const giveUp = new AbortController();
  const patience = setTimeout(() => giveUp.abort(), body ? POST_MS : GET_MS);
  const posting = body && { method: "POST", body: JSON.stringify(body) };
  const address = `${ownPath}/${what}?${new URLSearchParams({ ...Object.fromEntries(outlook), ...query })}`;
  try {
    return await (await fetch(address, { ...posting, signal: giveUp.signal })).json();
  } catch {
    return { ok: false, code: "lost", error: words.noAnswer };
  } finally {
    clearTimeout(patience);
  }
}

const underWay = new Set();
let unanswered;

/**
 * Sends a request that must act once, and again under the same id while no answer comes. `gist` tells a repeat from a
 * new request: one that the user repeats after a lost answer keeps its id too.
 */
export async function act(what, body, query, gist = JSON.stringify(body)) {
  if (underWay.has(gist)) return { ok: false, error: "" };
  const id = unanswered?.gist === gist ? unanswered.id : randomText(16);
  underWay.add(gist);
  document.body.classList.add("sending");
  let answer = await ask(what, { ...body, id }, query);
  for (let attempt = 1; attempt < ATTEMPTS && answer.code === "lost"; attempt += 1) {
    await pause(RETRY_MS / 2);
    answer = await ask(what, { ...body, id }, query);
  }
  unanswered = answer.code === "lost" ? { gist, id } : undefined;
  underWay.delete(gist);
  document.body.classList.toggle("sending", underWay.size > 0);
  return answer;
}

export async function playerMove(line, seen) {
  const panel = document.querySelector("dialog");
  const reply = await act("move", { line, seen }, { plain: "" });
  if ((reply.ok || reply.code === "stale") && panel?.isConnected) closeSheet();
  toast(reply.ok ? "" : reply.error);
}
