"""The judge of a pressure test: which cards beat which, the outcome, and what `auto` lays."""

from collections.abc import Iterator, Sequence
from itertools import product

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Ambiguous, Illegal
from gm_tool.core.model.cards import Card, Cards
from gm_tool.core.model.playing_cards import (
    ACE,
    JACK,
    JOKER,
    SUITS,
    full_deck,
    lacks_suit,
    naturals,
    rank_of,
    spell,
    suit_place,
)
from gm_tool.games.pressure.contest import (
    ACTIVE,
    PASSIVE,
    BeatChoice,
    BonusFate,
    Contest,
    Outcome,
    Side,
    Tally,
    Verdict,
)
from gm_tool.games.pressure.rules import PressureRules

JOKER_STRENGTH = ACE + 1
Beats = dict[int, int]
"""From a beater's place among its side's cards to its target's place among the other's."""


def strength(card: Card) -> int:
    return JOKER_STRENGTH if card == JOKER else rank_of(card)


def can_beat(beater: Card, target: Card) -> bool:
    return strength(beater) >= JACK and strength(beater) > strength(target)


def worth_beating(card: Card, rules: PressureRules) -> tuple[int, int]:
    """Beaters want most the card for which this is highest."""
    return rules.points(card), strength(card)


def waves(rules: PressureRules) -> list[range]:
    """The strengths of the beaters that act at one time, in the order of acting."""
    strengths = range(JOKER_STRENGTH, JACK - 1, -1)
    return [strengths] if rules.beating == "together" else [range(each, each + 1) for each in strengths]


def beat(laid: tuple[Cards, Cards], choices: Sequence[BeatChoice], rules: PressureRules) -> tuple[Beats, Beats]:
    beats: tuple[Beats, Beats] = ({}, {})
    for wave in waves(rules):
        discarded = (set(beats[PASSIVE].values()), set(beats[ACTIVE].values()))
        for side in (ACTIVE, PASSIVE):
            own, other = laid[side], laid[1 - side]
            chosen = {choice.beater: choice.target for choice in choices if choice.side == side}
            acting = [place for place, card in enumerate(own) if strength(card) in wave]
            for beater in acting:
                if (target := chosen.get(beater)) is not None:
                    _check_still_there(own[beater], beater not in discarded[side])
                    beats[side][beater] = target
            free = [place for place in acting if place not in chosen and place not in discarded[side]]
            taken = {*chosen.values(), *beats[side].values()}
            beats[side].update(_take_most(own, free, other, [n for n in range(len(other)) if n not in taken], rules))
    return beats


def _check_still_there(beater: Card, is_there: bool) -> None:
    if not is_there:
        raise Illegal(
            _(
                "The strongest cards act first, so {card} is discarded before it can beat.",
                card=spell([beater]),
            )
        )


def _take_most(own: Cards, beaters: list[int], other: Cards, targets: list[int], rules: PressureRules) -> Beats:
    """From the strongest, each beater takes the highest card that it still may.

    Targets are tried by their points, so that the most is removed even where the house makes an ace worth 1.
    """
    beaters = sorted(beaters, key=lambda place: -strength(own[place]))
    targets = [place for place in targets if other[place] != JOKER]
    taken: list[int] = []
    for target in sorted(targets, key=lambda place: worth_beating(other[place], rules), reverse=True):
        tried = sorted([*taken, target], key=lambda place: -strength(other[place]))
        if len(tried) <= len(beaters) and all(can_beat(own[a], other[b]) for a, b in zip(beaters, tried, strict=False)):
            taken = tried
    return dict(zip(beaters, taken, strict=False))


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


def auto_lay(hand: Cards, side: Side, rules: PressureRules) -> Cards:
    """Every card, or the jokers with every card of one colour: whichever totals more before beating.

    Among equal totals it lays fewer cards, then the higher cards, then the earlier suit.
    """
    colours = dict.fromkeys(rules.colour_of(card) for card in hand if card != JOKER)
    options = [
        hand,
        *(tuple(c for c in hand if c == JOKER or rules.colour_of(c) == colour) for colour in colours),
    ]

    def merit(cards: Cards) -> tuple[int, int, list[int], int]:
        natural = naturals(cards)
        total = sum(map(rules.points, natural)) + rules.values.A * cards.count(JOKER)
        bonus = side.bonus if side.any_colour or is_one_colour(natural, rules) else 0
        first_suit = min(map(suit_place, natural), default=0)
        return total + bonus, -len(cards), sorted(map(strength, cards), reverse=True), -first_suit

    return max(options, key=merit)
