"""The one entry: the same seat, options, style and seed always give the same move."""

from collections.abc import Sequence
from random import Random

from gm_tool.core.model.move import Option
from gm_tool.core.model.person import Style
from gm_tool.core.table.bet_range import BET, CALL, CHECK, FOLD, SHOW
from gm_tool.core.table.show import Show
from gm_tool.games.steps.kinds.dice import RollDice
from gm_tool.npc.betting import Bettor
from gm_tool.npc.cards import Chooser
from gm_tool.npc.chance import Outlook
from gm_tool.npc.seat import Decision, Reason, Seat


def decide(seat: Seat, options: Sequence[Option], style: Style, seed: bytes) -> Decision | None:
    """None if the options are those of a phase that a game in Python made up for itself."""
    random, offered = Random(seed), {option.move for option in options}
    outlook = Outlook(seat, style.belief / 100, Random(random.random()))
    if offered & {CHECK, CALL, BET} or offered == {FOLD}:
        return Bettor(seat, options, style, outlook, random).decide()
    if offered & {RollDice.word, SHOW}:
        return Decision(Show(seat.own.counted) if SHOW in offered else RollDice(), Reason.NO_CHOICE, outlook.chance_now)
    return Chooser(seat, options, style, outlook, random).decide() if seat.play.plan else None


def routine_move(options: Sequence[Option]) -> RollDice | None:
    """A move that can be made without knowing the cards."""
    return RollDice() if options[0].move == RollDice.word else None
