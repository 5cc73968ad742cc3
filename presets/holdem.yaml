# yaml-language-server: $schema=preset.schema.json
#
# Texas hold'em. To change a rule, save a file of your own that says `extends: holdem`, and only what differs.
# The page for authors in the manual explains every key.

game: custom
title: {en: Texas hold'em, ru: Техасский холдем, pl: Texas hold'em}
called:
  ru: [холдем, техас, техасский холдем]
  pl: [holdem, teksas]
  en: [holdem, texas, texas holdem]
aim:
  en: Make the best five cards from your two and the five on the board.
  ru: Соберите лучшие пять карт из двух своих и пяти общих.
  pl: Ułóż najlepsze pięć kart z dwóch własnych i pięciu wspólnych.

players: [2, 10]
deck: 52
ante: 0
blinds: [5, 10]
betting: casino
limit: none

steps:
  - deal: 2
  - bet
  - board: 3
  - bet
  - board: 1
  - bet
  - board: 1
  - bet

ranking: poker
assumed: [ante, blinds, betting, limit]
