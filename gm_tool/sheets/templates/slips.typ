// Slips, two abreast, with dashed lines to cut along. One is split between pages only if it is longer than a page.

#import "common.typ": *

#show: styled.with(data.title, longest-word: 18)
#set page(paper: data.paper, margin: 10mm)

#let tick-box = box(width: 0.8em, height: 0.8em, stroke: 0.7pt, baseline: 0.08em)

#let slip(each) = {
  grid(
    columns: (1fr, auto),
    gutter: 1em,
    text(size: 16pt, weight: "bold", each.name),
    box(width: 22mm, align(right, text(size: 8pt, data.session))),
  )
  for side in each.sides {
    block(above: 0.9em, below: 0.1em, sticky: true, strong(side.title))
    table(
      columns: (2fr, 3fr, auto),
      align: (left, left, right),
      inset: (x: 0.25em, y: 0.4em),
      stroke: (top: hairline, rest: none),
      ..side.dues.map(due => (due.other, due.what, ((tick-box,) * due.boxes).chunks(4).map(row => row.join(h(0.25em))).join(linebreak()))).flatten(),
    )
  }
}

#if data.slips == () { data.empty } else {
  layout(page => {
    let inset = 5mm
    let fits(each) = measure(slip(each), width: page.width / 2 - 2 * inset).height + 2 * inset < page.height
    grid(
      columns: (1fr, 1fr),
      inset: inset,
      stroke: (thickness: 0.5pt, dash: "dashed"),
      ..data.slips.map(each => grid.cell(breakable: not fits(each), slip(each))),
    )
  })
}
