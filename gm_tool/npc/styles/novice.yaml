# Calls too much, seldom bets, reads nobody, and draws by rule of thumb.
extends: sharp
caution: -18
bets_from: 70
aggression: 50
bet_size: 40
bluffs: 4
belief: 0
care: 0
