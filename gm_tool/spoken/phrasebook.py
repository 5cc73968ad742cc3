"""What people say. Each entry lists phrases that mean the same, and its translation lists that language's own."""

from gm_tool.core.language import keywords
from gm_tool.core.language.vocabulary import keyword

# Moves. The first phrase of a translation is one word.
CHECKS = keyword(
    "checks, checked, knocks, check it, stays in for free, has checked, checks his option, checks her option, "
    "checks the option, checks back"
)
CALLS = keyword(
    "calls, called, matches, match, sees, see, snap calls, evens, follows, has called, bets the same, "
    "puts in the same, completes, limps, limps in, tops up the blind"
)
BRINGS_IN = keyword("brings in, bring in, bring-in, brings it in, posts the bring-in")
COMPLETES = keyword("completes, complete, completes the bet")
EVENS_UP = keyword("goes along, go along, is in, stays in")
PAYS_UP = keyword("pays, pay, covers")
TO_STAY = keyword("to stay, to stay in, the difference, the rest")
ADDS = keyword("adds, wants")
ADDS_NOTHING = keyword("adds nothing, adds none, doesn't add, doesn't add any, doesn't add anything")
BETS = keyword(
    "bets, opens, open, stakes, stake, wagers, wager, risks, leads, puts in, makes a bet, places a bet, goes for, "
    "starts at, starts with, opens at, comes out with, bets out, starts the betting at, starts the betting with, "
    "opens the betting at, opens the betting with, opens betting at"
)
RAISES = keyword(
    "raises, raised, reraise, reraises, re-raise, re-raises, ups, makes it, make it, bumps, ups it, lifts it, "
    "bumps it, goes up"
)
CHANGES = keyword("change, lower, increase, drop, bump, up, make, set")
GOES_ALL_IN = keyword(
    "shoves, shove, jams, all in, all-in, bets all, bets everything, bet all, bet everything, pushes all in, "
    "pushes everything in, pushes all his chips in, pushes all her chips in, puts everything in, moves all in, "
    "bets it all, puts it all in"
)
FOLDS = keyword(
    "folds, folded, mucks, muck, gives up, drops out, out of the hand, out of this hand, has folded, lets go, "
    "throws in, lays down his cards, lays down her cards, lays it down, bows out, backs out"
)
PASSES = keyword("passes, pass, passed")
THROWS_AWAY = keyword("throws, throws away, tosses, drops")
NOBODY_BETS = keyword(
    "nobody bets, no bets, no one bets, check around, checks around, checked around, no wagers, nobody wagers, "
    "everyone checks it down, it checks through, checks through, checked through, it checks around, no betting, "
    "no more bets, nobody bet"
)
HAVE_BET = keyword("betting, further bets, has bet")
DOES_THE_SAME = keyword("too, same, the same, as well, likewise, also, does too, does the same")
SO_DOES = keyword("so does, so do, same for, as does")
DRAWS = keyword("draws, drew, swaps, swap, trades, trade, trades in, changes, replaces, replace, exchanges, exchange")
DISCARDS = keyword("discards, discard, discarded")
STANDS_PAT = keyword(
    "pat, stands pat, stand pat, stays pat, stands, stand, keeps all, keep all, no draw, doesn't draw, does not draw, "
    "draws nothing, doesn't change any, doesn't swap, doesn't swap any, doesn't change, doesn't exchange, "
    "takes nothing, is happy with, is happy"
)
NO_DRAWS = keyword(
    "no draw, no draws, nobody draws, skip the draw, showdown, straight to showdown, skip to showdown, "
    "skip to the showdown, skip ahead"
)
HAVE_PICKED = keyword("picked, chosen, drawn, selected, have drawn, have swapped, done")
THEIR_OWN = keyword("hers, his, theirs, mine, her cards, his cards, all five, them")
KEEPS = keyword("keeps, kept, selects, select, picks, sets aside, set aside, picked, chose, chooses, selected")
SETS = keyword("sets, puts, lays")
SET_ASIDE = keyword("aside, new cards, new, new card")
THE_NEW_CARD = keyword("new card")
TO_THE_KEPT = keyword("to his selection, to her selection, to the selection, to his hand, to her hand")
STANDS = keyword("stands, stays, stay, sticks, stick, holds")
GAINS = keyword("gains, hits, draws, draw, takes, take, twists, another")
GOES_BUST = keyword("bust, busts, busted, goes bust, went bust, goes over, went over")
TAKES_CARDS = keyword("takes, take, took")
ASKS_FOR = keyword("wants, asks for, needs")
SWAPS = keyword("swaps, swapped")
TRADES = keyword("trades, traded")
LOCKS = keyword("locks, locked")
POSTS = keyword("posts, posted")
POST_BLINDS = keyword(
    "post the blinds, post blinds, put in the blinds, pay the blinds, on the blinds, blinds are in, antes are in, "
    "everyone antes, are the blinds"
)
PUTS = keyword("puts, throws in, tosses in")
ANTES = keyword("antes, anted")
AS_THE_ANTE = keyword("instead of the ante, in place of the ante, as the ante, as his ante, as her ante, for the ante")
STAKING = keyword("staking, offering, putting up, using, puts up, offers, uses")
A_PROMISE = keyword("promise, favour, favor, IOU")
BEFORE_PROMISE = keyword("to, that")
TO_COVER = keyword("to cover, to call, to match, instead of, in place of")
VALUED = keyword("valued, counting, counts, as, at")
IN_PLACE_OF_STAKE = keyword(
    "instead of chips, instead of wishes, in place of chips, in place of wishes, instead, to cover the rest, "
    "for the rest, to make up the rest, to make up the difference, for the difference"
)
SHOWS = keyword("shows, showed, reveals, reveal, turns over, tables, lays out, announces, declares, claims, says")
THAT_THEY_HAVE = keyword("he has, she has, that he has, that she has, comes to, makes")
THEIR_CARDS = keyword(
    "cards, cards are, hand, hand is, cards come to, hand comes to, kicker, highest card, high card, next card, "
    "other card, next highest, besides, plus a, nothing, nothing but, no pair"
)
LAYS = keyword(
    "lays, laid, plays, play, puts down, lays down, drew, put down, answers, responds, replies, counters, defends, "
    "answers with"
)
ROLLS = keyword("rolls, rolled, dice, die, target, the dice, dice are, dice say, dice show")
SUIT_IS = keyword("suit, read, come up")
OF_THE_DICE = keyword("gold, golden, silver, one shows, shows, show, came up, comes up")
BOARD_IS = keyword(
    "flop, river, turn, the flop, the river, the turn, the board, on the flop, on the turn, on the river, flop comes, "
    "turn card, river card, the turn card, the river card, turn brings, river brings"
)
DEALS = keyword(
    "deals, dealt, new hand, next hand, start hand, start a hand, start the hand, another hand, new deal, first hand, "
    "deal cards, deal the cards, shuffle up and deal, shuffle and deal, deal them, deal in"
)
DEALS_AGAIN = keyword("redeal, re-deal, reshuffle")
ANEW = keyword("again, once more, first, next, new, another")
THAT_ONE = keyword("this one, one")
DEALS_NEXT = keyword(
    "deals next, will deal, next dealer, is dealer, is the dealer, to deal, deals the next hand, pass the deal to, "
    "the deal passes to, deal passes to, will deal next, will deal the next hand, is dealing next, deals first, "
    "will deal first, is first to deal, the deal goes to, deal goes to, on the button, is on the button, "
    "has the button"
)
# Translators: one letter for a move.
SHORT_CHECK = keyword("x")
SHORT_CALL = keyword("c")
SHORT_BET = keyword("b")
SHORT_RAISE = keyword("r")
SHORT_FOLD = keyword("f")
SHORT_SHOW = keyword("s")

# People.
THE_BANKER = keyword("banker, the banker")
WINS = keyword(
    "winner, winners, takes the pot, takes pot, take the pot, takes it, gets the pot, pot to, pot goes to, "
    "give pot to, give the pot to, award pot, award the pot, hand to, splits, split, share, chop, tie, goes to, "
    "hand goes to, give it to, give the hand to, split between, split the pot between, winner is, has won, "
    "give this hand to, give hand to, hand is, pot is, pot for, I award the hand to, I award the pot to, "
    "award the hand to, I give the pot to, scoops, scoops the pot, rakes in the pot, takes the hand, chop the pot, "
    "share the pot, shares the pot"
)
BEATS = keyword("wins, won")
BY_RULING = keyword(
    "uncontested, by default, by my ruling, by ruling, unopposed, without showing, no showdown, without a showdown, "
    "nobody shows, no one shows, down, outright"
)
JOINS = keyword(
    "join, sit, sit down, seat, take seats, new players, players, new heroes, heroes, characters, are playing, "
    "play tonight, are in, are new, tonight's players, tonight's players are, players are"
)
JOINS_ALONE = keyword(
    "joins, joined, sits, sits down, takes a seat, new player, new hero, new character, one more, is new, "
    "makes a fourth, takes the empty seat, takes a chair, pulls up a chair, buys in, comes to the table, is dealt in"
)
AND_ALSO = keyword("and also, plus, also")
NEWCOMER = keyword("player, hero, character, newcomer")
USUAL_STACK = keyword(
    "the usual stack, usual stack, the usual chips, the standard stack, a standard stack, same as everyone, "
    "the same stack, like everyone else"
)
AT_THE_TABLE = keyword(
    "at the table, at this table, the table, this table, here, in that order, clockwise, to this table, us"
)
HE_HAS = keyword("he has, she has")
RETURNS = keyword(
    "returns, return, back, comes back, sits in, sits back in, sits back down, back in, rejoins, moves here, "
    "moves over, comes over, moves, walks over, has returned, came back, switches, switches to, moves to, move, "
    "bring back, bring"
)
STEPS_OUT = keyword(
    "away, steps out, steps away, steps outside, sits out, sit out, sitting out, gets up, stands up, is called away, "
    "called away, nips out, goes out, takes a break, got called away, gets called away, has to go, has to leave, "
    "must go, gone, pops out, ducks out, wanders off, was called away"
)
IS_OUT = keyword("is out")
GOES = keyword("goes, is going, heads, is off, off, goes off")
COMES = keyword("comes, come, comes over, go, walks, moves")
APPEARS = keyword(
    "appears, enters, shows up, new extra, minor character, appear, enter, show up, arrive, arrives, turn up, "
    "turns up, burst in, bursts in, come in, comes in, bring in, bring on, spawn, new extras, breaks in, break in, "
    "joins the fight, join the fight, storms in, storm in"
)
AN_EXTRA = keyword("an npc, npc, extra, enemy, monster, minion")
AS_EXTRAS = keyword("as extras, as an extra, as npcs, as minor characters, minor characters, extras, npcs")
I_ADD = keyword("I add, adding")
EACH = keyword("each, each has, each with, apiece, both, all, everyone has, everyone gets, to start")
# Translators: pairs of endings: that of a word after a number, as in `3 guards`, and that of one such.
COUNTED = keyword("s-, ss-ss, sses-ss, ies-y, bies-bie, ves-f, men-man, ches-ch, shes-sh, xes-x")
LEAVES = keyword(
    "leaves, left, quits, goes home, remove, has left, gone home, has gone home, went home, is done for the night, "
    "done for the night"
)
FOR_GOOD = keyword(
    "for good, forever, permanently, free seat, free the seat, free his seat, free her seat, frees his seat, "
    "frees her seat, seat is free, for the night, not coming back, won't be back, will not be back, to bed, home"
)
FOR_NOW = keyword(
    "for now, for a while, keep seat, keep the seat, keeps seat, keep his seat, keep her seat, hold seat, "
    "hold his seat, hold her seat, hold the seat, seat kept, keeps his seat, keeps her seat, keep his place, "
    "keep her place, keep her chair, keep his chair, for a bit, save his seat, save her seat, will be back, "
    "will return, back later, back soon, he'll be back, she'll be back, coming back, back in a bit, "
    "for a few minutes, for a minute, for a moment, to the toilet, to the bathroom, for a smoke, for a drink, "
    "for some air"
)
WITH_REFUND = keyword(
    "refunded, refund him, refund her, refund stakes, stakes back, gets stakes back, return stakes, "
    "refund his stakes, refund her stakes, give him his stakes back, give her her stakes back, give back his stakes, "
    "give back her stakes, give his stakes back, give her stakes back, return his stakes, return her stakes"
)
GIVES_BACK = keyword("back, return, returned, give back, returning, giving back")

# Chips, things and debts.
OWES = keyword("owes, debt, promises, owed")
PROMISES = keyword("promises, vows, swears, has promised, promised")
SETTLES = keyword(
    "settles, settled, grants, granted, grant, fulfils, fulfills, fulfilled, repays, repaid, clear, makes good, "
    "made good, carried out, carries out, clears, cleared, has granted, has fulfilled, completed, has paid off, "
    "settles up, is square, is even, is quits, square, squares up, owes nothing, no longer owes, "
    "no longer owes anything, doesn't owe anything, has settled, has repaid, works off"
)
GRANTS = keyword("does, did, has done, performs, delivers, returns, gives back")
FORGIVES = keyword("forgives, forgave, lets off, waives, writes off")
WHAT_IS_OWED = keyword(
    "he owed, she owed, he owes, she owes, that was owed, of his debts, of her debts, off, that he owes, that she owes"
)
PAYS = keyword("pays, pays back, pays off, paid off, paid back")
HANDS_OVER = keyword(
    "gives, gave, hands, hand, handed, passes, pass, lends, tips, transfers, transfer, returns, lent, tipped, "
    "hands over, counts out, slips, bribes, tosses, loans, gifts, pay back, gives back, hands back"
)
I_GIVE = keyword("I give, I hand, issue, grant him, equip")
HAS_PAID = keyword("has paid")
GETS = keyword(
    "gets, receives, finds, found, owns, picks up, gains, carries, brings, is given, keeps, is awarded, is handed, "
    "earns, acquires, is issued, came with, comes with, arrives with, starts with"
)
PICKS_UP = keyword("picks up, pockets, grabs")
KEEPS_IT = keyword(
    "and keeps it, and takes it, and pockets it, and picks it up, to keep, on him, on her, with him, with her"
)
FROM_THE_STORE = keyword("to start with, at the start, from the stores, from the store, from stock")
# Translators: pairs of endings: that of an adjective before a thing that is given, and its plain one. English has none.
OBJECT_ADJECTIVES = keyword("-")
# Translators: the same for the noun.
OBJECT_NOUNS = keyword("s-s")
NO_THING = keyword(
    "been, gone, done, called, out, away, back, up, off, hurt, hit, enough, nothing, turn, to, it, this, hand, angry, "
    "drunk, quiet, tired, bored, scared, lost, ready, lucky, going, cold"
)
# Translators: endings of words that name a mood or a state, and hardly ever a thing.
STATE_ENDINGS = keyword("ous, ful, less, ive, ed, ient, ical, ier, zzy, py, rsty, gry")
THE_STAKES = keyword("this, hand, pot, win, round")
CHANGES_HANDS = keyword("go, goes, passes, moves")
# Translators: verbs of having, not of getting. With a number of chips they may give the whole stack.
OWNS = keyword("owns, carries, keeps, is left with, is down to, came with, comes with, arrives with, starts with")
HAS = keyword("has, have, is holding, got, has got, holding")
# Translators: the word that stands before a name to say what they have.
AT_PERSON = keyword("at")
LOSES = keyword("loses, lost, lose, drops, uses up, breaks")
IS_LOST = keyword(
    "is stolen, gets stolen, was stolen, is confiscated, gets confiscated, is lost, is gone, is destroyed, is broken, "
    "breaks, is taken away, goes missing, no longer has, throws away, gets rid of, used up, is used up"
)
TAKES_AWAY = keyword("confiscate, remove, take away")
AWAY = keyword("away")
SEIZES = keyword("takes, took, confiscates, steals, stole, seizes, grabs, take, confiscate, steal, seize, take away")
BUYS = keyword("buys, buy, bought, buys in, buy in, buy-in, buyin, rebuy, rebuys, tops up, top up")
CASHES_OUT = keyword("cashes, cashes out, cash out, cash-out, cashout, cashes in, withdraws, sells, turns in, returns")
EXCHANGES = keyword("exchanges, trades, trades in, changes, swaps")
FOR_CASH = keyword("for cash, for money, into cash, into money, for credits, off the table, in cash, as cash")
IN_CASH = keyword("in cash, in real money, with real money, by transfer")
COLLECTS = keyword(
    "takes his winnings, takes her winnings, collects his winnings, collects her winnings, takes the money"
)
WITH_THE_HOUSE = keyword(
    "from the house, from the bank, out of the game, from the game, fresh, to the cashier, from the cashier, "
    "at the cashier, to the bank, to the house"
)
AS_A_GIFT = keyword("as a reward, as a gift, as a present, tip, as a tip, as a loan, on loan")
HEALS = keyword("heals, regains, recovers, restores, is healed, gets healed, is healed for")
GOES_DOWN = keyword("down, goes down, drops, falls")
GOES_UP = keyword("up, goes up, rises")
DAMAGE = keyword("damage, dmg")
POINTS = keyword("points, point, points of")
ONE_POINT = keyword("a point of, one point of, a")

# The rest of the evening.
TESTS = keyword(
    "tests, tries, attempts, contest, pressure test, skill test, quick test, new test, declare test, declare a test, "
    "set up test, skill check, ability check, skill contest"
)
TAKES_BACK = keyword(
    "oops, take back, take that back, go back, revert, undo that, undo last, scratch that, strike that, delete that, "
    "never mind, my mistake, mistake, take it back, that was a mistake, that was wrong"
)
REGRETS = keyword("no, wrong, wrong one, wrong person, sorry, my mistake, mistake, misheard, I misheard, entry, line")
CALLS_OFF = keyword(
    "cancel test, cancel the test, call off, call off the test, test cancelled, test called off, cancel that test"
)
VOIDS = keyword(
    "void, void hand, void the hand, cancel hand, cancel the hand, scrap hand, scrap the hand, scrap this hand, "
    "scrap, hand is void, void this hand, cancel this hand, hand doesn't count, hand does not count"
)
NETS = keyword(
    "net debts, net wishes, net out, cancel out, offset, cancel out debts, cancel mutual debts, "
    "cancel out mutual debts, offset debts, net off, net the debts, net all"
)
LEDGER = keyword(
    "debts, balance, balances, summary, accounts, totals, results, standings, score, scores, who owes, winnings, "
    "losses, debt summary, page, who owes what, who owes whom, account, wins and losses, who's up, "
    "who's up and who's down, who is up, final accounts, sum up"
)
HOW_THINGS_STAND = keyword("stand, owe, owed")
NOTES = keyword(
    "memo, remember, reminder, secret note, private note, gm note, note to self, secret, private, make a note, "
    "take a note, write down, jot down"
)
ADDS_TO_SHEET = keyword("record")
NEW_TASK = keyword("new task, long task, start task, long job, job, extended task, extended test")
CALLED = keyword("called, named, call it, name it, we call it")
MUTUAL = keyword("mutual, both ways, last, that one")
ASKS_HELP = keyword("?, commands, what can you do")
WHAT_ELSE = keyword("what else, what can")
ASKING = keyword("how much, how many, what, what's, who, which, where")
NEXT_TURN = keyword(
    "next turn, end turn, next up, next one, who's next, next person, next character, pass the turn, turn passes, "
    "move on"
)
TURN_ENDS = keyword(
    "turn is over, turn over, turn ends, turn is done, ends turn, ends his turn, ends her turn, ends its turn, "
    "end of turn, is done, does nothing, skips, passes, waits, has finished, finishes"
)
WHOSE_TURN = keyword("turn, is up, is next, up, to act")
ENDS_SCENE = keyword(
    "end scene, end the scene, end fight, end the fight, end combat, fight over, scene over, fight is over, "
    "fight ends, combat over, scene ends, fight's over, end of fight, end of scene, close the scene, close scene, "
    "scene is over, scene ended, the end, that's the end of the scene, that's the end of the fight, "
    "the fight is over, the scene is over"
)
LEAVES_SCENE = keyword(
    "flees, runs away, runs off, escapes, leaves the fight, leaves the scene, from the scene, from the fight, "
    "out of the fight, out of the scene, from the turn order"
)
INTO_SCENE = keyword("the fight, the scene, the brawl, the combat, the turn order, to the scene, to the fight")
STARTS_SCENE = keyword(
    "fight, combat, start scene, start fight, start combat, new scene, encounter, brawl starts, fight starts, "
    "fight begins, fight breaks out"
)
PLAYS = keyword(
    "play, playing, we play, let's play, switch to, change to, switch game to, change game to, new game, "
    "tonight's game is, the game is, game is, we're playing, they play, back to, plays, this one plays, try, "
    "let's try, switching to, changing to, moving on to, switching, switch, changing games, switch over to, "
    "switching over to, start with, we start with, starting with"
)
FOR_WISHES = keyword("for wishes")
FOR_CHIPS = keyword("for chips, with chips")
NO_LONGER_PLAYED = keyword("from, instead of, after")
USUAL_GAME = keyword("52 cards, 52-card, 52, five cards, two cards")
OTHER_DECK = keyword("short deck, short, stripped")
JOKERS = keyword("jokers, two jokers, both jokers, 2 jokers")
LATER = keyword("later, afterwards, soon, yet")
WHEN_PLAYED = keyword("for the last hand, for the next hand, for this hand, from the next hand")
PLAYED_OUT = keyword("stop, finish, finished, enough, is over, end, ends, quit, done with")
BLINDS_ARE = keyword("the blinds, blinds of, with blinds, with blinds of")
LISTS = keyword("show, list, view, overview, see, bring up")
BEGINS = keyword("start, begin, set up, open, declare")
BEFORE_TABLE = keyword("open, opens, start, set up, create, add, switch, go, back, return, turn")
CLOSES = keyword("closes, shut, shut down, is closed")
A_TABLE = keyword("table, the table")
A_HAND = keyword("hand, deal")
FIRST = keyword("first")
ORDINALS = {FIRST: 1, keyword("second"): 2, keyword("third"): 3, keyword("fourth"): 4, keyword("fifth"): 5}
ROUND = keyword(
    "second round, round two, first round, next round, this round, in the second round, after the shift, "
    "after the draw, after the flop, before the flop, preflop"
)
UNSEEN = keyword("without showing, unseen, face down, early")
THE_BLIND = keyword("the big blind, big blind, the blind, to the big blind, the small blind, small blind, blind")

# Small words.
EVERYONE = keyword(
    "everyone, everybody, everyone else, everybody else, the rest, rest, others, the others, both, around, other, "
    "remaining, whoever is left, the whole table, whole table, other players, they all, all of them, all three, "
    "all four"
)
BOTH = keyword("both")
EVERYTHING = keyword("everything, in full, up, whole")
# Translators: pairs of endings: that of a verb in another form, such as the plural, and that of `bets`.
VERB_FORMS = keyword(
    "ing-s, tting-ts, ising-ises, ving-ves, king-ks, aking-akes, sing-ses, ssing-sses, wing-ws, owing-ows, pping-ps, "
    "ching-ches, ding-ds, ting-ts, oing-oes"
)
MYSELF = keywords.MYSELF
OTHER_PRONOUNS = keyword("he, she, we, they, you, it, nobody, someone, somebody")
THIRD_PERSON = keyword("he, she, he's, she's")
MY = keyword("my own")
WE = keyword("we're, we are, we'll, let's, let us, time to, time for")
ASIDES = keyword(
    "then, now, ok, so, also, too, just, only, again, please, is, are, goes, go, actually, out of turn, from now on, "
    "well, and now, tonight, oh, right, do, I said, has been, been, has just, has now, finally, quickly"
)
BEFORE_MOVE = keyword("simply, happily")
AND_NOW = keyword("and then")
AND_THEN = keyword("then, after that, followed by")
AND_SO = keyword("so, which costs, that costs")
EXACTLY = keyword("exactly, precisely, dead on, spot on")
DOUBTS = keyword(
    "not, no, never, don't, doesn't, didn't, won't, if, unless, but, except, or, maybe, wait, half, side pot, "
    "main pot, roughly, almost, nearly"
)
BUT = keyword("but")
EXCEPT = keyword("but, except, except for, apart from, other than")
NOBODY = keyword("no, nobody, no one, not")
A_STAKE = keyword("stake, stakes, bet, bets, wager, money")
ARTICLES = keyword("a, an, the, his, her, their")
OF_THE_HAND = keyword("it, that, this, hand, cards, pot, bet, the bet, round, table, seat, game, left, remaining")
TO_PERSON = keyword("to, towards")
ON_BEHALF = keyword("for, on behalf of")
FROM_PERSON = keyword("from")
SMALL_WORDS = keyword("with, of, for, in, into, at, up, over, on, out, between")
BEFORE_REMARK = keyword("for, to, as, from, on, at, outside, and")
BECAUSE = keyword("because, after, over, in, by, due to, when, while, thanks to, with")
REASONS = keyword(
    "side bet, loses a bet, lost a bet, loses a side bet, lost a side bet, a lost bet, from a bet, on a bet, "
    "over a bet, lost a wager, loses a wager"
)
AT_TARGET = keyword("at, on")
AT_PLACE = keyword("at, to, in, on, into, onto, over to")
FROM_PLACE = keyword("from, away from")
BECOMES = keyword("=, to, is, now, set to, will be, today")
# Translators: with `owes`, these may give the whole debt, and not a new one.
AS_IT_STANDS = keyword("now, only, still")
MORE = keyword("more, extra, on top, another, further")
ON_TOP = keyword("on top")
IN_TOTAL = keyword("total, in all, altogether")
IN_CHIPS = keyword("chips, chip")
IN_WISHES = keyword("wishes, wish")
IN_CARDS = keyword("cards, card")
ONE_CARD = keyword("card")
IN_ROUNDS = keyword("rounds, round, turns, turn")
LASTING = keyword("for, for the next, lasting, lasts")
USUAL_STATS = keyword(
    "life, wounds, strength, agility, health, hp, mana, luck, stress, armor, armour, cunning, will, charm, wits, "
    "courage, nerve, dexterity, stamina, intelligence, charisma, wisdom"
)
SHEET = keyword("character, character sheet, stats, sheet")
LIFE = keyword("life, health, hp")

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
    keyword("eleven"): 11,
    keyword("twelve"): 12,
    keyword("thirteen"): 13,
    keyword("fourteen"): 14,
    keyword("fifteen"): 15,
    keyword("sixteen"): 16,
    keyword("seventeen"): 17,
    keyword("eighteen"): 18,
    keyword("nineteen"): 19,
    keyword("twenty"): 20,
    keyword("thirty"): 30,
    keyword("forty"): 40,
    keyword("fifty"): 50,
    keyword("sixty"): 60,
    keyword("seventy"): 70,
    keyword("eighty"): 80,
    keyword("ninety"): 90,
    keyword("hundred, a hundred, one hundred"): 100,
    keyword("two hundred"): 200,
    keyword("three hundred"): 300,
    keyword("four hundred"): 400,
    keyword("five hundred"): 500,
}

# Cards.
# Translators: the thirteen ranks from the two to the ace. Forms of one rank are joined by "-".
RANKS = keyword("deuce, trey, four, five, six, seven, eight, nine, ten, jack, queen, king, ace")
# Translators: the same, as they are said of two or more cards.
MANY_RANKS = keyword(
    "twos-deuces, threes, fours, fives, sixes, sevens, eights, nines, tens, jacks, queens, kings, aces"
)
PAIR = keyword("pair, a pair, one pair")
OF_A_KIND = {
    PAIR: 2,
    keyword("trips, set, a set, three of a kind, trip"): 3,
    keyword("quads, four of a kind, quad"): 4,
}
TWO_PAIRS = keyword("two pair, two pairs, 2 pair, 2 pairs")
STRAIGHT = keyword("straight, a straight")
FULL_HOUSE = keyword("full house, a full house, full of, a boat")
BETWEEN_RANKS = keyword("over, from, to, up to, through, high")
UP_TO = keyword("to, up to, high")
FLUSH = keyword("flush, a flush")
NO_SUITS = keyword("offsuit, rainbow, mixed suits, unsuited")
BETWEEN_CARDS = keyword("of, and, with, all, the, high, kicker, both, pocket, plus")
POCKET = keyword("pocket, in the hole")
LONE_CARD = keyword("one card, a single card, single card, only card, a single, a lone")
BEFORE_SUIT = keyword("of")
SUM_IS = keyword("sum, total of, totals, adds up to")
OF_THE_SUIT = keyword("in suit, on suit, of the suit, of suit, suit, matching, right suit, of the right suit")
NOT_ONE = keyword("none, no, not one")

# Tests.
AGAINST = keyword("against, versus, vs., v")
A_SIDE = keyword("active, passive, active side, passive side, opponent, opposition, my side")
THAT_SIDE = keyword("she, he, they, the other side, other side, the opponent, opponent")
THEIR_SIDE = keyword("his, her, his is, hers is, hers, he has, she has")
BONUS = keyword("bonus, bonus of, difficulty, a flat, flat, difficulty of, the difficulty, DC")
DIFFICULTY = keyword("difficulty, the difficulty, DC")
AT_BONUS = keyword("at, with a, and a")
AS_THE_BONUS = keyword("as bonus, as the bonus, for the bonus, for bonus")
TWICE = keyword("twice, double")
NEEDS = keyword("needs, needed, requires, required, to pass, takes, it takes, enough, is enough")
WILL_NEED = keyword("will take, will need")
SUCCESSES = keyword("successes, success")
NO_CARDS = keyword("no cards")
CARDS_LATER = keyword("no cards yet, cards to follow, cards later, no names, unnamed, cards to come")
THE_GM = keyword("the GM, GM")
HELPS = keyword("helps, help, helping, assists, assisted by, helped by, with the help of")
TO_TESTS = keyword(
    "to tests, on tests, to all tests, on all tests, to his tests, to her tests, to everything, to rolls, "
    "to all rolls, penalty, bonus, modifier, on his tests, on her tests, until further notice, for now"
)
BEFALLS = keyword("suffers, suffers from, under, struck by, seized by, gripped by, becomes, put")
WEARS_OFF = keyword(
    "no longer, not anymore, shakes off, recovers from, wears off, is over, ends, is cured of, is rid of, stops, "
    "stopped, has stopped, has worn off, is gone, goes away, clears, remove, lift"
)
TRIES_TO = keyword("tries to, attempts to")
APP_DRAWS = keyword(
    "draw, draws, deal, deals, roll, rolls, random, randomly, at random, automatically, automatic, auto-resolve, "
    "resolve"
)
FOR_BOTH = keyword("sides, them, you, yourself, let, tool, app, program, computer, laptop, and, it")
DEEDS = {
    keyword(
        "hits, strikes, stabs, slashes, punches, swings, lunges, charges, strikes back, hits back, "
        "bites, claws, goes for, takes a swing, goes after, kicks, jumps"
    ): "attack",
    keyword("fires, opens fire, shoots back, takes a shot, takes aim"): "shoot",
}
"""More words for the actions of the shipped example."""
IN_ORDER = keyword(
    "order, in order, turn order, initiative, order of turns, in this order, turns, in that order, the order is"
)
IN_TURN = keyword("goes first, acts first, starts, goes next, next, goes last, last, finally, first up")
AT_THE_END = keyword("goes last, acts last, last, at the end, at the end of the order")
