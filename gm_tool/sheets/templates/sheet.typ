// A player aid: two columns, in the largest type at which they fit on one page.

#import "common.typ": *
#import "cards.typ": picture
#import "odds.typ": odds-page

#let sizes = range(28, 18, step: -1).map(halves => halves * 0.5pt)
// Notes move to the next page rather than make the rules smaller than this.
#let smallest-for-notes = 10.5pt
// Longer notes never fit beside the rules, and measuring them is slow.
#let most-bytes-of-notes = 10000
#let gutter = 6mm
#let gap = 0.7em
#let padding = 0.32em
#let most-air = 0.45em

#show: styled.with(data.title)
#show: headings
#set par(linebreaks: "optimized")
#set text(costs: (runt: 400%))
#set page(paper: data.paper, margin: (x: 11mm, y: 10mm))

#let raised = super.with(typographic: false, size: 0.7em, baseline: -0.3em)
#let sign(mark) = strong(if mark == "*" { mark } else { raised(mark) })

#let marked(entry, words) = {
  words
  if entry.mark != "" { sym.wj + entry.mark.clusters().map(sign).join() }
}

#let wording(entry, stacked: false) = {
  let said = with-minus(entry.text)
  if entry.strong { said = strong(said) }
  if entry.term != "" { strong(with-minus(entry.term)) }
  if entry.term != "" and entry.text != "" { if stacked { linebreak() } else { h(0.3em) + " " } }
  marked(entry, said)
}

#let scale-table(pairs) = grid(
  columns: pairs.map(_ => 1fr),
  align: center,
  inset: (x: 0.1em, y: 0.25em),
  stroke: hairline,
  ..pairs.map(pair => pair.first()),
  ..pairs.map(pair => strong(pair.last())),
)

// The picture stands beside the words, or below them if it would squeeze them. Its caption goes wherever it fits.
#let illustrated(entry, room) = {
  let shown = picture(entry, versus: data.versus)
  let caption = if entry.caption != "" { text(size: 0.92em, emph(with-minus(entry.caption))) }
  let rows = if shown == none { (wording(entry),) } else {
    let width = measure(shown).width
    let words = wording(entry, stacked: true)
    if caption != none and measure(caption).width <= 1.2 * width {
      width = calc.max(width, measure(caption).width)
      (shown, caption) = (stack(spacing: 0.3em, align(center, shown), align(center, caption)), none)
    }
    if width > 0.9 * room { shown = scale(0.9 * room / width * 100%, reflow: true, box(width: width, shown)) }
    if width > 0.62 * room and width + measure(words).width > 0.94 * room {
      (wording(entry), align(right, shown))
    } else {
      (grid(columns: (1fr, width + 0.1pt), column-gutter: 0.4em, align: horizon, words, shown),)
    }
  }
  if entry.scale != () { rows.push(scale-table(entry.scale)) }
  if caption != none { rows.push(caption) }
  if rows.len() == 1 { rows.first() } else { stack(spacing: 0.4em, ..rows) }
}

#let step-number(number) = box(width: 1.1em, height: 0.66em, place(center + horizon, circle(
  radius: 0.58em,
  stroke: 0.8pt,
  inset: 0pt,
  place(center + horizon, text(size: if number < 10 { 1em } else { 0.8em }, strong(str(number)))),
)))

#let section(part, room, air: 0pt) = context {
  // Short terms get a column of their own, which is quicker to scan.
  let is-tabbed = part.entries.all(entry => (
    entry.term != "" and entry.text != "" and entry.scale == () and picture(entry) == none
      and measure(strong(entry.term)).width < 0.27 * room
  ))
  let cells(number, entry) = {
    if part.kind == "steps" { (step-number(number),) }
    if is-tabbed { (strong(with-minus(entry.term)) + h(0.15em),) }
    (illustrated(if is-tabbed { (..entry, term: "") } else { entry }, room),)
  }
  banner(with-minus(part.title))
  block(above: 0pt, grid(
    columns: (auto,) * (int(part.kind == "steps") + int(is-tabbed)) + (1fr,),
    inset: (x: 0.25em, y: padding + air),
    fill: if part.kind == "example" { shade },
    stroke: (x, y) => if y > 0 and part.kind == "ranks" { (top: hairline) },
    ..part.entries.enumerate(start: 1).map(pair => cells(..pair)).flatten(),
  ))
}

#let column-width(room) = (room.width - gutter) / 2

#let column(parts, width, air) = for part in parts { block(above: gap, below: 0pt, section(part, width, air: air)) }

#let head = {
  block(below: 0.8em, heading(data.title))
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
  let meanings = data.legend.map(((mark, meaning)) => sign(mark) + sym.space.nobreak + meaning)
  block(above: gap, width: 100%, stroke: (top: 0.9pt), inset: (top: 0.45em), text(size: 0.9em, meanings.join(h(1.5em))))
}

#let notes = if data.notes.text != "" {
  block(above: gap, below: 0.5em, sticky: true, banner(data.notes.title))
  for paragraph in data.notes.text.split(regex("\n\s*\n")) { par(linebreaks: "simple", paragraph) }
}

// How the sections fall into columns at one type size, and the height that is left over.
#let plan(size, room, with-notes) = {
  let height(body, width) = measure(block(width: width, text(size: size, body))).height
  let space = gap.em * size
  let heights = data.sections.map(part => height(section(part, column-width(room)), column-width(room)) + space)
  let halves(split) = (heights.slice(0, split), heights.slice(split)).map(half => half.sum(default: 0pt))
  let split = range(heights.len() + 1).rev().sorted(key: split => calc.max(..halves(split))).first()
  let around = (head, legend, if with-notes { notes }).filter(part => part != none)
  let free = room.height - around.map(part => height(part, room.width) + space).sum()
  (size: size, split: split, spare: halves(split).map(half => free - half), with-notes: with-notes)
}

// The plan with the largest of these sizes that fits, or none.
#let largest-fit(sizes, room, with-notes) = if sizes != () {
  let middle = calc.quo(sizes.len(), 2)
  let tried = plan(sizes.at(middle), room, with-notes)
  let fits = calc.min(..tried.spare) >= 0pt
  let other = largest-fit(if fits { sizes.slice(0, middle) } else { sizes.slice(middle + 1) }, room, with-notes)
  if other != none { other } else if fits { tried }
}

// If even the smallest size is too large, the columns run on to the next page.
#let best-plan(room) = {
  let may-share = notes != none and data.notes.text.len() < most-bytes-of-notes
  let found = if may-share { largest-fit(sizes.filter(size => size >= smallest-for-notes), room, true) }
  if found == none { found = largest-fit(sizes, room, false) }
  if found == none { plan(smallest-for-notes, room, false) } else { found }
}

#context {
  let room = (width: page.width - 2 * page.margin.left.length, height: page.height - 2 * page.margin.top.length)
  let (size, split, spare, with-notes) = best-plan(room)
  set text(size: size)
  let columns = (data.sections.slice(0, split), data.sections.slice(split)).zip(spare).map(((parts, spare)) => {
    // Spare height is shared out between the rows, so that both columns end level.
    let rows = parts.map(part => part.entries.len()).sum(default: 0)
    column(parts, column-width(room), calc.max(0pt, calc.min(spare / calc.max(2 * rows, 1), most-air.em * size)))
  })
  head
  block(above: gap, below: 0pt, grid(columns: (1fr, 1fr), column-gutter: gutter, ..columns))
  if with-notes { notes }
  legend
  if not with-notes { notes }
}

#if data.odds != none { odds-page(data.odds) }
