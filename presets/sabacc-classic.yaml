# yaml-language-server: $schema=preset.schema.json
#
# Sabacc with 76 cards. To change a rule, save a file of your own that says `extends: sabacc-classic`,
# and only what differs. The page for authors in the manual explains every key.

game: custom
title: {en: Classic sabacc, ru: Классический сабакк, pl: Klasyczny sabak}
called:
  en: [sabacc-classic, classic sabacc]
  ru: [сабакк-классика, классический сабакк, сабакк классический]
  pl: [sabak-klasyczny, klasyczny sabak]
aim:
  en: Come nearest to +23 or -23, and do not go beyond.
  ru: Подойдите как можно ближе к +23 или -23, но без перебора.
  pl: Zbliż się do +23 lub -23, ale ich nie przekrocz.

players: [2, 8]
ante: 2
carry:
  ante: 1
  won_by: [idiots-array, pure-sabacc]
  bust_pays: 10              # per cent of the pot, rounded up
  all_bust: true             # if every hand is bust, the pot joins the carry

steps:
  - deal: 2
  - bet
  - repeat:
      times: 3
      steps:
        - turn: [stand, gain, trade, lock]
        - doubles
        - bet

deck:
  ranks: 1..15
  suits:
    - {name: {en: coins, ru: монеты, pl: monety}, sign: ●}
    - {name: {en: flasks, ru: фляги, pl: flaszki}, sign: ▼}
    - {name: {en: sabres, ru: сабли, pl: szable}, sign: ◆}
    - {name: {en: staves, ru: шесты, pl: kije}, sign: ■}
  extra: 0 0 -2 -2 -8 -8 -11 -11 -13 -13 -14 -14 -15 -15 -17 -17    # 0 is the Idiot
ranking:
  target: [23, -23]
  bust: [over, 0]
  hands:
    - name: {en: Idiot's array, ru: Расклад Идиота, pl: Układ Idioty}
      cards: 0 2 3
    - name: {en: Pure sabacc, ru: Чистый сабакк, pl: Czysty sabak}
      total: [23, -23]
  ties: [plus]

assumed: [ante, carry, turn, doubles, ranking]
