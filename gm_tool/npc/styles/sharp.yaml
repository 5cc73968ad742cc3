# Plays as well as it can. Every other style starts from this one.
# To make your own, copy this file, change the numbers, and write `npc NAME my-style.yaml`.

caution: 2       # points of chance that it wants above the pot's odds before it calls; below 0 it calls too much
bets_from: 58    # the chance against one rival, in per cent, from which a hand is worth a bet; a raise needs more
aggression: 95   # how often it does bet or raise such a hand, in per cent
bet_size: 80     # its usual bet, in per cent of the pot; its best hands bet more
bluffs: 10       # how often it bets a poor hand that nobody has bet against, in per cent
belief: 100      # how much strength it reads into its rivals' bets and draws; at 0 it ignores them
care: 100        # how often it works out its choice of cards, in per cent; otherwise it goes by rule of thumb
throws: 0        # how often it makes a move in order to lose, in per cent
cheats: false    # whether it sees all the virtual cards
