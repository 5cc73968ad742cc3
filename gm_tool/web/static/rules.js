// The rules in force, from the same guide as the printed sheet.

import { cards } from "./cards.js";
import { fill, h, words } from "./dom.js";
import { ask } from "./link.js";

function entry({ term, text, mark, dice, cards: faces, spare, against, caption, scale, strong }) {
  const hasPicture = [dice, faces, spare, against].some((each) => each.length > 0);
  return h(
    `li.${strong ? "strong" : ""}`,
    term && h("b", term, text && ": "),
    text + mark,
    hasPicture &&
      h(
        ".picture",
        cards(dice, "small.dice"),
        cards(faces),
        cards(spare, "small.spare"),
        against.length > 0 && ["⁄", cards(against)],
      ),
    scale.length > 0 && h("p.muted", scale.map(([has, gives]) => `${has} → ${gives}`).join(" · ")),
    caption && h("p.muted", caption),
  );
}

const guide = ({ title, aim, facts, sections, notes }, place) =>
  h(
    "details.guide",
    { open: place === 0 },
    h("summary", title),
    h("p", aim),
    h("ul.facts", facts.map(entry)),
    sections.map((each) => [h("h2", each.title), h(each.kind === "steps" ? "ol" : "ul", each.entries.map(entry))]),
    notes.map((note) => note && h("p.muted", note)),
  );

export function rulesTab() {
  const element = h(".pane");
  let inForce;
  let shown;
  const opened = async () => {
    const wanted = inForce;
    if (element.hidden || shown === wanted) return;
    const answer = await ask("rules");
    if (wanted !== inForce) return;
    shown = answer.ok ? wanted : undefined;
    fill(element, answer.ok ? answer.guides.map(guide) : h("p", answer.error));
  };
  const update = (page) => {
    inForce = page.rules;
    opened();
  };
  return { title: words.rules, element, opened, update };
}
