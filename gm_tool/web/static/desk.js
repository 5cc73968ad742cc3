// One GM's desk: its name, the table that it has turned to, and the lines that it sends.

import { recall, remember, words } from "./dom.js";
import { act, ask, outlook, randomText, reconnect } from "./link.js";

/** All the tabs of a browser are one desk. */
function ownName() {
  const name = recall("desk") ?? `${words.desk} ${randomText(3)}`;
  remember("desk", name);
  return name;
}

export function openDesk() {
  const name = ownName();
  const turnListeners = [];
  let turns = 0;

  function turnTo(table) {
    if (outlook.get("table") === String(table)) return;
    turns += 1;
    outlook.set("table", table);
    outlook.delete("cards");
    history.replaceState(null, "", `#${table}`);
    reconnect();
    for (const listener of turnListeners) listener();
  }

  /** `heldTo` has what the GM was shown: the token of a preview, or that of the table. */
  async function send(line, heldTo, gist) {
    const turnsThen = turns;
    const reply = await act("move", { line, desk: name, ...heldTo }, { table: outlook.get("table") }, gist);
    // A late answer must not pull the GM back from the table that they have gone on to.
    const isLate = turns !== turnsThen;
    if (reply.ok && !isLate) turnTo(reply.here);
    return { ...reply, isLate };
  }

  return {
    name,
    turnTo,
    send,
    onTurn: (listener) => turnListeners.push(listener),
    preview: (body) => ask("preview", { ...body, desk: name }),
    admit: (knock, yes) => act("admit", { knock, yes, desk: name }),
  };
}
