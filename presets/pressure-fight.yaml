# yaml-language-server: $schema=preset.schema.json
#
# A fight on pressure tests. The source has no rules for fights, wounds or helping: these are gm-tool's own house
# rules, meant as an example. Copy this file under another name and put in your own stats and numbers.
#
# Everyone needs strength, agility and life:
#
#     game pressure-fight
#     add Anna; stat Anna strength 8 agility 6 life 8
#     extra Orc x3 strength 6 agility 5 life 4
#     scene Ambush with Anna, Orc1, Orc2, Orc3
#     Anna attack Orc1
#
# The names in this file may also be typed in Russian or Polish: life is жизнь and życie, attack is атака and atak.

extends: pressure
title: {en: A fight under pressure, ru: Бой под давлением, pl: Walka pod presją}
called:
  en: [pressure-fight, combat, fight rules, fighting]
  ru: [бой, давление-бой, боевой, боевые]
  pl: [walka, presja-walka, bojowy, bojowe]

# Each wound takes 2 from every test.
penalties: {wounds: -2}

# With no life left, a character loses their turns.
out_at: {life: 0}

# For `test Anna: +2*agility vs +hard`, and for the actions below.
difficulties: {easy: 10, normal: 20, hard: 30}

# bonus reads the actor's stats, and against the target's.
# each_success changes the target for each success gained. on_failure changes the actor on a failure or bad luck.
actions:
  attack: {bonus: 2*strength, against: 2*agility, need: 3, each_success: {life: -1}}
  shoot: {bonus: 2*agility, against: normal, need: 2, each_success: {life: -1}}
  climb: {bonus: strength+agility, against: normal, need: 2, on_failure: {wounds: 1}}
