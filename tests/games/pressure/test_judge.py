"""The default choices of a pressure test, against trying every choice."""

from itertools import permutations

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gm_tool.core.model.playing_cards import JOKER, RANKS, full_deck
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest, Side
from gm_tool.games.pressure.judge import resolve
from gm_tool.games.pressure.rules import PressureRules, Values
from tests.properties.support import scaled

ORDER = RANKS + JOKER
HOUSE_VALUES = st.sampled_from([Values(), Values(10, 10, 10, 11), Values(11, 12, 13, 1), Values(2, 3, 4, 11)])
MANY = settings(max_examples=scaled(200))


@st.composite
def tables(draw, jokers=0):
    """Two sides' cards, with at least this many jokers. A deck of high cards makes for more beating."""
    deck = full_deck(lowest=draw(st.sampled_from([2, 9, 11])))
    wild = draw(st.integers(jokers, 2))
    natural = draw(st.lists(st.sampled_from(deck), max_size=10 - wild, unique=True))
    cards = tuple(draw(st.permutations(natural + [JOKER] * wild)))
    cut = draw(st.integers(max(0, len(cards) - 5), min(5, len(cards))))
    return cards[:cut], cards[cut:]


def worth(card, rules):
    return getattr(rules.values, card[0], None) or RANKS.index(card[0]) + 2


def may_beat(card, other):
    return card[0] in "JQKAX" and ORDER.index(card[0]) > ORDER.index(other[0])


def most_removed(own, other, rules):
    if not own:
        return 0
    first, *rest = own
    targets = [card for card in other if may_beat(first, card)]
    taking = (worth(card, rules) + most_removed(rest, set(other) - {card}, rules) for card in targets)
    return max([most_removed(rest, other, rules), *taking])


def judge(laid, rules, bonuses=(0, 0)):
    active, passive = (Side(cards=cards, bonus=bonus) for cards, bonus in zip(laid, bonuses, strict=True))
    return resolve(Contest((active, passive)), rules)


@MANY
@given(tables(), HOUSE_VALUES)
def test_the_default_beating_removes_the_most_points(laid, values):
    rules = PressureRules(values=values)
    for tally, own, other in zip(judge(laid, rules).tallies, laid, reversed(laid), strict=True):
        assert all(may_beat(own[beater], other[target]) for beater, target in tally.beats)
        assert len(dict(tally.beats)) == len(set(dict(tally.beats).values())) == len(tally.beats)
        assert sum(worth(other[target], rules) for _beater, target in tally.beats) == most_removed(own, other, rules)


@MANY
@given(tables(), st.sampled_from(["together", "strongest-first"]))
def test_from_the_strongest_each_beater_takes_the_highest_card_that_it_may(laid, order):
    standing = [sorted(cards, key=lambda card: -ORDER.index(card[0])) for cards in laid]
    for rank in "XAKQJ":
        for side in (ACTIVE, PASSIVE):
            # Equals cannot discard each other, so it is all one which side goes first.
            acting = laid[side] if order == "together" else standing[side]
            for beater in [card for card in acting if card[0] == rank]:
                for target in [card for card in standing[1 - side] if may_beat(beater, card)][:1]:
                    standing[1 - side].remove(target)
    verdict = judge(laid, PressureRules(beating=order))
    for side in (ACTIVE, PASSIVE):
        left = [card for place, card in enumerate(laid[side]) if place not in verdict.beaten(side)]
        assert sorted(left) == sorted(standing[side])


@MANY
@given(
    tables(jokers=1),
    st.tuples(*[st.sampled_from([0, 1, 2, 3, 12])] * 2),
    HOUSE_VALUES,
    st.sampled_from(["suit", "red-black"]),
)
def test_the_default_joker_gives_the_highest_total_active_side_first(laid, bonuses, values, colour):
    rules = PressureRules(values=values, colour=colour)
    verdict = judge(laid, rules, bonuses)
    spare = set(full_deck()) - {*laid[ACTIVE], *laid[PASSIVE]}
    for side, tally in enumerate(verdict.tallies):
        natural = [card for card in laid[side] if card != JOKER]
        beaten = [laid[side][place] for place in verdict.beaten(side)]
        totals = {
            stand_ins: total(natural + list(stand_ins), beaten, bonuses[side], rules)
            for stand_ins in permutations(spare, laid[side].count(JOKER))
        }
        assert tally.total == totals[tally.stand_ins] == max(totals.values())
        assert suits(tally.stand_ins) == min(suits(cards) for cards in totals if totals[cards] == tally.total)
        spare -= set(tally.stand_ins)


def total(cards, beaten, bonus, rules):
    colours = {card[1] if rules.colour == "suit" else card[1] in "hd" for card in cards}
    return sum(worth(card, rules) for card in cards if card not in beaten) + bonus * (len(colours) <= 1)


def suits(cards):
    return sorted("shdc".index(card[1]) for card in cards)


@MANY
@given(tables(), st.tuples(*[st.integers(0, 20)] * 2), st.sampled_from(["together", "strongest-first"]))
def test_changing_sides_turns_the_effect_round(laid, bonuses, order):
    assume(not all(JOKER in cards for cards in laid))
    rules = PressureRules(beating=order)
    assert judge(laid, rules, bonuses).effect == -judge(laid[::-1], rules, bonuses[::-1]).effect
