// Slips, two abreast, with dashed lines to cut along. One is split between pages only if it may be longer than a page.
// A row is one line of text, since table cells and drawn boxes take Typst several times the memory.

#import "common.typ": *

#show: styled.with(data.title, longest-word: 30)
#set page(paper: data.paper, margin: 10mm)

#let most-lines-on-one-page = 36
#let letters-in-a-line = 28

#let wording(due) = " " + due.other + ": " + due.what
#let row(due) = text(size: 16pt, "☐" * due.boxes) + wording(due)

#let is-long(each) = {
  let lines(words) = calc.ceil(words.clusters().len() / letters-in-a-line)
  let rows = each.sides.map(side => 2 + side.dues.map(due => lines("  " * due.boxes + wording(due))).sum())
  2 * lines(each.name) + rows.sum() > most-lines-on-one-page
}

#let slip(each) = {
  [#text(size: 16pt, weight: "bold", each.name) #h(1fr) #text(size: 8pt, data.session)]
  for side in each.sides {
    block(above: 1.1em, below: 0.7em, sticky: true, strong(side.title))
    par(leading: 0.35em, side.dues.map(row).join(linebreak()))
  }
}

#if data.slips == () { data.empty } else {
  grid(
    columns: (1fr, 1fr),
    inset: 5mm,
    stroke: (thickness: 0.5pt, dash: "dashed"),
    ..data.slips.map(each => grid.cell(breakable: is-long(each), slip(each))),
  )
}
