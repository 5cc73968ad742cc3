// Cards, dice, reports and QR codes.

import { cardNames, h, unseen, words } from "./dom.js";

export const FACE_DOWN = { rank: "", suit: "" };
const LONGEST_BANNER = 45;
const JOKER = "X";
// Without this, some phones draw the suits as emoji.
const AS_TEXT = "\ufe0e";

const isFaceDown = (face) => !face.rank && !face.suit;

export function nameOf(face) {
  const name = [face.rank, face.suit].map((sign) => cardNames[sign] ?? sign).join(" ");
  if (!name.trim()) return words.faceDown;
  return face.struck ? `${name}, ${words.beaten}` : name.trim();
}

export function card(face, tag = "span", more = { role: "img" }) {
  const kinds = [
    isFaceDown(face) ? "down" : `ink-${face.tone}`,
    face.struck ? "struck" : "",
    face.rank.length > 2 ? "long" : "",
  ];
  const isJoker = face.rank === JOKER && !face.suit;
  return h(
    `${tag}.card.${kinds.join(".")}`,
    { "aria-label": nameOf(face), ...more },
    face.rank && h("b", isJoker ? "★" : face.rank.replace(/^-/, "−")),
    face.suit && h("i", face.suit + AS_TEXT),
  );
}

/** A screen reader counts the cards that lie face down, in place of reading out each. */
export function cards(faces, size = "small") {
  const hidden = faces.filter(isFaceDown).length;
  const drawn = faces.map((face) => (isFaceDown(face) ? card(face, "span", { "aria-hidden": "true" }) : card(face)));
  return faces.length > 0 && h(`span.cards.${size}`, hidden > 0 && unseen(`${words.faceDown}: ${hidden}`), drawn);
}

export function row({ label, cards: faces, text, share, strong }) {
  const hasShare = typeof share === "number";
  return h(
    `li.row.${strong ? "strong" : ""}`,
    h("span.who", strong && label && [h("span.star", { "aria-hidden": "true" }, "★ "), unseen(words.winner)], label),
    cards(faces),
    hasShare && h("progress", { value: share, max: 1, "aria-label": label }),
    (text || hasShare) && h("span.text", text || `${(share * 100).toFixed(1)}%`),
  );
}

export const rows = (listed) => listed.length > 0 && h("ul.rows", listed.map(row));

export const report = ({ banner, subject, headline, rows: listed, notes }) =>
  h(
    ".report",
    banner && h(banner.length > LONGEST_BANNER ? "h2.long" : "h2", banner),
    subject && h("p.muted", subject),
    h("p", headline),
    rows(listed),
    notes.map((note) => h("p.muted", note)),
  );

export function qrCode(code, label) {
  const make = (tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const size = code.rows.length;
  const squares = code.rows.flatMap((line, y) => [...line].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const picture = make("svg", { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label });
  picture.append(make("path", { d: squares.join("") }));
  return picture;
}
