# yaml-language-server: $schema=preset.schema.json
#
# Poker with 36 cards, six to ace. The lowest straight is A-6-7-8-9. It deals to seven players at most.
# Every other rule comes from poker.yaml, which explains them all.

extends: poker
deck: 36
