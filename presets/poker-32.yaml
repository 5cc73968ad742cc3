# yaml-language-server: $schema=preset.schema.json
#
# Poker with 32 cards, seven to ace. The lowest straight is A-7-8-9-10. It deals to six players at most.
# Every other rule comes from poker.yaml, which explains them all.

extends: poker
deck: 32
