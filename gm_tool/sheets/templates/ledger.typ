// The ledger's tables, one after another, over as many pages as they need.

#import "common.typ": *

#let longest-word = 16

#show: styled.with(data.title, longest-word: longest-word)
#show: headings
#set page(paper: data.paper, margin: 15mm, numbering: "1 / 1")

// A stack over the evening, with a dotted line at the level where it began.
#let chart(points) = box(width: 30mm, height: 6mm, {
  let points = if points.len() == 1 { points * 2 } else { points }
  let (low, high) = (calc.min(..points), calc.max(..points))
  let level(point) = if low == high { 3mm } else { 6mm * (high - point) / (high - low) }
  let corners = points.enumerate().map(((place, point)) => (30mm * place / (points.len() - 1), level(point)))
  place(line(start: corners.first(), length: 30mm, stroke: (thickness: 0.5pt, dash: "dotted")))
  let strokes = (curve.move(corners.first()), ..corners.slice(1).map(curve.line))
  place(curve(stroke: (thickness: 1.1pt, join: "round"), ..strokes))
})

#let cell(column, value) = {
  if column.kind == "chart" { return chart(value) }
  if column.kind == "change" { strong(with-minus(value)) } else { value }
}

// Figures and short words take the room that they need. Longer text shares the rest, by its length.
#let widths(part) = {
  let lengths = part.columns.enumerate().map(((place, column)) => {
    if column.kind == "text" { calc.max(..part.rows.map(row => row.at(place).clusters().len())) } else { 0 }
  })
  let shortest-to-share = if calc.max(..lengths) > longest-word { longest-word + 1 } else { 1 }
  lengths.map(length => if length >= shortest-to-share { calc.clamp(length, 20, 60) * 1fr } else { auto })
}

#heading(data.title)
#h(1fr) #data.days

#for part in data.tables {
  block(above: 1.3em, below: 0.2em, sticky: true, banner(part.title))
  let kinds = part.columns.map(column => column.kind)
  if part.rows != () {
    block(above: 0pt, table(
      columns: widths(part),
      align: kinds.map(kind => horizon + if kind in ("number", "change") { right } else { left }),
      inset: (x: 0.5em, y: 0.42em),
      stroke: (x, y) => (bottom: if y == 0 { 0.9pt } else { hairline }),
      table.header(..part.columns.map(column => strong(column.title))),
      ..part.rows.map(row => part.columns.zip(row).map(pair => cell(..pair))).flatten(),
    ))
  }
  if part.note != "" { par(emph(part.note)) }
}
