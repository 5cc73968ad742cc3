# Tight: it folds what is doubtful, and a bet from it means a hand.
extends: sharp
caution: 10
bets_from: 70
aggression: 80
bet_size: 55
bluffs: 2
belief: 140
