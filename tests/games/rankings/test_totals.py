"""Rankings by totals: the vocabulary, its verdicts and its refusals."""

from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import pytest
import yaml

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.hand import Announcement
from gm_tool.core.table.verdict import best_of, must_tell_more
from gm_tool.games.rankings.judge import Dice, Layout
from gm_tool.games.rankings.kinds import problems
from tests.games.rankings import build, keys, read
from tests.support import ROOT

SPIKE_COUNTS = {
    "pure-sabacc": (1, 0, 0, 0),
    "full-sabacc": (0, 0, 0, 18),
    "fleet": (0, 0, 0, 162),
    "yee-haa": (0, 180, 270, 11412),
    "rhylet": (0, 0, 0, 18),
    "squadron": (0, 0, 90, 90),
    "gee-whiz": (0, 0, 0, 486),
    "straight-khyron": (0, 0, 1134, 12150),
    "banthas-wild": (0, 0, 18, 10350),
    "rule-of-two": (0, 0, 3645, 8154),
    "pair": (90, 90, 1998, 87156),
    "sabacc": (0, 1080, 10908, 59400),
    "nulrhek": (1800, 36470, 539782, 6281606),
}
ANY_SIZE = Layout(1, 6)
MOONS = "{ranks: 1..9 Knight, suits: [moons, suns, {name: {en: stars, ru: звёзды}, sign: ★}], extra: Fool Fool}"
SEKA = "{sum_of: suit-or-rank, any_suit: 7c, values: {7c: 11}, hands: [{name: Three sixes, cards: 6 6 6}]}"


def shipped(name):
    preset = yaml.safe_load((ROOT / "presets" / f"{name}.yaml").read_text(encoding="utf-8"))
    return build(*(yaml.safe_dump(preset[key]) for key in ("deck", "ranking")), Layout(2, 5))


def test_every_hand_of_spike_gets_its_name():
    ranking = shipped("spike")
    counted = Counter()
    for size in range(2, 6):
        for cards in combinations_with_replacement(ranking.deck.ranks, size):
            if hands := prod(comb(ranking.deck.copies_of_rank[rank], n) for rank, n in Counter(cards).items()):
                counted[ranking.read("", cards).facts["rank"], size] += hands
    assert list(ranking.ranks) == list(SPIKE_COUNTS)
    assert {rank: tuple(counted[rank, size] for size in range(2, 6)) for rank in ranking.ranks} == SPIKE_COUNTS


def verdict(ranking, best, other, **options):
    best, other = read(ranking, best, **options), read(ranking, other, **options)
    assert best.score >= other.score
    return ("=" if best.score == other.score else "") + ranking.explain(best, other)


@pytest.mark.parametrize(
    ("preset", "best", "other", "reason"),
    [
        ("spike", "+3 -3", "+5 -5 +1 +2 -3", "the lower card wins, 3 against 5"),
        ("spike", "+1 -1 +9 -9", "+2 -2 +3 -3", "1 against 2"),
        ("spike", "+1 -1 +8 -8", "+1 -1 +9 -9", "8 against 9"),
        ("spike", "-2 -2 -2 +3 +3", "+4 +4 +4 -6 -6", "2 against 4"),
        ("spike", "+2 +2 +2 -3 -3", "+2 +2 -2 -1 -1", "Rhylet ranks above Banthas wild"),
        ("spike", "+9 -8", "+2 +3 -6", "plus beats minus"),
        ("spike", "+2 +3 -4", "+9 -8", "more cards win"),
        ("spike", "+9 -8", "+5 -4", "sum of plus cards wins, 9 against 5"),
        ("spike", "+1 +5 -4", "+3 +3 -4", "the highest card decides, 5 against 3"),
        ("spike", "+4 -5", "+4 -5", "=both have"),
        ("sabacc-classic", "0 2 3", "15 8", "Idiot's array ranks above Pure sabacc"),
        ("sabacc-classic", "15 8", "-15 -8", "plus beats minus"),
        ("sabacc-classic", "-15 -8", "0 2 3 15", "Pure sabacc ranks above total +20"),
        ("sabacc-classic", "1 -2", "2 -2", "0 is bust"),
        ("sabacc-classic", "1 2", "-15 -11", "-26 is bust"),
        ("twenty-one", "A A", "T 7 K", "=both have total 21"),
        ("twenty-one", "J J", "A A J", "24 is bust"),
    ],
)
def test_a_shipped_ranking_gives_its_reason(preset, best, other, reason):
    said = verdict(shipped(preset), best, other)
    assert reason in said
    assert said.startswith("=") == reason.startswith("=")


@pytest.mark.parametrize(
    ("deck", "ranking", "best", "other", "reason"),
    [
        ("36", SEKA, "Ah As 6d", "Ad Kd 9c", "22 is higher than 21"),
        ("36", SEKA, "Ah Kh 7c", "Ad Kd Qd", "32 is higher than 31"),
        ("36", SEKA, "6h 6s 6d", "Ah As Ad", "Three sixes ranks above total 33"),
        ("52", "{target: 21, bust: over, values: {A: [1, 11]}}", "A A 9", "A 9", "21 is closer"),
        ("52", "{target: lowest, ties: [fewer-cards]}", "2 4", "2 2 2", "fewer cards win"),
        ("52", "{target: 21, bust: over, hands: [{name: Many, size: 5}]}", "K K K 2 3", "A K", "Many ranks above"),
        ("52", "{hands: [{name: Flush, same_suit: true, size: 3}]}", "234h", "Ah Ad As", "Flush ranks above"),
        ("52", "{hands: [{name: Run, run: 3}]}", "J Q K", "9 T J", "the higher card wins, K against J"),
        (MOONS, "{values: {Knight: 12, Fool: 0}, sum_of: suit}", "knight★ 2 звезды", "9m 4m 9su", "14 is higher"),
        (MOONS, "{values: {Knight: 9, Fool: 0}, hands: [{name: Folly, holds: Fool}]}", "fool 1", "9 9", "Folly"),
    ],
)
def test_an_invented_ranking_gives_its_reason(deck, ranking, best, other, reason):
    assert reason in verdict(build(deck, ranking, ANY_SIZE), best, other)


def test_an_announced_total_is_asked_for_more_only_while_it_is_level():
    dice = Dice(5, "circle")
    ranking = build("sabacc", "{target: dice, ties: [suit]}", Layout(1, 5, dice=(dice,)))

    def told(*hands):
        return [ranking.read_announced(str(place), Announcement(*hand), dice) for place, hand in enumerate(hands)]

    assert must_tell_more(told((4,), (5,), (7,))) is None
    assert must_tell_more(told((4, 1), (6,), (7,))).name == "1"
    assert must_tell_more(told((4, 1), (6, 1))) is None
    assert [each.name for each in best_of([*told((4, 1), (6, 2)), read(ranking, "+4c", dice=dice)])] == ["1"]


@pytest.mark.parametrize(
    ("preset", "announced", "cause"),
    [
        ("spike", Announcement(0), "may be a named hand"),
        ("sabacc-classic", Announcement(5), "may be a named hand"),
        ("spike", Announcement(49), "No hand has a total of +49"),
        ("twenty-one", Announcement(20, 2), "Suits do not decide"),
    ],
)
def test_a_total_that_cannot_stand_for_the_cards_is_refused(preset, announced, cause):
    with pytest.raises(Refusal, match=cause.replace("+", r"\+")):
        shipped(preset).read_announced("", announced)


@pytest.mark.parametrize(
    ("deck", "ranking", "typed", "cause"),
    [
        ("sabacc", "{target: 0}", "5 5 5 5", r"Too many of \+5: 4, and the deck has 3"),
        ("sabacc", "{target: 0}", "5c 5 5 5", "Too many of"),
        ("sabacc", "{target: 0}", "11 2", r"no \+11"),
        ("sabacc", "{sum_of: suit}", "+5 -3c", r"none is given for \+5"),
        ("36", SEKA, "A K Q", "Suits count in this game"),
        (MOONS, "{values: {Knight: 9, Fool: 0}}", "5s", "5s is no card"),
        (MOONS, "{values: {Knight: 9, Fool: 0}}", "fool fool fool", "Too many of Fool"),
    ],
)
def test_cards_that_the_deck_cannot_hold_are_refused(deck, ranking, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(build(deck, ranking, ANY_SIZE), typed)


@pytest.mark.parametrize(
    ("deck", "ranking", "path", "cause"),
    [
        ("52", "{hands: [{name: Five, sets: 5}]}", "ranking.hands.0", "No hand can be Five"),
        ("52", "{hands: [{name: Long, cards: A K Q J}]}", "ranking.hands.0", "hand size of 3"),
        ("52", "{hands: [{name: Twins, cards: Ah Ah K}]}", "ranking.hands.0", "No hand can be"),
        ("52", "{hands: [{name: Big, total: 34}]}", "ranking.hands.0", "No hand can be"),
        ("52", "{hands: [{name: Odd, sets: 3, total: 20}]}", "ranking.hands.0", "No hand can be"),
        ("52", "{hands: [{name: Odd, sets: 2, same_suit: true}]}", "ranking.hands.0", "No hand can be"),
        ("52", "{hands: [{name: Two, sets: 2}, {name: Three, sets: 3}]}", "ranking.hands.1", "count as Two"),
        ("36", "{hands: [{name: Low, cards: 2 2 2}]}", "ranking.hands.0", "This deck has no 2"),
        ("36", "{values: {Z: 2}}", "ranking.values", "This deck has no Z"),
        ("36", "{bust: over}", "ranking.bust", "needs a target"),
        ("36", "{target: dice}", "ranking.target", "no step rolls"),
        ("36", "poker", "ranking", "needs 5 cards"),
        (MOONS, "{target: 21}", "ranking", "Give a value to Knight and Fool"),
        ("{ranks: K Ks, suits: [suns, moons]}", "{}", "deck", "could be taken for another card"),
        ("{ranks: 1..999}", "{}", "deck", "at most 200"),
        ("{ranks: 1 2 2}", "{}", "deck.ranks", "listed twice"),
        ("{ranks: 1..9, suits: [Sun, sun]}", "{}", "deck.suits", "Two suits"),
    ],
)
def test_a_game_that_cannot_be_played_is_told_why(deck, ranking, path, cause):
    ((found, problem),) = problems(*keys(deck, ranking), Layout(3, 3))
    assert found == path
    assert cause in problem


def test_cards_of_one_digit_need_no_spaces():
    assert build("{ranks: 1..6, copies: 5}", "{target: highest}").deck.read(["33366"]) == ("3", "3", "3", "6", "6")
