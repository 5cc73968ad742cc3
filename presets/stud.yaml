# yaml-language-server: $schema=preset.schema.json
#
# Seven-card stud. To change a rule, save a file of your own that says `extends: stud`, and only what differs.
# The page for authors in the manual explains every key.

game: custom
title: {en: Seven-card stud, ru: Семикарточный стад, pl: Stud siedmiokartowy}
called:
  ru: [стад, семикарточный стад]
  en: [stud, seven-card stud]
aim:
  en: Make the best five of your seven cards, four of which everyone sees.
  ru: Соберите лучшие пять карт из своих семи, четыре из которых видны всем.
  pl: Ułóż najlepsze pięć ze swoich siedmiu kart, z których cztery widzą wszyscy.

players: [2, 8]
deck: 52
ante: 1
betting: casino
limit: fixed

steps:
  - deal: 2
  - deal_up: 1
  - bet: {size: 5, bring_in: 2, first: lowest-card}
  - deal_up: 1
  - bet: {size: 5, open_pair: 10, first: best-hand}
  - repeat:
      times: 2
      steps:
        - deal_up: 1
        - bet: {size: 10, first: best-hand}
  - deal: 1
  - bet: {size: 10, first: best-hand}

ranking: poker
assumed: [ante, bet, betting, limit]
