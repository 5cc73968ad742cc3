"""`odds` for poker, and the choice that `draw auto` makes."""

from typing import Any

from gm_tool.core.card_spelling import read_cards
from gm_tool.core.cards import Cards, without
from gm_tool.core.draft import Draft
from gm_tool.core.event import Telling
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, _n, _p
from gm_tool.core.odds import announced, whispered
from gm_tool.core.playing_cards import face, lacks_suit, spell
from gm_tool.core.refusal import Ambiguous, Illegal
from gm_tool.core.report import Report, Result, Row, percent
from gm_tool.core.table.phases import FIRST_BETTING
from gm_tool.core.vocabulary import NONE
from gm_tool.core.words import Words
from gm_tool.games.poker.draw import DRAW, Drawing, Draws, check_count
from gm_tool.games.poker.game import read_hand
from gm_tool.games.poker.odds_count import Draw, draws_for
from gm_tool.games.poker.ranking import rank_order, value_of
from gm_tool.games.poker.rules import PokerRules
from gm_tool.games.poker.wording import RANK_NAMES


def best_discards(held: Cards, rules: PokerRules) -> Cards:
    return draws_for(held, rules)[0].discard


def answer(draft: Draft, rules: PokerRules, words: Words) -> Telling:
    """`CARDS [draw CARDS | draw none]`"""
    held = read_cards(words.until(DRAW).card_words())
    read_hand("", held, rules)
    if any(map(lacks_suit, held)):
        raise Ambiguous(_("The chance of a flush depends on the suits."), _("Give each card its suit, as in `Jc Js`."))
    if words.accept(DRAW):
        discard = sorted(_read_discard(words, held, rules))
        result = _one_draw(next(draw for draw in draws_for(held, rules) if sorted(draw.discard) == discard))
    else:
        result = _every_draw(held, draws_for(held, rules), rules)
    return announced(result)


def answer_now(draft: Draft, asker: PersonId | None) -> Telling | None:
    state = draft.state
    if asker is None or not state.virtual or not state.is_playing(asker):
        return None
    rules, held = draft.rules(PokerRules), draft.hand.piles.held[asker]
    if draft.hand.phase in (FIRST_BETTING.id, Drawing.id) and asker not in state.part(Draws).counts:
        result = _every_draw(held, draws_for(held, rules), rules)
    else:
        result = _one_draw(draws_for(held, rules, most=0)[0])
    return whispered(draft, asker, result)


def _read_discard(words: Words, held: Cards, rules: PokerRules) -> Cards:
    words.expect(_("cards"))
    discard = () if words.accept(NONE) else read_cards(words.card_words())
    words.finish()
    if missing := without(discard, held):
        raise Illegal(
            _("That hand has no {cards}.", cards=spell(missing)),
            _("Name the discards with their suits, or write `none`."),
        )
    check_count(len(discard), rules)
    return discard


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


def _every_draw(held: Cards, draws: list[Draw], rules: PokerRules) -> Result:
    best, order = draws[0], rank_order(rules)
    better = order[order.index(value_of(held, rules).rank) + 1 :]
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


def _one_draw(draw: Draw) -> Result:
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
