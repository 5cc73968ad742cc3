// Ten to a page, with lines to cut along.

#import "common.typ": *
#show: styled.with(data.title, longest-word: 14)
#set page(paper: data.paper, margin: (x: 14mm, y: 11mm))

#let badge(each) = grid(
  columns: (42mm, 1fr),
  align: horizon,
  image(bytes(each.picture), format: "svg", width: 42mm),
  {
    block(text(size: if each.name.clusters().len() > 20 { 11pt } else { 16pt }, weight: "bold", each.name))
    text(size: 9pt, each.advice)
  },
)

#grid(
  columns: (1fr, 1fr),
  rows: 50mm,
  inset: 2mm,
  align: horizon,
  stroke: (paint: luma(150), thickness: 0.4pt, dash: "dashed"),
  ..data.badges.map(each => grid.cell(breakable: false, badge(each))),
)
