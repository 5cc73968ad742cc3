# Moments of an evening, and what may happen at each. An order is told in prose, and model-labelled with its plain line.
# Talk must change nothing. The words in braces come from the top of a file of lines.

- moment: Between hands at a poker table with {a}, {b} and {c}. {c} has a {thing}. {a} owes {c} three wishes and 15 chips. One hand was played, in which {b} bet 15, the others called, and {a} won.
  setup: add {a}, {b}, {c}; give {c} "{thing}"; deal; bet 15; call all; win {a}; owe {a} {c} 3; owe {a} {c} 15 chips
  orders:
    Two newcomers, {new} and {d}, sit down.: add {new}, {d}
    "{b} leaves for good, and gives up the seat.": leave {b}
    "{b} is from now on called {new}.": rename {b} {new}
    "{a}'s stack is to be exactly 60.": chips {a} =60
    "{c} tops up by two hundred.": chips {c} +200
    "{b} tips {c} five chips.": pay {b} {c} 5
    "{c} makes {a} a present of the {thing}.": pay {c} {a} "{thing}"
    "{b} finds a {prize}, and now has it.": give {b} "{prize}"
    "{b} buys the {thing} from {c} for 25.": sell {c} "{thing}" 25 to {b}
    "{b} takes a loan of 40 from {a}.": lend {a} {b} 40
    "{a} returns 10 of the chips owed to {c}.": settle {a} {c} 10 chips
    "{a} has fulfilled two of the wishes owed to {c}.": settle {a} {c} 2
    "{c} forgives {a} one wish.": forgive {a} {c} 1 wish
    "{c} passes all that {a} owes on to {b}.": assign {a} {c} {b}
    "{c} calls in one of {a}'s wishes; its text is: {wish}.": claim {a} {c} "{wish}"
    "{b} owes {a} a wish; its text is: {wish}.": owe {b} {a} wish "{wish}"
    Players report that {a} and {b} each lost a wish to {c}.: lost {a}, {b} to {c} 1 wish
    Players report that {b} won the {thing} off {c}.: lost {c} to {b} "{thing}"
    Players report that {c} lost 25 chips to {a}.: lost {c} to {a} 25 chips
    In hand 1, {b}'s bet was really 5.: "fix 1 {b}: bet 5"
    Hand 1 was really won by {c}.: fix 1 win {c}
    A knockout tournament begins.: match knockout
    A match of three hands begins, played for one wish.: match 3 hands for 1 wish
    The table switches to Texas hold'em.: game holdem
    The table switches to blackjack.: game blackjack
    From now on there is no ante.: set ante 0
    Another hand begins.: deal
    The last thing typed was a mistake, and is taken back.: undo
  talk:
    - "{a} owes everything to luck, or owes somebody an apology."
    - "{b} loses the thread, or their nerve."
    - "{c} pays no attention, or pays a compliment."
    - A rumour that {b} sold a {prize} to {a}.
    - "{a} promises to pay {c} back next week."
    - "{c} refuses to lend {b} anything."
    - "{b} wonders aloud whether to leave."
    - Somebody says that the pizza has come, or that the kettle is on.
    - "{c} used to have a {prize}, years ago."
    - "{a} gives {b} a dirty look."

- moment: Texas hold'em with real cards, before the flop, with blinds of 5 and 10. {d} is to act, then {a}, then {b} (small blind) and {c} (big blind).
  setup: game holdem; add {a}, {b}, {c}, {d}; deal
  orders:
    "{d} just calls the big blind.": call
    "{d} raises to 35.": raise to 35
    "{d} puts in twenty more than the blind.": raise by 20
    "{d} gives up the hand.": fold
    "{d} stakes the whole stack.": allin
    "{d} raises by the size of the pot.": raise pot
    "{d} folds, {a} raises to 30 and {b} calls.": fold; raise to 30; call
    "{d} and {a} fold.": fold; fold
    Everybody pays to see the flop.: call all
    "{d} goes all-in and {a} calls.": allin; call
  talk:
    - "{d} raises an eyebrow, or a glass."
    - "{a} would have called 30."
    - "{d} checks the time, or their phone."
    - The GM advises {d} to fold.

- moment: Texas hold'em with real cards, on the flop. {b} is to act, then {c} and {a}. Nobody has bet. The pot is 30.
  setup: game holdem; add {a}, {b}, {c}; deal; call all
  orders:
    The flop is the ace of spades, the king of diamonds and the seven of clubs.: board As Kd 7c
    "{b} taps the table, and bets nothing.": check
    It is checked all round.: check all
    "{b} bets twenty; write the number as a word or in slang.": bet 20
    "{b} leads out with 15, and both others fold.": bet 15; fold; fold
    "{b} checks, {c} bets 10 and {a} raises to 40.": check; bet 10; raise to 40
    "{b} bets the least that is allowed.": bet min
    A card was exposed, so the hand does not count.: misdeal

- moment: Five-card draw with real cards, the second betting round. {b} has bet 20. {c} is to act, then {a}. {c} has a {thing}.
  setup: add {a}, {b}, {c}; give {c} "{thing}"; deal; check all; draw 1; draw 2; draw 0; bet 20
  orders:
    "{c} pays the 20 to see.": call
    "{c} calls, staking the {thing} in place of chips.": call "{thing}"
    "{c} doubles the bet, making it 40.": raise to 40
    "{c} drops out, and so does {a}.": fold; fold
    Both others call.: call all
    "{c} raises to fifty; write the number as a word or in slang.": raise to 50
  talk:
    - "{c} is counting chips, and might call."
    - "{b} must be holding aces."

- moment: The draw in five-card poker, with real cards. {b} is to draw, then {c} and {a}.
  setup: add {a}, {b}, {c}; deal; bet 5; call all
  orders:
    "{b} wants two new cards.": draw 2
    "{b} is happy with the hand as it is.": draw 0
    "{b} throws away four.": draw 4
    "{b} and {c} take one each.": draw 1; draw 1

- moment: A poker showdown with real cards between {a}, {b} and {c}. Nobody has shown yet.
  setup: add {a}, {b}, {c}; deal; check all; draw 0; draw 0; draw 0; check all
  orders:
    "{b} has four of a kind; name only the hand.": "{b}: show four of a kind"
    "{c} has three of a kind; name only the hand.": "{c}: show three of a kind"
    "{a} has a straight flush; name only the hand.": "{a}: show straight flush"
    "{b} has a pair of tens.": "{b}: show TT"
    "{c} has three queens.": "{c}: show QQQ"
    "{a} has a full house, three eights and two fives.": "{a}: show 88855"
    "{b} has two pair, aces and nines.": "{b}: show AA99"
    "{c} throws the hand away unseen.": "{c}: fold"
    "{c} has the best hand, and rakes in the pot.": win {c}
    It is a tie between {b} and {c}.: win {b}, {c}
  talk:
    - "{a} had a straight in the previous game."
    - "{c} hopes to win this one."
    - "{b} is red in the face, or shows no feeling."

- moment: Blackjack with real cards against the banker {a}. Stakes are being placed; {b} is first, then {c}.
  setup: game blackjack; add {a}, {b}, {c}; deal
  orders:
    "{b} stakes 10.": bet 10
    "{b} stakes 5 and {c} 20.": bet 5; bet 20

- moment: Blackjack with real cards against the banker {a}. {b} has staked 10 and is to act, then {c}.
  setup: game blackjack; add {a}, {b}, {c}; deal; bet 10; bet 10
  orders:
    "{b} asks for a card.": gain
    "{b} doubles the stake.": double
    "{b} stays as they are.": stand
    "{b} takes a card and then stops.": gain; stand

- moment: Sabacc for wishes with real cards. The target is plus five, circles. {b} has bet one wish. {c} is to act, then {a}.
  setup: game sabacc; add {a}, {b}, {c}; deal; roll +5 circle; keep 2; keep 2; keep 2; bet 1
  orders:
    "{c} raises to three wishes.": raise to 3
    "{c} stays in, and {a} drops out.": call; fold

- moment: Sabacc for wishes with real cards, at the reveal. The target is plus five, circles. {a} and {b} are in.
  setup: game sabacc; add {a}, {b}; deal; roll +5 circle; check all; check all
  orders:
    "{b}'s cards add up to 4.": "{b}: show total 4"
    "{a}'s cards add up to minus 2.": "{a}: show total -2"
    "{a} shows plus seven of circles and minus two of triangles.": "{a}: show +7c -2t"

- moment: Two tables. {a} and {b} are at the first, where the GM is. {c} and {d} are at one called {room}. No hand is in play.
  setup: add {a}, {b}; table {room}; add {c}, {d}; table 1
  orders:
    A hand is dealt at the table called {room}.: table {room}; deal
    "{d} comes over to this table.": in {d}
    The table called {room} is closed.: table {room} close

- moment: A fight in a role-playing game. The order is {a}, {foe}, {b}, and {a} is up. All have {stat}, {skill} and {life}; {b} is wounded, and is {state}. There is a long task, {task}, with 3 of 10 successes.
  setup: game pressure-fight; add {a}, {b}; stat {a} {stat} 6 {skill} 3 {life} 8; stat {b} {stat} 5 {skill} 4 {life} 8; extra {foe} {stat} 4 {skill} 4 {life} 6; adjust {b} {life} -4; condition {b} {state} -2; task {task} 10; progress {task} +3; scene Fight with {a}, {foe}, {b}
  orders:
    "{a} attacks {foe}.": act {a} attack {foe}
    "{b} shoots at {foe}.": act {b} shoot {foe}
    "{foe} takes 4 damage.": adjust {foe} {life} -4
    "{b} drinks a potion, and gets 3 {life} back.": adjust {b} {life} +3
    "{a}'s {skill} goes up by 1.": adjust {a} {skill} +1
    "{b} is no longer {state}.": condition {b} {state} off
    "{foe} is {state} for three rounds.": condition {foe} {state} for 3
    "{foe} runs away, out of the fight.": scene drop {foe}
    It is the next one's turn.: next
    The scene ends.: scene end
    The task {task} is set back by 1.: progress {task} -1
    Everyone rests, and is fully healed.: restore all
    "{a} rolls three six-sided dice.": "{a}: roll 3d6"
    "{b} is tested on {skill}, against a difficulty of 25, and needs three successes.": "test {b}: +{skill} vs +25 need 3"
  talk:
    - "{a} threatens to attack {foe}."
    - "{b} is dying of boredom, or of laughter."
    - "{foe} missed, and {a} loses no life."
    - Unless {b} is healed, {b} will lose 2 more.
    - "{a} rolls their eyes."

- moment: A test is open between {a} and the GM. {a} has laid cards, and the GM is to lay real cards.
  setup: "game pressure; add {a}; test {a}: +12 vs +20 need 2; {a}: lay K94h"
  orders:
    The GM lays the queen and the seven of spades.: lay Q7s
    The GM lays the ten of diamonds.: lay Td
    The test is dropped.: cancel
