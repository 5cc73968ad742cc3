"""Saying who has the best hand and why, at the showdown and in the calculator."""

from collections.abc import Callable, Sequence
from typing import Any

from gm_tool.core.language.catalog import _, and_list
from gm_tool.core.language.limits import check_name_length
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.text import sentence
from gm_tool.core.language.vocabulary import NONE, VS
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.event import Telling
from gm_tool.core.model.game import Reading, TableGame
from gm_tool.core.model.report import Report, Result, Row

UNTOLD = "untold"
"""The fact that marks an announced hand, whose score is only the beginning of its real one."""


def _beats(one: Reading, other: Reading) -> bool:
    if UNTOLD not in one.facts and UNTOLD not in other.facts:
        return one.score > other.score
    told = min(len(one.score), len(other.score))
    return one.score[:told] > other.score[:told]


def best_of(readings: Sequence[Reading]) -> list[Reading]:
    """Those that nothing beats, as far as they are told."""
    return [reading for reading in readings if not any(_beats(other, reading) for other in readings)]


def must_tell_more(readings: Sequence[Reading]) -> Reading | None:
    """While the best hands are level and something is untold: the first of those that have told least."""
    level = best_of(readings)
    untold = [reading for reading in level if UNTOLD in reading.facts]
    return min(untold, key=lambda reading: len(reading.score)) if untold and len(level) > 1 else None


def _winners(readings: Sequence[Reading]) -> list[Reading]:
    return [reading for reading in best_of(readings) if not reading.facts.get("bust")]


def read_rivals(words: Words, read_cards: Callable[[Sequence[str]], Cards]) -> dict[str, Cards]:
    """`[NAME:] CARDS vs …`, by name. A hand with no name is called by its place."""
    hands: dict[str, Cards] = {}
    for number, part in enumerate(words.split(VS), 1):
        label = part.label()
        name = check_name_length(label.text) if label else str(number)
        if name in hands:
            raise Illegal(_("{name} is named twice. Name two different people.", name=name))
        part.expect(_("cards"))
        hands[name] = () if part.accept(NONE) else read_cards(part.card_words())
        part.finish()
    return hands


def judgement(game: TableGame[Any], readings: Sequence[Reading], contests: Sequence[Sequence[int]] = ()) -> Telling:
    """`contests` lists the rivals for each pot, by their places in `readings`; by default all are rivals."""
    fields = [[readings[place] for place in contest] for contest in contests] or [list(readings)]
    winners = _winners(fields[0])
    # A side pot that goes the way of the pot before it needs no verdict of its own.
    verdicts: dict[tuple[str, ...], str] = {}
    for field in fields:
        key = tuple(reading.name for reading in best_of(field))
        if key not in verdicts:
            verdict = _verdict(game, field)
            verdicts[key] = _("For the side pot: {verdict}", verdict=verdict) if verdicts else verdict
    headline, caveats = " ".join(verdicts.values()), game.caveats(readings)
    rows = tuple(
        Row(each.name, tuple(map(game.face, each.cards)), game.describe(each), strong=each in winners)
        for each in readings
    )
    if board := readings[0].facts.get("board"):
        rows = (Row(_("Board"), tuple(map(game.face, board))), *rows)
    data = {
        "winners": [winner.name for winner in winners],
        "hands": [{"name": each.name, "cards": each.cards, **each.facts} for each in readings],
    }
    report = Report(headline, rows, tuple(caveats), banner=", ".join(winner.name for winner in winners))
    return Telling(" ".join([headline, *caveats]), result=Result("judgement", data, report))


def _verdict(game: TableGame[Any], field: Sequence[Reading]) -> str:
    winners = _winners(field)
    if len(field) == 1:
        return sentence(game.describe(field[0])) + "."
    if not winners:
        return _("Nobody wins: every hand is bust.")
    if len(winners) > 1:
        names = and_list(map(_called, winners))
        return _("{names} tie: {reason}.", names=names, reason=game.explain(*winners[:2]))
    runner_up = max((reading for reading in field if reading is not winners[0]), key=lambda reading: reading.score)
    reason = game.explain(winners[0], runner_up)
    return _("{name} wins: {reason}.", name=_called(winners[0]), reason=reason)


def _called(reading: Reading) -> str:
    return _("Hand {number}", number=reading.name) if reading.name.isdigit() else reading.name
