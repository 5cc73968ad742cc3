# Moments of an evening, and what may happen at each. An order is told in prose and given as its plain line.
# Talk must change nothing. The words in braces come from the top of a file of lines.

- moment: Before the game. {a}, {b} and {c} sit at a poker table with 100 chips each. {a} has a {thing}. {b} owes {a} two wishes and 20 chips. {d} is known but away from the table.
  setup: add {a}, {b}, {c}, {d}; out {d}; give {a} "{thing}"; owe {b} {a} 2; owe {b} {a} 20 chips
  orders:
    A newcomer, {new}, joins the table.: add {new}
    A newcomer, {new}, joins with 250 chips.: add {new} 250
    "{d} comes back to the table.": in {d}
    "{c} steps away from the table for a while.": out {c}
    "{b} buys 50 more chips.": chips {b} +50
    "{c} cashes out 30 chips.": chips {c} -30
    Everyone at the table is given 25 more chips.: chips all +25
    The next hand is dealt.: deal
    The ante becomes 10 from now on.: set ante 10
    The table switches to sabacc.: game sabacc
    From now on the app deals virtual cards.: cards virtual
    "{a} hands {c} 15 chips.": pay {a} {c} 15
    "{a} hands the {thing} over to {b}.": pay {a} {b} "{thing}"
    The GM gives {c} a {prize}.: give {c} "{prize}"
    The GM takes the {thing} away from {a}.: take {a} "{thing}"
    "{a} lends {c} 30 chips.": lend {a} {c} 30
    "{c} borrows 10 chips from {b}.": lend {b} {c} 10
    "{b} pays back the 20 chips owed to {a}.": settle {b} {a} 20 chips
    "{b} has granted one of the wishes owed to {a}.": settle {b} {a} 1
    "{a} lets {b} off everything that is owed.": forgive {b} {a}
    "{c} now owes {b} one wish.": owe {c} {b} 1
    "{c} now owes {a} three wishes.": owe {c} {a} 3
    Players report that {a} lost the {thing} to {c}, away from the GM.: lost {a} to {c} "{thing}"
    Players report that {c} lost two wishes to {b}.: lost {c} to {b} 2 wishes
    Players report that {b} won 40 chips from {c}.: lost {c} to {b} 40 chips
    "{a} sells the {thing} to {b} for 35 chips.": sell {a} "{thing}" 35 to {b}
    "{a} sells the {thing} to the house for 20 chips.": sell {a} "{thing}" 20
    A match of five hands begins.: match 5 hands
    "{c} is to be the dealer.": dealer {c}
    The GM takes back the last line.: undo
  talk:
    - A joke that {a} pays {b} 50.
    - A memory that {c} won a lot last week.
    - "{b} has bad luck, or is in a bad mood."
    - A guess that {a} might give {c} the {thing}.
    - A condition, on which {b} would pay {a} 20.
    - A denial that {c} owes {a} anything.
    - Everybody takes their seats and settles down.
    - "{a} has an idea."
    - "{c} goes off into a long story, or gets the point of one."
    - A plan to lend {b} 30 tomorrow.

- moment: A poker hand, first betting round, nobody has bet. {b} is to act, then {c}, {d} and {a}. The pot is 20. {b} has a {thing}.
  setup: add {a}, {b}, {c}, {d}; give {b} "{thing}"; deal
  orders:
    "{b} bets 10.": bet 10
    "{b} opens the betting with 25.": bet 25
    "{b} bets five; write the number as a word or in slang.": bet 5
    "{b} checks.": check
    Everyone checks.: check all
    "{b} and {c} both check.": check; check
    "{b} goes all-in.": allin
    "{b} folds.": fold
    "{b} bets the size of the pot.": bet 20
    "{b} bets half of the pot.": bet 10
    "{b} stakes the {thing}, valued at 30.": bet "{thing}" worth 30
    "{b} bets 15, {c} calls and {d} folds.": bet 15; call; fold
    "{b} checks and {c} bets 20.": check; bet 20
    "{b} bets 10 and everybody calls.": bet 10; call all
    The deal was faulty, and the hand is called off.: misdeal
  talk:
    - "{b} is thinking about betting 20."
    - A question to the room, whether {b} will go all-in.
    - "{b} always bluffs."
    - "{c} bets that it will rain, or some such wager of speech."

- moment: A poker hand. {b} has bet 10. {c} is to act, then {d} and {a}.
  setup: add {a}, {b}, {c}, {d}; deal; bet 10
  orders:
    "{c} calls.": call
    "{c} matches the bet; use slang.": call
    "{c} folds; use slang.": fold
    "{c} throws the cards away.": fold
    "{c} raises to 30.": raise to 30
    "{c} raises by 15.": raise by 15
    "{c} makes the smallest raise.": raise min
    "{c} pushes all their chips in; use slang.": allin
    Everyone calls.: call all
    Everyone else folds.: fold; fold; fold
    "{c} and {d} call.": call; call
    "{c} calls, {d} raises to 40 and {a} folds.": call; raise to 40; fold
    "{c} folds and the rest call.": fold; call all
    "{a} folds out of turn.": "{a}: fold"
  talk:
    - "{c} nearly folded, but has not."
    - "{c} is not folding."
    - If {c} calls, {d} will raise.
    - "{d} is making a phone call, or calling someone over."
    - The GM is unsure whether {c} called.

- moment: The draw in five-card poker, with real cards. {b} is to draw, then {c} and {a}.
  setup: add {a}, {b}, {c}; deal; check all
  orders:
    "{b} changes three cards.": draw 3
    "{b} changes one card.": draw 1
    "{b} changes no cards.": draw 0
    "{b} changes two, {c} one and {a} three.": draw 2; draw 1; draw 3
    "{b} changes two and {c} none.": draw 2; draw 0

- moment: A poker showdown between {a} and {b}, with real cards. {b} has shown three sevens. {a} is still to show.
  setup: "add {a}, {b}; deal; check all; draw 0; draw 0; check all; {b}: show 777"
  orders:
    "{a} shows a flush; name only the hand.": "{a}: show flush"
    "{a} shows a full house; name only the hand.": "{a}: show full house"
    "{a} shows two pair; name only the hand.": "{a}: show two pair"
    "{a} shows a straight; name only the hand.": "{a}: show straight"
    "{a} shows a pair of kings.": "{a}: show KK"
    "{a} shows three aces.": "{a}: show AAA"
    "{a} shows four nines.": "{a}: show 9999"
    "{a} shows two pair, jacks and fours.": "{a}: show JJ44"
    "{a} gives up without showing.": "{a}: fold"
    The GM rules that {a} wins the hand.: win {a}
    "{b} takes the pot.": win {b}
    "{a} and {b} share the pot.": win {a}, {b}
  talk:
    - The GM suspects that {a} has a flush.
    - "{a} won this way yesterday."
    - "{a} has a poker face, or shows nerves."

- moment: Sabacc for wishes, with real cards, just dealt. The dice are to be rolled. {a}, {b} and {c} play.
  setup: game sabacc; add {a}, {b}, {c}; deal
  orders:
    The dice show a target of plus five, and circles.: roll +5 circle
    The dice show a target of minus ten, and triangles.: roll -10 triangle
    The dice show a target of zero, and squares.: roll 0 square

- moment: Sabacc for wishes, with real cards. Each player says how many cards they keep. {b} is first, then {c} and {a}.
  setup: game sabacc; add {a}, {b}, {c}; deal; roll +5 circle
  orders:
    "{b} keeps three cards.": keep 3
    "{b} keeps two and {c} four.": keep 2; keep 4

- moment: Sabacc for wishes, first betting round, nobody has bet. {b} is to act, then {c} and {a}.
  setup: game sabacc; add {a}, {b}, {c}; deal; roll +5 circle; keep 2; keep 2; keep 2
  orders:
    "{b} bets one wish.": bet 1
    "{b} bets two wishes and the others call.": bet 2; call all
    The GM rules that {c} has won.: win {c}

- moment: Twenty-one against the banker {a}. {b} has staked 10 and holds two cards, and is to act.
  setup: game twenty-one; add {a}, {b}; deal; bet 10
  orders:
    "{b} takes another card.": gain
    "{b} wants no more cards.": stand

- moment: Two tables. {a} and {b} are at the first, and {c} and {d} at one called {room}. The GM is at the first. No hand is in play.
  setup: add {a}, {b}; table {room}; add {c}, {d}; table 1
  orders:
    The GM turns to the table called {room}.: table {room}
    "{a} moves to the table called {room}.": table {room}; in {a}

- moment: A role-playing evening, with tests by cards. The heroes {a} and {b} have {stat} 6, {skill} 3 and life 8. There is an enemy, {foe}, with life 6, and a long task, {task}, that needs 10 successes.
  setup: game pressure-fight; add {a}, {b}; stat {a} {stat} 6 {skill} 3 {life} 8; stat {b} {stat} 6 {skill} 3 {life} 8; extra {foe} {life} 6; task {task} 10; adjust {b} {life} -4
  orders:
    "{a} is tested on {stat} plus {skill}, against the GM's bonus of 20, and needs two successes.": "test {a}: +{stat} +{skill} vs +20 need 2"
    "{b} is tested on {stat}, against a difficulty of 15.": "test {b}: +{stat} vs +15"
    "{a} is tested against {b}, {stat} against {stat}.": "test {a}: +{stat} vs {b}: +{stat}"
    "{a} loses 3 life.": adjust {a} {life} -3
    "{b} regains 2 life.": adjust {b} {life} +2
    "{foe} loses 2 life.": adjust {foe} {life} -2
    "{b} is healed in full.": restore {b}
    "{a}'s {stat} is set to 7.": stat {a} {stat} 7
    "{a} is {state}, at minus 2, for two turns.": condition {a} {state} -2 for 2 turns
    The task {task} gains 2 successes.: progress {task} +2
    The task {task} is closed.: task {task} end
    "{foe} is taken off the roster.": dismiss {foe}
    Two six-sided dice are rolled, plus 1.: roll 2d6+1
    A twenty-sided die is rolled.: roll d20
    "The order of a fight is set by initiative: {a} 12, {b} 7, {foe} 9.": initiative {a} 12, {b} 7, {foe} 9
  talk:
    - "{a} loses patience, or heart."
    - "{b} would like to attack {foe}, some day."
    - "{a} looks round and sighs."
    - "{foe} might lose 3 life, if hit."

- moment: A fight. The order is {a}, {foe}, {b}, and {a} is up. Everyone has life.
  setup: game pressure-fight; add {a}, {b}; stat {a} {life} 8; stat {b} {life} 8; extra {foe} {life} 6; scene Fight with {a}, {foe}, {b}
  orders:
    The turn passes to the next one.: next
    "{a} has finished the turn.": next
    The fight is over.: scene end

- moment: A test is open between {a} and the GM. {a} is to lay real cards.
  setup: "game pressure; add {a}; test {a}: +12 vs +20 need 2"
  orders:
    "{a} lays the king, nine and four of hearts.": "{a}: lay K94h"
    "{a} lays the ace of spades.": "{a}: lay As"
    "{a} lays no cards.": "{a}: lay none"
    The test is called off.: cancel
