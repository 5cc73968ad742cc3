# yaml-language-server: $schema=preset.schema.json
#
# Poker with two jokers. Each becomes whichever card, not already in that hand, makes the hand best.
# Every other rule comes from poker.yaml, which explains them all.

extends: poker
deck: 54
