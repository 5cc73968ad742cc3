"""Disorderly evenings: nothing appears or vanishes, the table never gets stuck, and the ledger adds up."""

import random
from collections import Counter
from operator import attrgetter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from gm_tool.core.model.hand import Thing
from tests.properties.bookkeeper import Bookkeeper
from tests.properties.support import finished, ordinary_move, scaled

MOST_PEOPLE = 6
MOST_MOVES_TO_FINISH = 60
# Evenings that never came to these would prove little.
WORTH_REACHING = {
    *("waiting pot", "described debt", "awarded", "refunded", "misdealt", "judged"),
    *("blinds-posted", "ante-replaced", "buy-in-held", "unmatched-returned", "settled"),
}

HOUSE_RULES = (
    ("game poker", "game poker-54", "game sabacc", "game sabacc-chips"),
    ("set stakes chips", "set stakes chips", "set stakes wishes"),
    ("set ante 0", "set ante 1", "set ante 5"),
    ("set blinds []", "set blinds [2, 5]", "set blinds [10]"),
    ("set min_raise any", "set min_raise last-raise"),
    ("cards physical", "cards virtual"),
)
STACKS = (100, 40, 13, 7, 3, 0)

places = st.integers(0, MOST_PEOPLE - 1)
amounts = st.sampled_from([1, 2, 3, 7, 10, 25, 60])
things = st.sampled_from(["new item", "own item", "wish"])
# Hypothesis favours the simplest choice, which would make most evenings plain poker. These spread evenly.
randoms = st.randoms(use_true_random=True)
in_a_hand = precondition(lambda self: self.session.state.hand)


class Evening(Bookkeeper):
    @initialize(rng=randoms)
    def sit_down(self, rng):
        for stack in (100, 80, *rng.sample(STACKS, rng.randint(1, 3))):
            self.join(stack)
        self.past = []
        self.deal(rng)

    @precondition(lambda self: len(self.session.state.people) < MOST_PEOPLE)
    @rule(stack=st.sampled_from(STACKS))
    def join(self, stack):
        name = f"P{len(self.session.state.people)}"
        assert self.type(f"add {name} {stack}")
        self.books.banked[name] += stack

    @precondition(lambda self: not self.session.state.hand)
    @rule(rng=randoms)
    def deal(self, rng):
        assert self.type("; ".join(map(rng.choice, HOUSE_RULES)))
        for person in self.session.state.people:
            if not person.seated:
                assert self.type(f"in {person.name}")
        if self.type("deal") and rng.random() < 0.3:
            self.stake_a_thing(rng.randrange(MOST_PEOPLE), rng.choice(["own item", "wish"]), "ante", 0)
        self.play(rng)

    @in_a_hand
    @rule(rng=randoms)
    def play(self, rng):
        self.drop_any_test()
        for _move in range(rng.randint(0, 6)):
            if self.session.state.hand:
                assert self.type(ordinary_move(self.session, rng))

    @in_a_hand
    @rule(place=places, move=st.sampled_from(["allin", "call", "fold", "check", "raise by 4", "put 3", "put 13"]))
    def move_out_of_turn(self, place, move):
        self.type(f"{self.who(place)}: {move}")

    @in_a_hand
    @rule(above=amounts, is_ruled=st.booleans())
    def force_a_side_pot(self, above, is_ruled):
        poorest = min((self.session.state.people[who] for who in self.session.state.hand.live), key=attrgetter("chips"))
        self.type(f"raise by {poorest.chips + above}; call all{f'; win {poorest.name}' * is_ruled}")

    @in_a_hand
    @rule(place=st.none() | places, kind=things, move=st.sampled_from(["put", "ante", "call", "raise"]), by=amounts)
    def stake_a_thing(self, place, kind, move, by):
        hand = self.session.state.hand
        name = self.who(hand.turn if place is None else place)
        owned = self.person(name).items if kind == "own item" else ()
        thing = Thing(owned[0] if owned else f"thing {next(self.serial)}", kind == "wish")
        worth = f" worth {hand.round.high + by}" if move == "raise" else ""
        line = f'{name}: {move} {"wish " * thing.wish}"{thing.text}"{worth}'
        self.type(line, stakes=(name, thing), released=[name] * (move == "ante"))

    @in_a_hand
    @rule(winners=st.lists(places, min_size=1, max_size=3), favour_all_in=st.booleans())
    def rule_on_the_winner(self, winners, favour_all_in):
        hand = self.session.state.hand
        able = [who for who in hand.live if favour_all_in and who in hand.all_in] or hand.live
        self.type(f"win {', '.join(self.who(able[place % len(able)]) for place in winners)}")

    @in_a_hand
    @rule(place=places, kind=things)
    def share_someone_elses_thing(self, place, kind):
        self.stake_a_thing(place, kind, "put", 0)
        others = [self.who(who) for who in self.session.state.hand.live if self.who(who) != self.who(place)]
        self.type(f"win {', '.join(others)}")

    @precondition(lambda self: self.session.state.hand and len(self.past) % 3 == 0)
    @rule()
    def misdeal(self):
        self.type("misdeal", released=[f"P{owner}" for owner, _thing in self.session.state.hand.things])

    @rule(place=places, refund=st.booleans())
    def leave(self, place, refund):
        name = self.who(place)
        self.type(f"out {name}{' refund' * refund}", released=[name] * refund)

    @rule(place=places, line=st.sampled_from(["in {}", "dealer {}", "seat {} 1", "test {}: auto +5 vs auto +5"]))
    def interrupt(self, place, line):
        self.type(line.format(self.who(place)))

    @rule(place=places, amount=amounts, sign=st.sampled_from([1, -1]))
    def bank(self, place, amount, sign):
        if self.type(f"chips {self.who(place)} {sign * amount:+}"):
            self.books.banked[self.who(place)] += sign * amount

    @rule(payer=places, payee=places, what=amounts | st.just('"ring"'))
    def pay(self, payer, payee, what):
        self.type(f"pay {self.who(payer)} {self.who(payee)} {what}")

    @rule(place=places, is_given=st.booleans())
    def give_or_take(self, place, is_given):
        if self.type(f'{"give" if is_given else "take"} {self.who(place)} "ring"'):
            self.books.items["ring"] += 1 if is_given else -1

    @precondition(lambda self: self.session.state.unawarded)
    @rule(place=places)
    def award(self, place):
        thing, name = self.session.state.unawarded[-1].thing, self.who(place)
        assert self.type(f'award "{thing.text}" {name}', released=[name])

    @rule(debtor=places, creditor=places, wishes=st.integers(1, 3), verb=st.sampled_from(["owe", "settle"]))
    def keep_debts(self, debtor, creditor, wishes, verb):
        if self.type(f"{verb} {self.who(debtor)} {self.who(creditor)} {wishes}"):
            self.books.wishes += wishes if verb == "owe" else -wishes

    @precondition(lambda self: self.session.state.debts)
    @rule()
    def net_then_settle(self):
        owed = {(debt.debtor, debt.creditor): debt.wishes for debt in self.session.state.debts}
        assert self.type("net")
        self.books.wishes -= sum(min(wishes, owed.get(pair[::-1], 0)) for pair, wishes in owed.items())
        for debt in self.session.state.debts[:1]:
            assert self.type(f"settle P{debt.debtor} P{debt.creditor}")
            self.books.wishes -= debt.wishes
            for text in debt.described:
                del self.books.promised[text]

    @precondition(lambda self: self.past)
    @rule(steps=st.integers(1, 3), redo=st.booleans())
    def undo(self, steps, redo):
        for _step in self.past[-steps:]:
            self.retrace("undo", self.past, self.undone)
        if redo:
            self.retrace("redo", self.undone, self.past)

    @invariant()
    def the_table_waits_for_someone(self):
        view, hand = self.session.view(), self.session.state_json()["hand"]
        assert view.prompt.offers
        if hand:
            assert hand["legal"]
            assert sum(pot.amount for pot in view.table.pots) == hand["pot"]
            # Once the payout has begun, a pot with one claimant waits for nobody.
            assert all(len(pot.claimants) > bool(self.session.state.hand.pots) for pot in view.table.pots)

    def drop_any_test(self):
        if self.session.state_json()["test"]:
            assert self.type("cancel")

    def finish_the_hand(self):
        """By offered moves alone, with no raise, and no ruling unless it is the only offer."""
        rng = random.Random(0)
        self.drop_any_test()
        for _move in range(MOST_MOVES_TO_FINISH):
            if self.session.state.hand:
                assert self.type(finished(self.session.view().prompt.offers[0], self.session, rng))
        assert not self.session.state.hand

    def teardown(self):
        with self.closing:
            self.check_ledger()
            self.finish_the_hand()
            self.nothing_appears_or_vanishes()
            self.check_ledger()


def test_disorderly_evenings():
    reached = Counter()
    run_state_machine_as_test(
        lambda: Evening(reached), settings=settings(max_examples=scaled(50), stateful_step_count=40)
    )
    assert set(+reached) >= WORTH_REACHING
