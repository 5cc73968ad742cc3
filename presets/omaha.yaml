# yaml-language-server: $schema=preset.schema.json
#
# Pot-limit Omaha. To change a rule, save a file of your own that says `extends: omaha`, and only what differs.
# The page for authors in the manual explains every key.

game: custom
title: {en: Omaha, ru: Омаха, pl: Omaha}
called:
  ru: [омаха]
aim:
  en: Make the best five cards from exactly two of your four and three from the board.
  ru: "Соберите лучшие пять карт: ровно две из четырёх своих и три общие."
  pl: "Ułóż najlepsze pięć kart: dokładnie dwie z czterech własnych i trzy wspólne."

players: [2, 10]
deck: 52
ante: 0
blinds: [5, 10]
betting: casino
limit: pot

steps:
  - deal: 4
  - bet
  - board: 3
  - bet
  - board: 1
  - bet
  - board: 1
  - bet

ranking: poker
hole_cards: 2
assumed: [ante, blinds, betting, limit]
