// What every printed page shares. All text comes from `data`, as strings, which Typst never reads as markup.

#let data = json(bytes(sys.inputs.data))

// Both are built into Typst.
#let fonts = ("Libertinus Serif", "DejaVu Sans Mono")
#let symbol-font = "DejaVu Sans Mono"

// Dark enough to stay legible on a printer with no colour.
#let inks = (plain: black, red: rgb("#b3121b"), green: rgb("#0b6630"))
#let shade = luma(235)
#let hairline = 0.4pt + luma(150)

#let styled(title, longest-word: 27, body) = {
  set document(title: title)
  set text(font: fonts, lang: data.language, size: 11pt, hyphenate: false, ligatures: false)
  set par(leading: 0.48em, spacing: 0.7em)
  // A word too long for its line would run off the page, so let it break anywhere.
  show regex("\S{" + str(longest-word + 1) + ",}"): word => {
    let letters = word.text.clusters()
    // Thousands of one-letter pieces would take minutes to set.
    letters.chunks(if letters.len() > 1000 { 24 } else { 1 }).map(piece => box(piece.join())).join()
  }
  body
}

// For the program's own figures. Users' text prints as typed.
#let hyphen-as-minus = regex("(^|[\s(])-([0-9])")
#let with-minus(words) = words.replace(hyphen-as-minus, found => found.captures.join("−"))

#let banner(title) = block(
  width: 100%,
  fill: black,
  inset: (x: 0.5em, y: 0.36em),
  radius: 0.2em,
  sticky: true,
  below: 0.2em,
  heading(level: 2, text(fill: white, title)),
)

#let headings(body) = {
  show heading: it => text(weight: "bold", it.body)
  show heading.where(level: 1): set text(size: 26pt)
  show heading.where(level: 2): set text(size: 0.9em)
  body
}
