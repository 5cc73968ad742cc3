// The rule sheet's optional page of chances. A darker cell is a likelier one.

#import "common.typ": banner, hairline, with-minus

#let most-columns-side-by-side = 8

#let chances(part) = block(breakable: part.cells.len() > 30, {
  banner(part.title)
  block(above: 0.2em, table(
    columns: (auto, ..part.columns.map(_ => 1fr)),
    align: center + horizon,
    inset: (x: 0.1em, y: 0.4em),
    stroke: (x, y) => (bottom: if y == 0 { 0.9pt } else { hairline }, right: if x == 0 { 0.9pt }),
    fill: (x, y) => if x > 0 and y > 0 { luma(100% - 30% * part.rows.at(y - 1).last().at(x - 1)) },
    table.header(
      box(width: 3em, text(size: 0.8em, part.corner)),
      ..part.columns.map(title => strong(with-minus(title))),
    ),
    ..part.cells.map(((label, ..shares)) => (strong(with-minus(label)), ..shares)).flatten(),
  ))
})

#let odds-page(odds) = page({
  let is-narrow = odds.grids.all(part => part.columns.len() <= most-columns-side-by-side)
  block(text(size: 1.7em, strong(odds.title)))
  for line in odds.lines + odds.notes { par(line.replace("`", "")) }
  v(0.4em)
  grid(columns: (1fr,) * if is-narrow { 2 } else { 1 }, column-gutter: 6mm, row-gutter: 5mm, ..odds.grids.map(chances))
})
