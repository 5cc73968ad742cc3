"""`odds` for sabacc."""

from typing import Any

from gm_tool.core.cards import Cards
from gm_tool.core.draft import Draft
from gm_tool.core.event import Telling
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.odds import announced, check_whole_hand, whispered
from gm_tool.core.refusal import Illegal
from gm_tool.core.report import Report, Result, Row, percent
from gm_tool.core.table.phases import FIRST_BETTING
from gm_tool.core.text import signed
from gm_tool.core.words import Words
from gm_tool.games.sabacc.cards import check_in_deck, face, read_cards, spell
from gm_tool.games.sabacc.dice import Roll, read_stated_roll
from gm_tool.games.sabacc.events import SabaccHand
from gm_tool.games.sabacc.odds_count import Option, after_shift, before_shift, best_selection
from gm_tool.games.sabacc.phases import Selecting, unselected
from gm_tool.games.sabacc.rules import SabaccRules
from gm_tool.games.sabacc.scoring import selections, total_of


def answer(draft: Draft, rules: SabaccRules, words: Words) -> Telling:
    """`roll TARGET SUIT CARDS`"""
    roll = read_stated_roll(words, rules)
    held = read_cards(words.card_words())
    check_in_deck(held)
    check_whole_hand(held)
    return announced(_every_selection(held, roll, rules))


def answer_now(draft: Draft, asker: PersonId | None) -> Telling | None:
    state, part = draft.state, draft.state.part(SabaccHand)
    if asker is None or not state.virtual or not state.is_playing(asker):
        return None
    if part.roll is None:
        raise Illegal(_("The odds need the dice."), _("Use `roll` first."))
    held, selected = draft.hand.piles.held[asker], part.selected.get(asker)
    if selected is None:
        result = _every_selection(held, part.roll, draft.rules(SabaccRules))
    elif draft.hand.phase in (Selecting.id, FIRST_BETTING.id):
        options = before_shift(held, [selected], part.roll)
        headline = _("The chance of hitting the target after the shift: {chance}.", chance=percent(options[0].chance))
        result = _result(headline, options, part.roll)
    else:
        options = after_shift(selected, unselected(state, asker), part.roll)
        best = options[0].keep
        headline = _("Best: {cards}, total {total}.", cards=_spell(best), total=signed(total_of(best)))
        result = _result(headline, options, part.roll)
    return whispered(draft, asker, result)


def _spell(cards: Cards) -> str:
    return spell(cards) or _("no cards")


def _every_selection(held: Cards, roll: Roll, rules: SabaccRules) -> Result:
    options = before_shift(held, list(selections(held, rules.min_selection)), roll)
    best, auto = options[0], best_selection(held, rules.min_selection, roll)
    if best.score.closeness == 0:
        headline = _("Best: keep {cards}, on target already.", cards=_spell(best.keep))
    elif best.on_target:
        # Translators: {chance} is that of being able to hit the target once the other cards are swapped.
        headline = _(
            "Best: keep {cards}. Chance of the target: {chance}.", cards=_spell(best.keep), chance=percent(best.chance)
        )
    else:
        headline = _("The target is out of reach. Closest: {cards}.", cards=_spell(best.keep))
    notes = [_("Each bar is the chance of being able to hit the target after the shift.")]
    if auto != best.keep:
        notes.append(_("`keep auto` takes the total that is closest now: {cards}.", cards=_spell(auto)))
    return _result(headline, options, roll, tuple(notes))


def _result(headline: str, options: list[Option], roll: Roll, notes: tuple[str, ...] = ()) -> Result:
    # Two zeros make some selections alike.
    rows = {tuple(sorted(option.keep)): _row(option, roll, options[0]) for option in options}
    return Result("odds", {"options": list(map(_data, options))}, Report(headline, tuple(rows.values()), notes))


def _row(option: Option, roll: Roll, best: Option) -> Row:
    # Translators: {suited} is the number of cards of the rolled suit, whose sign is {suit}.
    text = _(
        "total {total}, {suit} × {suited}",
        total=signed(total_of(option.keep)),
        suit=roll.symbol,
        suited=option.score.suited,
    )
    return Row("", tuple(map(face, option.keep)), text, option.chance, strong=sorted(option.keep) == sorted(best.keep))


def _data(option: Option) -> dict[str, Any]:
    return {
        "keep": option.keep,
        "total": total_of(option.keep),
        "distance": -option.score.closeness,
        "suited": option.score.suited,
        "draws": option.draws,
        "on_target": option.on_target,
    }
