// A card for each character, two across, to cut out along the dashes.

#import "common.typ": *

#show: styled.with(data.title, longest-word: 20)
#set page(paper: data.paper, margin: 10mm)

#let least-height = 62mm
#let most-lines-on-one-page = 30
#let letters-in-a-line = 35

// A card is split between pages only if it may be too long for one.
#let is-long(person) = {
  let texts = (person.things, ..person.details.map(pair => pair.join()))
  let lines = texts.map(each => 1 + each.clusters().len() / letters-in-a-line).sum()
  person.stats.len() / 2 + lines > most-lines-on-one-page
}

#let side = 4.4mm
#let tick-box(is-crossed) = box(width: side, height: side, stroke: 0.6pt, if is-crossed {
  place(top + left, line(end: (side, side)))
  place(top + left, line(start: (side, 0mm), end: (0mm, side)))
})

// Grouped in fives, to be counted at a glance.
#let boxes(count, crossed: 0) = {
  set par(leading: 0.3em)
  let fives = range(count).map(place => tick-box(place < crossed)).chunks(5)
  fives.map(five => box(five.join(h(0.9mm)))).join(h(1.5mm) + " ")
}
#let room = box(width: 100%, height: 4.4mm, stroke: (bottom: hairline))

#let stats(pairs) = grid(
  columns: (1fr, 1fr),
  column-gutter: 5mm,
  ..pairs.map(((name, value)) => block(
    width: 100%,
    inset: (y: 0.32em),
    stroke: (bottom: hairline),
    grid(columns: (1fr, auto), column-gutter: 1mm, name, strong(with-minus(value))),
  )),
)

#let card(person) = block(inset: 4mm, width: 100%, breakable: is-long(person), {
  block(below: 0.6em, text(size: 1.5em, strong(person.name)))
  stats(person.stats)
  let counters = person.counters.map(each => (
    [#each.name #strong(with-minus(each.value))],
    if each.boxes > 0 { boxes(each.boxes) } else { room },
  ))
  grid(
    columns: (24mm, 1fr),
    align: horizon,
    column-gutter: 1mm,
    row-gutter: 2.6mm,
    ..counters.flatten(),
    data.labels.wounds, boxes(data.wound_boxes, crossed: person.wounds),
    data.labels.conditions, if person.conditions == "" { room } else { with-minus(person.conditions) },
    [], room,
    ..if person.things != "" { (data.labels.things, person.things) },
  )
  for (key, words) in person.details { par(text(size: 10pt, strong(key + ": ") + words)) }
})

#grid(
  columns: (1fr, 1fr),
  ..data.cards.map(person => grid.cell(
    breakable: is-long(person),
    stroke: (thickness: 0.4pt, paint: luma(120), dash: "dashed"),
    grid(columns: (0pt, 1fr), box(height: least-height), card(person)),
  )),
)
