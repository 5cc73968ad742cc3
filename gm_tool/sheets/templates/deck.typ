// Cards at poker size, nine to a page, edge to edge so that one cut serves two cards.

#import "common.typ": *

#let deck = data.deck
#let (width, height) = (2.5in, 3.5in)
#let (across, down) = (3, 3)
#let mark-length = 4mm

#show: styled.with(deck.title)
#set page(paper: data.paper, margin: 0pt)

// Red suits are hollow and the others solid, so that they differ without colour. Playing cards need no such help.
#let pip(sign, tone, size) = {
  let ink = inks.at(tone)
  let look = if tone == "red" and not deck.is_ordinary { (fill: white, stroke: size / 22 + ink) } else { (fill: ink) }
  text(font: symbol-font, size: size, top-edge: "bounds", bottom-edge: "bounds", ..look, sign)
}

// A bare 6 or 9 is underlined, to tell which way up it is.
#let underlined(face) = if face.rank in ("6", "9") and face.suit == "" { underline(face.rank) } else {
  with-minus(face.rank)
}

// As large as fits the width.
#let fitted(words, size, room) = context {
  let wide = measure(text(size: size, words)).width
  text(size: size * calc.min(1, room / calc.max(wide, 1pt)), words)
}

#let card(face) = {
  let is-joker = deck.is_ordinary and face.suit == ""
  let wild = if is-joker { ("★",) } else { deck.wild_suits.clusters() }
  let suits = if face.suit == "" { wild } else { (face.suit,) }
  let rank(size, room) = fitted(text(weight: "bold", fill: inks.at(face.tone), underlined(face)), size, room)
  let pips(size) = suits.map(sign => pip(sign, face.tone, size))
  let index = grid(align: center, row-gutter: 1.6mm, rank(26pt, 20mm), ..pips(calc.min(28pt, 54pt / calc.max(suits.len(), 1))))
  place(top + left, dx: 4.5mm, dy: 5mm, index)
  place(bottom + right, dx: -4.5mm, dy: -5mm, rotate(180deg, index))
  place(center + horizon, grid(
    align: center,
    row-gutter: if suits == () { 0pt } else { 5mm },
    rank(68pt, 44mm),
    stack(dir: ltr, spacing: 2mm, ..pips(calc.min(92pt, 132pt / calc.max(suits.len(), 1)))),
  ))
}

#let aid(section) = block(above: 0.9em, width: 100%, context {
  let throws = calc.max(..section.entries.map(entry => measure(entry.term).width))
  block(below: 0.4em, text(size: 1.15em, strong(section.title)))
  for entry in section.entries {
    let dice = entry.dice.map(face => pip(face.rank + face.suit, face.tone, 1.3em) + h(0.4em)).join()
    block(spacing: 0pt, width: 100%, inset: (y: 0.27em), stroke: (bottom: hairline), if entry.term == "" {
      emph(entry.text)
    } else {
      grid(columns: (throws + 0.8em, 1fr), entry.term, dice + strong(with-minus(entry.text)))
    })
  }
})

#let cut-marks = {
  let mark(x, y, angle) = place(line(start: (x, y), angle: angle, length: mark-length, stroke: 0.5pt))
  for column in range(across + 1) {
    for y in (-mark-length, down * height) { mark(column * width, y, 90deg) }
  }
  for row in range(down + 1) {
    for x in (-mark-length, across * width) { mark(x, row * height, 0deg) }
  }
}

#let sheet-of(cards) = page(place(center + horizon, block(width: across * width, height: down * height, {
  set align(top + left)
  cut-marks
  place(dx: -1.5mm, dy: 6mm, rotate(90deg, origin: top + left, text(size: 8pt, data.hint)))
  // Faint lines too, since many printers cannot reach the marks in the margin.
  grid(
    columns: (width,) * across,
    rows: height,
    ..cards.map(face => grid.cell(stroke: 0.25pt + luma(190), block(width: width, height: height, face))),
  )
})))

#context {
  let aids = deck.aids.map(aid).join()
  let as-card(size) = block(width: width, inset: 5mm, text(size: size, aids))
  let fitting = (14pt, 13pt, 12pt, 11pt, 10pt, 9pt).map(as-card).find(card => measure(card).height <= height)
  let cards = deck.cards.map(card)
  if aids != none and fitting != none { cards.push(align(horizon, fitting)) }
  for nine in cards.chunks(across * down) { sheet-of(nine) }
  if fitting == none { page(margin: 15mm, columns: 3, aids) }
}
