"""Terms and cards that no test can have."""

from collections.abc import Sequence

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Ambiguous, Illegal
from gm_tool.core.model.cards import HAND_SIZE
from gm_tool.core.model.playing_cards import JOKER, check_in_deck, lacks_suit, spell
from gm_tool.core.model.state import State
from gm_tool.games.pressure.contest import Contest, Side
from gm_tool.games.pressure.judge import is_one_colour
from gm_tool.games.pressure.rules import PressureRules


def check_need(contest: Contest, rules: PressureRules) -> None:
    most = rules.most_successes(contest.all_power)
    if contest.need > most:
        raise Illegal(
            _("The need can be {most} at most, not {need}.", most=most, need=contest.need),
            _("A complex action takes several rounds: start one with `task NAME {need}`.", need=contest.need),
        )


def check_cards(contest: Contest, rules: PressureRules) -> None:
    """Refuse cards that cannot lie on one table, or whose colour cannot be told."""
    for side in contest.everyone:
        check_side(side, rules)
    check_in_deck(contest.laid, rules.cards)
    for pair in contest.pairs:
        _check_stand_ins(pair, rules)


def _check_stand_ins(pair: Contest, rules: PressureRules) -> None:
    laid = pair.laid
    for card in pair.stand_ins:
        if card in laid:
            raise Illegal(
                _("A joker cannot stand for {card}, which is on the table.", card=spell([card])),
                _("Choose another card for it, or lay a plain `X` to get the best one."),
            )
        laid += (card,)
    check_in_deck(laid, rules.cards)


def check_side(side: Side, rules: PressureRules) -> None:
    if len(side.laid) > HAND_SIZE:
        raise Illegal(_("A side holds 5 cards, so it cannot lay {count}.", count=len(side.laid)))
    bare = sum(map(lacks_suit, side.laid))
    if bare > 1 and side.bonus and not (side.mixed or side.any_colour):
        raise Ambiguous(
            _("The bonus counts only if {cards} are of one colour.", cards=spell(side.laid)),
            _("Give their suits, as in `98h`, or add the word `mixed`."),
        )
    plainly_one_colour = len(side.laid) < 2 or (not (bare or JOKER in side.laid) and is_one_colour(side.laid, rules))
    if side.mixed and plainly_one_colour:
        raise Illegal(_("`mixed` is for cards of several colours, and these are not. Leave the word out."))


def check_people(state: State, active: Sequence[Side], passive: Sequence[Side]) -> None:
    if len(active) > 1 and len(passive) > 1:
        raise Illegal(_("Many can stand against one, but not against many. Make a test for each."))
    holders = [side.who for side in (*active, *passive)]
    if len(set(holders)) < len(holders):
        raise Illegal(_("The same side is named twice. A test needs two different ones."))
    taken = {state.people[who].name for who in holders if who >= 0}
    for helper in active[0].helpers + passive[0].helpers:
        if helper in taken:
            raise Illegal(_("{name} is in this test already, and cannot also help.", name=helper))
        taken.add(helper)
