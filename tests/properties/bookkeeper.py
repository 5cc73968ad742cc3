"""Types an evening's lines, and keeps books of its own to hold the session against."""

from collections import Counter
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
)

from gm_tool.core.table.payout_events import PotsCut
from gm_tool.session.ledger.ledger import build_ledger
from tests.properties.support import attempt, new_session


@dataclass
class Books:
    """What ought to be in the game, kept from the typed lines and the replies alone."""

    banked: Counter = field(default_factory=Counter)
    items: Counter = field(default_factory=Counter)
    wishes: int = 0
    promised: dict = field(default_factory=dict)
    """Described wishes, and who made each."""


class Bookkeeper(RuleBasedStateMachine):
    def __init__(self, reached):
        super().__init__()
        self.reached = reached
        self.closing = ExitStack()
        self.session = self.closing.enter_context(new_session())
        self.books, self.past, self.undone = Books(), [], []
        self.serial = count()

    def who(self, place):
        return f"P{place % len(self.session.state.people)}"

    def person(self, name):
        return self.session.state.people[int(name[1:])]

    def type(self, line, stakes=None, released=()):
        """`stakes` is the owner and thing that the line stakes; `released` are those whose wishes it may void."""
        before = self.session.state
        is_new = stakes and (stakes[1].wish or stakes[1].text not in self.person(stakes[0]).items)
        if not (reply := attempt(self.session, line)):
            return None
        self.past.append((deepcopy(self.books), before))
        self.undone = []
        self.note_what_was_reached()
        if is_new and stakes[1].wish:
            self.books.promised[stakes[1].text] = stakes[0]
        elif is_new:
            self.books.items[stakes[1].text] += 1
        pots = [pot for result in reply.results if result.kind == "payout" for pot in result.data["pots"]]
        if pots and before.hand and before.hand.for_wishes:
            self.books.wishes += sum(sum(pot["paid"].values()) for pot in pots)
            self.check_losers_owe_what_they_staked(before, *pots)
        elif pots:
            assert all(sum(pot["paid"].values()) == pot["amount"] for pot in pots)
        excused = {*released, *(name for pot in pots for name in pot["winners"])}
        alive = self.described_wishes()
        self.books.promised = {
            text: name for text, name in self.books.promised.items() if text in alive or name not in excused
        }
        return reply

    def note_what_was_reached(self):
        state = self.session.state
        self.reached.update(str(event.__struct_config__.tag) for event in self.session.timeline.recent[-1].events)
        self.reached["waiting pot"] += bool(state.hand and state.hand.pots)
        self.reached["described debt"] += any(debt.described for debt in state.debts)

    def check_losers_owe_what_they_staked(self, before, pot):
        state = before
        for event in self.session.timeline.recent[-1].events:
            if isinstance(event, PotsCut):
                break
            state = event.apply(state)
        for who in state.hand.players:
            staked = sum(stake.amount for stake in state.hand.stakes if stake.owner == who and not stake.thing)
            owed = [sum(d.wishes for d in each.debts if d.debtor == who) for each in (before, self.session.state)]
            assert owed[1] - owed[0] == (0 if f"P{who}" in pot["winners"] else staked)

    def things_on_the_table(self):
        state = self.session.state
        return [*(state.hand.things if state.hand else ()), *((each.owner, each.thing) for each in state.unawarded)]

    def described_wishes(self):
        owed = [(text, debt.debtor) for debt in self.session.state.debts for text in debt.described]
        staked = [(thing.text, owner) for owner, thing in self.things_on_the_table() if thing.wish]
        assert len(dict(owed + staked)) == len(owed + staked)
        return {text: f"P{who}" for text, who in owed + staked}

    def retrace(self, move, source, other):
        other.append((self.books, self.session.state))
        self.books, expected = source.pop()
        self.session.run(move)
        assert self.session.state == expected

    @invariant()
    def nothing_appears_or_vanishes(self):
        state, hand = self.session.state, self.session.state.hand
        in_pot = hand.pot if hand and not hand.for_wishes else 0
        to_come = sum(amount for _who, amount in hand.buy_ins) if hand else 0
        assert sum(person.chips for person in state.people) + in_pot + to_come == sum(self.books.banked.values())
        assert all(person.chips >= 0 for person in state.people)
        lying = [thing.text for _owner, thing in self.things_on_the_table() if not thing.wish]
        assert Counter(lying + [item for person in state.people for item in person.items]) == +self.books.items
        assert sum(debt.wishes for debt in state.debts) == self.books.wishes
        assert self.described_wishes() == self.books.promised

    def check_ledger(self):
        state = self.session.state
        ledger = build_ledger("evening", self.session.timeline.history())
        to_come = state.hand.buy_ins if state.hand else ()
        for account in ledger.players:
            person = self.person(account.name)
            assert (account.chips, account.items) == (person.chips, person.items)
            waiting = sum(amount for who, amount in to_come if f"P{who}" == account.name)
            assert account.bought_in - account.cashed_out == self.books.banked[account.name] - waiting
            paid = sum(each.chips for each in ledger.transfers if each.payer == account.name)
            received = sum(each.chips for each in ledger.transfers if each.payee == account.name)
            assert received - paid == account.net
            assert account.hands_won <= account.hands_played <= state.hands_played
        assert sum(account.net for account in ledger.players) == 0
        gained = Counter(item for account in ledger.players for item in account.gained)
        assert gained == Counter(item for account in ledger.players for item in account.lost)
        assert [(debt.wishes, debt.described) for debt in ledger.debts] == [
            (debt.wishes, debt.described) for debt in state.debts
        ]
        for debt in ledger.debts:
            assert sum(origin.wishes for origin in debt.origins) == debt.wishes
            assert sorted(origin.described for origin in debt.origins if origin.described) == sorted(debt.described)
