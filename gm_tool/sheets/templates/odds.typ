// The rule sheet's optional page of chances. A darker cell is a likelier one.

#import "common.typ": banner, hairline, with-minus

#let chances(grid) = block(breakable: grid.rows.len() > 30, above: 0.9em, {
  banner(grid.title)
  block(above: 0.2em, table(
    columns: (auto, ..grid.columns.map(_ => 1fr)),
    align: center + horizon,
    inset: (x: 0.35em, y: 0.33em),
    stroke: (x, y) => (bottom: if y == 0 { 0.9pt } else { hairline }, right: if x == 0 { 0.9pt }),
    fill: (x, y) => if x > 0 and y > 0 { luma(100% - 22% * grid.rows.at(y - 1).last().at(x - 1)) },
    table.header(grid.corner, ..grid.columns.map(title => strong(with-minus(title)))),
    ..grid.cells.map(((label, ..shares)) => (strong(with-minus(label)), ..shares)).flatten(),
  ))
})

#let odds-page(odds) = {
  pagebreak(weak: true)
  let body = {
    block(text(size: 1.5em, strong(odds.title)))
    for line in odds.lines + odds.notes { par(line) }
    odds.grids.map(chances).join()
  }
  layout(room => {
    let fits(size) = measure(block(width: room.width, text(size: size, body))).height <= room.height
    let size = (13pt, 12pt, 11pt, 10pt, 9.5pt).find(fits)
    text(size: if size == none { 11pt } else { size }, body)
  })
}
