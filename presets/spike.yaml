# yaml-language-server: $schema=preset.schema.json
#
# Sabacc: Corellian Spike. To change a rule, save a file of your own that says `extends: spike`,
# and only what differs. The page for authors in the manual explains every key.

game: custom
title: {en: "Sabacc: Corellian Spike", ru: "Сабакк: Кореллианский шип", pl: "Sabak: Koreliański Kolec"}
called:
  en: [spike, corellian spike]
  ru: [спайк, шип, кореллианский шип, кореллианский спайк]
  pl: [kolec, koreliański kolec]
aim:
  en: Make your cards add up to zero.
  ru: Соберите карты, сумма которых равна нулю.
  pl: Zbierz karty, których suma wynosi zero.

players: [2, 8]
ante: 2
carry: {ante: 1, total: 0}   # a winning hand takes it if its total is zero

steps:
  - deal: 2
  - repeat:
      times: 3
      steps:
        - turn: [stand, gain, swap]
        - bet
        - doubles

deck: sabacc
ranking:
  target: 0
  hands:                     # best first; a zero is a sylop
    - name: {en: Pure sabacc, ru: Чистый сабакк, pl: Czysty sabak}
      cards: 0 0
    - name: {en: Full sabacc, ru: Полный сабакк, pl: Pełny sabak}
      cards: +10 +10 -10 -10 0
    - name: {en: Fleet, ru: Флот, pl: Flota}
      total: 0
      sets: 4
      holds: 0
    - name: {en: Yee-haa, ru: Йи-ха, pl: Ji-ha}
      total: 0
      sets: 2
      holds: 0
    - name: {en: Rhylet, ru: Райлет, pl: Rhylet}
      total: 0
      sets: [3, 2]
      same_sign: true
    - name: {en: Squadron, ru: Эскадрилья, pl: Eskadra}
      total: 0
      sets: 4
    - name: {en: Gee whiz, ru: Ух ты, pl: O rany}
      cards: +1 +2 +3 +4 -10 or -1 -2 -3 -4 +10
    - name: {en: Straight khyron, ru: Стрит-хайрон, pl: Strit khyron}
      total: 0
      run: 4
    - name: {en: Banthas wild, ru: Дикие банты, pl: Dzikie banthy}
      total: 0
      sets: 3
    - name: {en: Rule of two, ru: Правило двух, pl: Zasada dwóch}
      total: 0
      sets: [2, 2]
    - name: {en: Pair, ru: Пара, pl: Para}
      total: 0
      sets: 2
    - name: {en: Sabacc, ru: Сабакк, pl: Sabak}
      total: 0
    - name: {en: Nulrhek, ru: Нулрек, pl: Nulrhek}
  best_set: lowest
  ties: [plus, more-cards, plus-total, highest-card]

assumed: [ante, carry, turn, doubles, ranking]
