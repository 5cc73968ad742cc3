# Loose: it bets often and high, and bluffs.
extends: sharp
caution: -5
bets_from: 48
aggression: 100
bet_size: 110
bluffs: 35
belief: 60
