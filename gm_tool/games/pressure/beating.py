"""Which cards discard which."""

from collections.abc import Sequence

from gm_tool.core.cards import Card, Cards
from gm_tool.core.language import _
from gm_tool.core.playing_cards import ACE, JACK, JOKER, rank_of, spell
from gm_tool.core.refusal import Illegal
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, BeatChoice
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
