"""Saying who has the best hand and why, at the showdown and in the calculator."""

from collections.abc import Callable, Sequence
from typing import Any

from gm_tool.core.language.catalog import _, and_list
from gm_tool.core.language.keywords import NONE, VS
from gm_tool.core.language.limits import check_name_length
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.text import sentence
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.event import Narration
from gm_tool.core.model.game import ScoredHand, TableGame
from gm_tool.core.model.report import Report, Result, Row

UNTOLD = "untold"
"""The fact that marks an announced hand, whose score is only the beginning of its real one."""


def _beats(one: ScoredHand, other: ScoredHand) -> bool:
    if UNTOLD not in one.facts and UNTOLD not in other.facts:
        return one.score > other.score
    told = min(len(one.score), len(other.score))
    return one.score[:told] > other.score[:told]


def best_of(scored_hands: Sequence[ScoredHand]) -> list[ScoredHand]:
    """Those that nothing beats, as far as they are told."""
    return [scored for scored in scored_hands if not any(_beats(other, scored) for other in scored_hands)]


def must_tell_more(scored_hands: Sequence[ScoredHand]) -> ScoredHand | None:
    """While the best hands are level and something is untold: the first of those that have told least."""
    level = best_of(scored_hands)
    untold = [scored for scored in level if UNTOLD in scored.facts]
    return min(untold, key=lambda scored: len(scored.score)) if untold and len(level) > 1 else None


def _winners(scored_hands: Sequence[ScoredHand]) -> list[ScoredHand]:
    return [scored for scored in best_of(scored_hands) if not scored.facts.get("bust")]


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


def judgement(
    game: TableGame[Any], scored_hands: Sequence[ScoredHand], contests: Sequence[Sequence[int]] = ()
) -> Narration:
    """`contests` lists the rivals for each pot, by their places in `readings`; by default all are rivals."""
    fields = [[scored_hands[place] for place in contest] for contest in contests] or [list(scored_hands)]
    winners = _winners(fields[0])
    # A side pot that goes the way of the pot before it needs no verdict of its own.
    verdicts: dict[tuple[str, ...], str] = {}
    for field in fields:
        key = tuple(scored.name for scored in best_of(field))
        if key not in verdicts:
            verdict = _verdict(game, field)
            verdicts[key] = _("For the side pot: {verdict}", verdict=verdict) if verdicts else verdict
    headline, caveats = " ".join(verdicts.values()), game.caveats(scored_hands)
    rows = tuple(
        Row(each.name, tuple(map(game.face, each.cards)), game.describe(each), strong=each in winners)
        for each in scored_hands
    )
    if board := scored_hands[0].facts.get("board"):
        rows = (Row(_("Board"), tuple(map(game.face, board))), *rows)
    data = {
        "winners": [winner.name for winner in winners],
        "hands": [{"name": each.name, "cards": each.cards, **each.facts} for each in scored_hands],
    }
    report = Report(headline, rows, tuple(caveats), banner=", ".join(winner.name for winner in winners))
    return Narration(" ".join([headline, *caveats]), result=Result("judgement", data, report))


def _verdict(game: TableGame[Any], field: Sequence[ScoredHand]) -> str:
    winners = _winners(field)
    if len(field) == 1:
        return sentence(game.describe(field[0])) + "."
    if not winners:
        return _("Nobody wins: every hand is bust.")
    if len(winners) > 1:
        names = and_list(map(_called, winners))
        return _("{names} tie: {reason}.", names=names, reason=game.explain(*winners[:2]))
    runner_up = max((scored for scored in field if scored is not winners[0]), key=lambda scored: scored.score)
    reason = game.explain(winners[0], runner_up)
    return _("{name} wins: {reason}.", name=_called(winners[0]), reason=reason)


def _called(scored: ScoredHand) -> str:
    return _("Hand {number}", number=scored.name) if scored.name.isdigit() else scored.name
