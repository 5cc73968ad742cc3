// The ledger's tables, one after another, over as many pages as they need.

#import "common.typ": *

#show: styled.with(data.title)
#show: headings
#set page(paper: data.paper, margin: 15mm, numbering: "1 / 1")

// A stack over the evening, with a dotted line at the level where it began.
#let chart(points) = box(width: 30mm, height: 6mm, {
  let points = if points.len() == 1 { points * 2 } else { points }
  let (low, high) = (calc.min(..points), calc.max(..points))
  let level(point) = if low == high { 3mm } else { 6mm * (high - point) / (high - low) }
  let corners = points.enumerate().map(((place, point)) => (30mm * place / (points.len() - 1), level(point)))
  place(line(start: corners.first(), length: 30mm, stroke: (thickness: 0.5pt, dash: "dotted")))
  place(curve(stroke: (thickness: 1.1pt, join: "round"), curve.move(corners.first()), ..corners.slice(1).map(curve.line)))
})

#let cell(column, value) = {
  if column.kind == "chart" { chart(value) } else if column.kind == "change" { strong(with-minus(value)) } else { value }
}

#heading(data.title)
#h(1fr) #data.days

#for part in data.tables {
  block(above: 1.3em, below: 0.2em, sticky: true, banner(part.title))
  let kinds = part.columns.map(column => column.kind)
  let wide = kinds.len() - 1 - kinds.rev().position(kind => kind == "text")
  if part.rows != () {
    block(above: 0pt, table(
      columns: range(kinds.len()).map(place => if place == wide { 1fr } else { auto }),
      align: kinds.map(kind => horizon + if kind in ("number", "change") { right } else { left }),
      inset: (x: 0.5em, y: 0.42em),
      stroke: (x, y) => (bottom: if y == 0 { 0.9pt } else { hairline }),
      table.header(..part.columns.map(column => strong(column.title))),
      ..part.rows.map(row => part.columns.zip(row).map(pair => cell(..pair))).flatten(),
    ))
  }
  if part.note != "" { par(emph(part.note)) }
}
