# yaml-language-server: $schema=preset.schema.json
#
# Blackjack, against a banker. To change a rule, save a file of your own that says `extends: blackjack`,
# and only what differs. The page for authors in the manual explains every key.

game: custom
title: {en: Blackjack, ru: Блэкджек, pl: Blackjack}
called:
  en: [blackjack]
  ru: [блэкджек, блекджек]
  pl: [blackjack, blekdżek]
aim:
  en: Come nearer to 21 than the banker does, and do not go over.
  ru: Подойдите к 21 ближе банкомёта, но без перебора.
  pl: Zbliż się do 21 bardziej niż bankier, ale nie przekrocz tej sumy.
notes:
  en: There is no splitting or insurance.
  ru: Сплита и страховки нет.
  pl: Nie ma rozdzielania par ani ubezpieczenia.

players: [2, 8]
ante: 0
banker:
  ties: push                 # a tie gives the stake back
  stands: 17                 # the banker takes cards below 17, and no more
  stays: true                # the deal does not move on

steps:
  - bet
  - deal_up: 1
  - deal: 1
  - hit: {double: true}

deck: 52
ranking:
  target: 21
  bust: over
  values: {A: [1, 11]}
  hands:
    - name: {en: Blackjack, ru: Блэкджек, pl: Blackjack}
      cards: A K or A Q or A J or A T
      pays: 3 to 2
