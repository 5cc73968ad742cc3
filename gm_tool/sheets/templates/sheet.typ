// A player aid: two columns, in the largest type at which they fit on one page.

#import "common.typ": *
#import "cards.typ": picture
#import "odds.typ": odds-page

#let sizes = range(56, 37, step: -1).map(quarters => quarters * 0.25pt)
// Notes move to the next page rather than make the rules smaller than this.
#let smallest-for-notes = 10.5pt
#let gutter = 6mm
#let gap = 0.7em
#let padding = 0.3em
#let most-air = 0.3em

#show: styled.with(data.title)
#show: headings
#set page(paper: data.paper, margin: (x: 11mm, y: 10mm))

#let marked(entry, words) = {
  words
  if entry.mark != "" { sym.wj + strong(entry.mark) }
}

#let wording(entry, stacked: false) = {
  let said = with-minus(entry.text)
  if entry.strong { said = strong(said) }
  if entry.term != "" { strong(entry.term) }
  if entry.term != "" and entry.text != "" { if stacked { linebreak() } else { h(0.45em, weak: true) + " " } }
  marked(entry, said)
}

// The picture stands beside the words, or below them if it would squeeze them.
#let illustrated(entry) = layout(room => {
  let shown = picture(entry, versus: data.versus)
  let caption = if entry.caption != "" { emph(with-minus(entry.caption)) }
  let width = if shown == none { 0pt } else { measure(shown).width }
  let words = wording(entry, stacked: width > 3em.to-absolute())
  if caption != none { words += linebreak() + caption }
  if shown == none {
    words
  } else if width > 0.62 * room.width {
    stack(spacing: 0.35em, words, align(right, shown))
  } else {
    grid(columns: (1fr, auto), column-gutter: 0.5em, align: horizon, words, shown)
  }
})

#let step-number(number) = box(
  width: 1.25em,
  height: 0.66em,
  place(center + horizon, circle(radius: 0.6em, stroke: 0.8pt, inset: 0pt, place(center + horizon, strong(str(number))))),
)

#let section(part, air: 0pt) = {
  let rows = part.entries.map(illustrated)
  let is-steps = part.kind == "steps"
  if is-steps { rows = rows.enumerate(start: 1).map(((number, row)) => (step-number(number), row)).flatten() }
  banner(with-minus(part.title))
  block(above: 0pt, grid(
    columns: if is-steps { (auto, 1fr) } else { 1fr },
    inset: (x: 0.25em, y: padding + air + if is-steps { 0.05em } else { 0em }),
    fill: if part.kind == "example" { shade },
    stroke: (x, y) => if y > 0 and part.kind == "ranks" { (top: hairline) },
    ..rows,
  ))
}

#let column(parts, air: 0pt) = for part in parts { block(above: gap, below: 0pt, width: 100%, section(part, air: air)) }

#let head = {
  block(below: 0.6em, heading(data.title))
  if data.aim != "" { block(above: 0pt, below: gap, text(size: 1.08em, data.aim)) }
  if data.facts != () {
    block(above: 0pt, below: 0pt, grid(
      columns: data.facts.map(_ => 1fr),
      inset: (x: 0.6em, y: 0.42em),
      align: center + horizon,
      stroke: (x, y) => (y: 0.9pt, left: if x > 0 { hairline }),
      ..data.facts.map(fact => {
        text(size: 0.92em, fact.term) + linebreak() + text(size: 1.15em, marked(fact, strong(fact.text)))
      }),
    ))
  }
}

#let legend = if data.legend != () {
  let meanings = data.legend.map(((sign, meaning)) => strong(sign) + sym.space.nobreak + meaning)
  block(above: gap, width: 100%, stroke: (top: 0.9pt), inset: (top: 0.45em), text(size: 0.9em, meanings.join(h(1.5em))))
}

#let notes = if data.notes.text != "" {
  block(above: gap, below: 0.5em, sticky: true, banner(data.notes.title))
  for paragraph in data.notes.text.split(regex("\n\s*\n")) { par(paragraph) }
}

// How the sections fall into columns at one type size, and the height that is left over.
#let plan(size, room, with-notes) = {
  let height(body, width) = measure(block(width: width, text(size: size, body))).height
  let space = gap.em * size
  let heights = data.sections.map(part => height(section(part), (room.width - gutter) / 2) + space)
  let halves(split) = (heights.slice(0, split), heights.slice(split)).map(half => half.sum(default: 0pt))
  let split = range(heights.len() + 1).rev().sorted(key: split => calc.max(..halves(split))).first()
  let around = (head, legend, if with-notes { notes }).filter(part => part != none)
  let free = room.height - around.map(part => height(part, room.width) + space).sum()
  (size: size, split: split, spare: halves(split).map(half => free - half), with-notes: with-notes)
}

#let best-plan(room) = {
  let tries = sizes.map(size => (size, false))
  if notes != none { tries = sizes.filter(size => size >= smallest-for-notes).map(size => (size, true)) + tries }
  for (size, with-notes) in tries {
    let tried = plan(size, room, with-notes)
    if calc.min(..tried.spare) >= 0pt { return tried }
  }
  plan(sizes.last(), room, false)
}

#context {
  let room = (width: page.width - 2 * page.margin.left.length, height: page.height - 2 * page.margin.top.length)
  let (size, split, spare, with-notes) = best-plan(room)
  set text(size: size)
  let columns = (data.sections.slice(0, split), data.sections.slice(split)).zip(spare).map(((parts, spare)) => {
    // Spare height is shared out between the rows, so that both columns end level.
    let rows = parts.map(part => part.entries.len()).sum(default: 0)
    column(parts, air: calc.max(0pt, calc.min(spare / calc.max(2 * rows, 1), most-air.em * size)))
  })
  head
  block(above: gap, below: 0pt, grid(columns: (1fr, 1fr), column-gutter: gutter, ..columns))
  if with-notes { notes }
  legend
  if not with-notes { notes }
}

#if data.odds != none { odds-page(data.odds) }
