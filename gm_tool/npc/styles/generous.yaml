# Plays to lose: it pays with poor hands and makes little of good ones, but never folds a plain winner.
extends: sharp
bet_size: 160
belief: 0
throws: 90
