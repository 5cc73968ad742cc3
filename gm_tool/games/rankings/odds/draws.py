"""The odds of one hand of five-card draw: every way to swap cards, or one of them."""

from typing import Any

from gm_tool.core.language.catalog import _, _n, _p
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.playing_cards import face, spell
from gm_tool.core.model.report import Report, Result, Row, percent
from gm_tool.games.rankings.poker.draws import Draw, draws_for
from gm_tool.games.rankings.poker.judge import PokerJudge
from gm_tool.games.rankings.poker.text import RANK_NAMES


def _data(draws: list[Draw]) -> dict[str, Any]:
    return {
        "options": [
            {
                "discard": draw.discard,
                "draws": draw.draws,
                "ranks": draw.ranks,
                "strength": round(draw.strength, 6),
            }
            for draw in draws
        ]
    }


def _strength_note() -> str:
    return _("Strength is the chance that the final hand beats five freshly dealt hands.")


def every_draw(held: Cards, ranking: PokerJudge, most: int) -> Result:
    draws = draws_for(held, ranking, most)
    best = draws[0]
    better = ranking.order[ranking.strength(held)[0] + 1 :]
    faces = {card: face(card) for card in held}

    def row(draw: Draw) -> Row:
        improving = sum(draw.ranks.get(rank, 0) for rank in better) / draw.draws
        return Row(
            # Translators: a label before the cards to discard, or alone if there are none.
            _p("odds", "swap") if draw.discard else _p("odds", "stand"),
            tuple(faces[card] for card in draw.discard),
            # Translators: the chance of ending with a higher rank than the hand has now.
            _("improves {chance}", chance=percent(improving)) if draw.discard else "",
            draw.strength,
            strong=draw is best,
        )

    if best.discard:
        headline = _("Best: swap {cards}. Strength {chance}.", cards=spell(best.discard), chance=percent(best.strength))
    else:
        headline = _("Best: keep all five cards. Strength {chance}.", chance=percent(best.strength))
    ends = ", ".join(f"{_(RANK_NAMES[rank])} {percent(n / best.draws)}" for rank, n in reversed(best.ranks.items()))
    ending = _("Swapping {cards} ends in: {ranks}.", cards=spell(best.discard), ranks=ends)
    notes = (ending, _strength_note()) if best.discard else (_strength_note(),)
    rows: dict[Cards, Row] = {}
    for draw in draws:  # Two jokers make some ways alike.
        rows.setdefault(tuple(sorted(draw.discard)), row(draw))
    return Result("odds", _data(draws), Report(headline, tuple(rows.values()), notes))


def one_draw(held: Cards, ranking: PokerJudge, discard: Cards) -> Result:
    draw = next(each for each in draws_for(held, ranking, len(discard)) if sorted(each.discard) == sorted(discard))
    chance = percent(draw.strength)
    if draw.discard:
        headline = _n(
            "Swapping {cards}: {count} possible draw. Strength {chance}.",
            "Swapping {cards}: {count} possible draws. Strength {chance}.",
            draw.draws,
            cards=spell(draw.discard),
            chance=chance,
        )
    else:
        headline = _("These five cards have strength {chance}.", chance=chance)
    rows = tuple(
        Row(_(RANK_NAMES[rank]), text=str(ways), share=ways / draw.draws) for rank, ways in reversed(draw.ranks.items())
    )
    return Result("odds", _data([draw]), Report(headline, rows, (_strength_note(),)))
