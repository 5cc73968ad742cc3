"""The judge of a pressure test: from the cards laid to the outcome."""

from collections.abc import Iterator
from itertools import product

from gm_tool.core.cards import Card, Cards
from gm_tool.core.language import _
from gm_tool.core.playing_cards import JOKER, SUITS, full_deck, lacks_suit, naturals, rank_of, suit_place
from gm_tool.core.refusal import Ambiguous
from gm_tool.games.pressure.beating import Beats, beat
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, BonusFate, Contest, Outcome, Side, Tally, Verdict
from gm_tool.games.pressure.rules import PressureRules

_COUNTS = (BonusFate.ONE_COLOUR, BonusFate.NO_CARDS, BonusFate.ANY_COLOUR)


def resolve(contest: Contest, rules: PressureRules) -> Verdict:
    """Both sides have laid their cards, and the deck can hold them all."""
    verdict, *others = (_resolve(contest, laid, rules) for laid in _possible_suits(contest))
    if any(other.effect != verdict.effect for other in others):
        raise Ambiguous(_("What the joker can stand for depends on the suits. Give each card its suit."))
    return verdict


def grade(
    effect: int, contest: Contest, rules: PressureRules, active_cleared: bool, passive_cleared: bool
) -> tuple[Outcome, int, int]:
    """The outcome, the successes and those gained. A side is cleared if it laid cards and lost them all."""
    if effect == 0:
        return Outcome.STALEMATE, 0, 0
    if effect < 0:
        return Outcome.BAD_LUCK if active_cleared else Outcome.FAILURE, 0, 0
    successes = min(-(-effect // rules.points_per_success), rules.max_successes) + contest.all_power
    if successes < contest.need:
        return Outcome.CHECK, successes, 1
    outcome = Outcome.GOOD_LUCK if passive_cleared else Outcome.CHECKMATE
    return outcome, successes, min(successes, contest.need + contest.all_power)


def is_one_colour(cards: Cards, rules: PressureRules) -> bool:
    return len(set(map(rules.colour_of, cards))) <= 1


def _possible_suits(contest: Contest) -> Iterator[tuple[Cards, Cards]]:
    """The cards laid, with suits made up for those typed without. Only a joker can tell the choices apart."""
    active, passive = (side.laid for side in contest.sides)
    if not any(map(lacks_suit, active + passive)):
        yield active, passive
        return
    turns = range(len(SUITS) if JOKER in active + passive else 1)
    for first, second in product(turns, repeat=2):
        used = {*active, *passive, *contest.stand_ins}
        yield _with_suits(active, first, used), _with_suits(passive, second, used)


def _with_suits(cards: Cards, turn: int, used: set[Card]) -> Cards:
    suited = []
    for card in cards:
        if lacks_suit(card):
            card = next(card + suit for suit in SUITS[turn:] + SUITS[:turn] if card + suit not in used)
            used.add(card)
        suited.append(card)
    return tuple(suited)


def _resolve(contest: Contest, laid: tuple[Cards, Cards], rules: PressureRules) -> Verdict:
    beats = beat(laid, contest.choices, rules)
    cleared = [0 < len(laid[side]) == len(beats[1 - side]) for side in (ACTIVE, PASSIVE)]
    used = {*laid[ACTIVE], *laid[PASSIVE], *contest.stand_ins}
    tallies = []
    for number, side in enumerate(contest.sides):
        stand_ins = _stand_ins(side, laid[number], used, rules)
        used.update(stand_ins)
        doomed = cleared[number] and contest.sides[1 - number].destiny
        tallies.append(_tally(side, laid[number], stand_ins, beats[number], beats[1 - number], doomed, rules))
    active, passive = tallies
    effect = active.total - passive.total
    outcome, successes, gained = grade(effect, contest, rules, *cleared)
    return Verdict((active, passive), effect, successes, gained, outcome)


def _fate(side: Side, cards: Cards, rules: PressureRules) -> BonusFate:
    """`cards` are those laid, with stand-ins in place of jokers."""
    if not cards:
        return BonusFate.NO_CARDS
    colours_unknown = sum(map(lacks_suit, side.laid)) > 1
    if not side.mixed and not colours_unknown and is_one_colour(cards, rules):
        return BonusFate.ONE_COLOUR
    return BonusFate.ANY_COLOUR if side.any_colour else BonusFate.MIXED


def _tally(
    side: Side,
    laid: Cards,
    stand_ins: Cards,
    beats: Beats,
    suffers: Beats,
    doomed: bool,
    rules: PressureRules,
) -> Tally:
    jokers = iter(stand_ins)
    cards = tuple(next(jokers) if card == JOKER else card for card in laid)
    points = sum(rules.points(card) for place, card in enumerate(cards) if place not in suffers.values())
    fate = BonusFate.DESTINY if doomed else _fate(side, cards, rules)
    bonus = side.bonus if fate in _COUNTS else 0
    return Tally(points, bonus, fate, points + bonus + side.extra_points, tuple(beats.items()), stand_ins)


def _stand_ins(side: Side, laid: Cards, used: set[Card], rules: PressureRules) -> Cards:
    """What each joker stands for: the owner's choice, or else whatever gives the highest total."""
    chosen = [card[2:] for card in side.cards or () if card[0] == JOKER]
    free = chosen.count("")
    if not free:
        return tuple(chosen)
    fixed = (*naturals(laid), *filter(None, chosen))
    spare = [card for card in stand_in_order(rules) if card not in used]
    colours = dict.fromkeys(map(rules.colour_of, spare))
    options = [
        spare[:free],
        *([card for card in spare if rules.colour_of(card) == each][:free] for each in colours),
    ]

    def preference(option: list[Card]) -> tuple[int, list[int]]:
        bonus = side.bonus if _fate(side, (*fixed, *option), rules) in _COUNTS else 0
        return -bonus - sum(map(rules.points, option)), sorted(map(suit_place, option))

    best = iter(min((option for option in options if len(option) == free), key=preference))
    return tuple(card or next(best) for card in chosen)


def stand_in_order(rules: PressureRules) -> list[Card]:
    """The cards as a joker likes them, the best first."""
    return sorted(full_deck(), key=lambda card: (-rules.points(card), suit_place(card), -rank_of(card)))
