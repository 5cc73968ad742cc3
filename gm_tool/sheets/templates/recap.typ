// The story of the evening, as running text.

#import "common.typ": *

#show: styled.with(data.title, longest-word: 40)
#show heading.where(level: 1): set text(size: 22pt)
#show heading.where(level: 2): set block(above: 1.5em, below: 0.7em)
#set page(paper: data.paper, margin: 25mm, numbering: "1 / 1")
#set text(size: 12pt)
#set par(leading: 0.6em, spacing: 0.95em)

#heading(data.title)
#emph(data.days)
#line(length: 100%, stroke: hairline)

#for section in data.sections {
  if section.title != "" { heading(level: 2, section.title) }
  for paragraph in section.paragraphs { par(paragraph) }
}
