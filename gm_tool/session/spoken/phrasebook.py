"""What people say. Each entry lists phrases that mean the same, and its translation lists that language's own."""

from gm_tool.core.vocabulary import keyword

# Moves. The first phrase of a translation is one word.
CHECKS = keyword("checks, checked, knocks, check it")
CALLS = keyword("calls, called, matches, match, sees, see, snap calls")
BETS = keyword("bets, opens, open, stakes, stake, wagers, wager, risks, leads, puts in, makes a bet, places a bet")
RAISES = keyword("raises, raised, reraise, reraises, re-raise, re-raises, ups, makes it, make it, bumps")
GOES_ALL_IN = keyword("shoves, shove, jams, all in, all-in, bets all, bets everything, bet all, bet everything")
FOLDS = keyword("folds, folded, mucks, muck, gives up, drops out")
PASSES = keyword("passes, pass, passed")
THROWS_AWAY = keyword("throws, throws away, throws in, tosses, drops")
NOBODY_BETS = keyword("nobody bets, no bets, no one bets, check around, checks around, checked around")
DRAWS = keyword("draws, drew, swaps, swap, trades, trade, trades in, changes, replaces, replace, exchanges, exchange")
DISCARDS = keyword("discards, discard, discarded")
STANDS_PAT = keyword("pat, stands pat, stand pat, stays pat, stands, stand, keeps all, keep all, no draw")
KEEPS = keyword("keeps, kept, selects, select, picks, sets aside, set aside")
STANDS = keyword("stands, stays, stay, sticks, stick, holds")
GAINS = keyword("gains, hits, draws, draw, takes, take, twists, another")
TAKES_CARDS = keyword("takes, take, took")
SWAPS = keyword("swaps, swapped")
TRADES = keyword("trades, traded")
LOCKS = keyword("locks, locked")
POSTS = keyword("posts, posted")
PUTS = keyword("puts, throws in, tosses in")
ANTES = keyword("antes, anted")
SHOWS = keyword("shows, showed, reveals, reveal, turns over, tables, lays out, announces, declares, claims, says")
LAYS = keyword("lays, laid, plays, play, puts down, lays down")
ROLLS = keyword("rolls, rolled, dice, die, target, the dice, dice are, dice say, dice show")
BOARD_IS = keyword("flop, river, turn, the flop, the river, the turn, the board")
DEALS = keyword("deals, dealt, new hand, next hand, start hand, start a hand, start the hand, another hand, new deal")
DEALS_NEXT = keyword("deals next, will deal, next dealer, is dealer, is the dealer, to deal")
# Translators: one letter for a move.
SHORT_CHECK = keyword("x")
SHORT_CALL = keyword("c")
SHORT_BET = keyword("b")
SHORT_RAISE = keyword("r")
SHORT_FOLD = keyword("f")
SHORT_SHOW = keyword("s")

# People.
WINS = keyword(
    "wins, won, winner, winners, takes the pot, takes pot, take the pot, takes it, gets the pot, pot to, pot goes to, "
    "give pot to, give the pot to, award pot, award the pot, hand to, splits, split, share, chop, tie"
)
JOINS = keyword("joins, join, sits, sit, sits down, sit down, seat, takes a seat, new player, new players, players")
RETURNS = keyword("returns, return, back, comes back, sits in, sits back in, sits back down, back in, rejoins")
STEPS_OUT = keyword("away, steps out, steps away, steps outside, sits out, sit out, sitting out, gets up, stands up")
LEAVES = keyword("leaves, left, quits, goes home, remove")
FOR_GOOD = keyword("for good, forever, permanently, free seat, free the seat")
FOR_NOW = keyword("for now, for a while, keep seat, keep the seat, keeps seat, keep his seat, keep her seat, hold seat")
WITH_REFUND = keyword("refunded, refund him, refund her, refund stakes, stakes back, gets stakes back, return stakes")

# Chips, things and debts.
OWES = keyword("owes, debt")
SETTLES = keyword("settles, settled, grants, granted, grant, fulfils, fulfills, fulfilled, repays, repaid, clear")
PAYS = keyword("pays, pays back, pays off")
HANDS_OVER = keyword("gives, gave, hands, hand, handed, passes, pass, lends, tips, transfers, transfer, returns")
HAS_PAID = keyword("has paid")
GETS = keyword("gets, got, receives, finds, found, owns, picks up, gains")
HAS = keyword("has, have, is holding")
# Translators: the word that stands before a name to say what they have.
AT_PERSON = keyword("at")
LOSES = keyword("loses, lost, lose")
TAKES_AWAY = keyword("confiscate, remove, take away")
BUYS = keyword("buys, buy, bought, buys in, buy in, buy-in, buyin, rebuy, rebuys, tops up, top up")
CASHES_OUT = keyword("cashes, cashes out, cash out, cash-out, cashout, cashes in, withdraws, sells")
HEALS = keyword("heals, regains, recovers, restores")

# The rest of the evening.
TESTS = keyword("tests, tries, attempts, contest, pressure test, skill test")
TAKES_BACK = keyword("oops, take back, take that back, go back, revert, undo that, undo last")
CALLS_OFF = keyword("cancel test, cancel the test, call off, call off the test")
VOIDS = keyword("void, void hand, void the hand, cancel hand, cancel the hand, scrap hand, scrap the hand")
NETS = keyword("net debts, net wishes, net out, cancel out, offset, cancel out debts, cancel mutual debts")
LEDGER = keyword("debts, balance, balances, summary, accounts, totals, results, standings, score, scores, who owes")
NOTES = keyword("memo, remember, reminder")
ASKS_HELP = keyword("?, commands")
NEXT_TURN = keyword("next turn, end turn")
ENDS_SCENE = keyword("end scene, end the scene, end fight, end the fight, end combat, fight over, scene over")
STARTS_SCENE = keyword("fight, combat, start scene, start fight, start combat, new scene, encounter")
PLAYS = keyword("play, playing, we play, let's play, switch to, change to, switch game to, change game to, new game")
TURNS_TO = keyword("new table, open table, switch to table, go to table, back to table, switch table")
LISTS = keyword("show, list, view")

# Small words.
EVERYONE = keyword(
    "everyone, everybody, everyone else, everybody else, the rest, rest, others, the others, both, around"
)
EVERYTHING = keyword("everything, in full, up")
MYSELF = keyword("I, me")
OTHER_PRONOUNS = keyword("he, she, we, they, you, it, nobody, someone")
ASIDES = keyword("then, now, ok, so, also, too, just, only, again, please, is, are, goes, go, actually, out of turn")
ARTICLES = keyword("a, an, the, his, her, their, my")
OF_THE_HAND = keyword("it, that, this, hand, cards, pot, bet, the bet, round, table, seat, game, left, remaining")
TO_PERSON = keyword("to, for")
FROM_PERSON = keyword("from")
SMALL_WORDS = keyword("with, of, for, in, into, at, up, over, on, out")
AT_TARGET = keyword("at, on")
BECOMES = keyword("=, to, is, now, set to")
MORE = keyword("more, extra, on top")
IN_TOTAL = keyword("total, in all, altogether")
IN_CHIPS = keyword("chips, chip")
IN_WISHES = keyword("wishes, wish")
IN_CARDS = keyword("cards, card")
ONE_CARD = keyword("card")
USUAL_STATS = keyword("life, wounds, strength, agility, health, hp, mana, luck, stress, armor, armour, cunning, will")

# Numbers.
PLUS = keyword("plus")
MINUS = keyword("minus, negative")
NUMBERS = {
    keyword("zero"): 0,
    keyword("one"): 1,
    keyword("two"): 2,
    keyword("three"): 3,
    keyword("four"): 4,
    keyword("five"): 5,
    keyword("six"): 6,
    keyword("seven"): 7,
    keyword("eight"): 8,
    keyword("nine"): 9,
    keyword("ten"): 10,
    keyword("fifteen"): 15,
    keyword("twenty"): 20,
    keyword("thirty"): 30,
    keyword("forty"): 40,
    keyword("fifty"): 50,
    keyword("hundred"): 100,
}

# Cards.
# Translators: the thirteen ranks from the two to the ace. Forms of one rank are joined by "-".
RANKS = keyword("deuce, trey, four, five, six, seven, eight, nine, ten, jack, queen, king, ace")
# Translators: the same, as they are said of two or more cards.
MANY_RANKS = keyword(
    "twos-deuces, threes, fours, fives, sixes, sevens, eights, nines, tens, jacks, queens, kings, aces"
)
OF_A_KIND = {
    keyword("pair, a pair, one pair"): 2,
    keyword("trips, set, a set, three of a kind"): 3,
    keyword("quads, four of a kind"): 4,
}
TWO_PAIRS = keyword("two pair, two pairs, 2 pair, 2 pairs")
FIVE_CARDS = keyword("straight, a straight, full house, a full house")
FLUSH = keyword("flush, a flush")
NO_SUITS = keyword("offsuit, rainbow, mixed suits, unsuited")
BETWEEN_CARDS = keyword("of, and, with, all, the, high, kicker")
SUM_IS = keyword("sum, total of, totals, adds up to")
OF_THE_SUIT = keyword("in suit, on suit, of the suit, of suit, suit, matching, right suit, of the right suit")

# Tests.
AGAINST = keyword("against, versus, vs., v")
BONUS = keyword("bonus, bonus of, difficulty")
TWICE = keyword("twice, double")
NEEDS = keyword("needs, needed, requires, required")
SUCCESSES = keyword("successes, success")
NO_CARDS = keyword("no cards")
THE_GM = keyword("the GM, GM")
IN_ORDER = keyword("order, in order, turn order, initiative")
