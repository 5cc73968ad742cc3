// Small cards and dice, to stand in a line of text. They grow with the type.

#import "common.typ": inks, symbol-font, with-minus

#let card-width = 1.72em
#let card-height = 2.2em

#let suit(face, size) = text(font: symbol-font, size: size, top-edge: "bounds", bottom-edge: "bounds", face.suit)

// A long rank is set smaller, to stay within its frame.
#let within(width, body) = context {
  let (room, needed) = (width.to-absolute(), measure(body).width)
  if needed > room { scale(room / needed * 100%, reflow: true, box(width: needed, body)) } else { body }
}

#let card(face, faint: false) = box(
  width: card-width,
  height: card-height,
  radius: 0.22em,
  fill: white,
  stroke: if faint { (thickness: 0.5pt, paint: luma(90), dash: "densely-dotted") } else { 0.9pt },
  {
    set text(fill: inks.at(face.tone), weight: if faint { "regular" } else { "bold" })
    let rank = within(card-width - 0.2em, text(size: 1.15em, with-minus(face.rank)))
    let parts = if face.suit == "" { (rank,) } else { (rank, suit(face, if faint { 1em } else { 1.3em })) }
    place(center + horizon, stack(spacing: 0.2em, ..parts.map(part => align(center, part))))
    if face.struck { place(line(start: (-0.1em, card-height - 0.1em), end: (card-width + 0.1em, 0.1em), stroke: 1.3pt)) }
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
    if face.rank == "" { suit(face, 1.6em) } else { within(card-width - 0.2em, with-minus(face.rank)) },
  )),
)

// An entry's dice and cards side by side, or none.
#let picture(entry, versus: "") = {
  let parts = entry.dice.map(die) + entry.cards.map(card) + entry.spare.map(card.with(faint: true))
  if entry.against != () { parts += (pad(x: 0.12em, emph(versus)), ..entry.against.map(card)) }
  if parts != () { grid(columns: parts.len(), column-gutter: 0.2em, align: horizon, ..parts) }
}
