# yaml-language-server: $schema=preset.schema.json
#
# Twenty-one, against a banker. To change a rule, save a file of your own that says `extends: twenty-one`,
# and only what differs. The page for authors in the manual explains every key.

game: custom
title: {en: Twenty-one, ru: Очко, pl: Oczko}
called:
  en: [twenty-one, "21"]
  ru: [очко, двадцать одно]
  pl: [oczko, dwadzieścia jeden]
aim:
  en: Come nearer to 21 than the banker does, and do not go over.
  ru: Подойдите к 21 ближе банкомёта, но без перебора.
  pl: Zbliż się do 21 bardziej niż bankier, ale nie przekrocz tej sumy.

players: [2, 8]
ante: 0
banker: true                 # each player stakes against the dealer, who wins ties

steps:
  - bet
  - deal: 2
  - hit

deck: 36
ranking:
  target: 21
  bust: over
  values: {J: 2, Q: 3, K: 4, A: 11}
  hands:
    - name: {en: Two aces, ru: Два туза, pl: Dwa asy}
      cards: A A
      counts: 21

assumed: [banker, ranking]
