// Small cards and dice, to stand in a line of text. They grow with the type.

#import "common.typ": inks, symbol-font, with-minus

#let card-width = 1.72em
#let card-height = 2.3em

#let suit(face, size) = text(font: symbol-font, size: size, top-edge: "bounds", bottom-edge: "bounds", face.suit)

// A long rank is set smaller, to stay within its frame.
#let figures(rank) = text(size: calc.min(1.12, 2.9 / calc.max(rank.clusters().len(), 1)) * 1em, with-minus(rank))

#let card(face, faint: false) = box(
  width: card-width,
  height: card-height,
  radius: 0.22em,
  fill: white,
  stroke: if faint { (thickness: 0.5pt, paint: luma(90), dash: "densely-dotted") } else { 0.9pt },
  {
    set text(fill: inks.at(face.tone), weight: if faint { "regular" } else { "bold" })
    let rank = figures(face.rank)
    let parts = if face.suit == "" { (rank,) } else { (rank, suit(face, if faint { 1em } else { 1.25em })) }
    place(center + horizon, stack(spacing: 0.3em, ..parts.map(part => align(center, part))))
    if face.struck {
      place(line(start: (-0.1em, card-height - 0.1em), end: (card-width + 0.1em, 0.1em), stroke: 1.1pt))
    }
  },
)

#let die(face) = box(
  width: card-width,
  height: card-width,
  radius: 0.35em,
  fill: luma(40),
  align(center + horizon, text(
    fill: white,
    weight: "bold",
    if face.rank == "" { suit(face, 1.6em) } else { figures(face.rank) },
  )),
)

// An entry's dice and cards side by side, or none.
#let picture(entry, versus: "") = {
  let parts = entry.dice.map(die) + entry.cards.map(card) + entry.spare.map(card.with(faint: true))
  if entry.against != () {
    parts += (box(height: card-height, inset: (x: 0.12em), align(horizon, emph(versus))), ..entry.against.map(card))
  }
  if parts != () { stack(dir: ltr, spacing: 0.2em, ..parts) }
}
