"""Choosing cards: each likely choice is played out on the same sampled deals, and the best chance wins."""

from collections.abc import Sequence
from functools import cache, partial
from math import sqrt
from random import Random

from gm_tool.core.model.move import Move, Option
from gm_tool.core.model.person import Style
from gm_tool.games.rankings.ranking import heuristic_of
from gm_tool.games.steps.playout import (
    MOST_CANDIDATES,
    Candidate,
    Situation,
)
from gm_tool.games.steps.step import Plan
from gm_tool.npc.chance import Outlook
from gm_tool.npc.seat import Decision, Reason, Seat
from gm_tool.npc.world import card_steps

_NOISE = 0.03
"""The rule of thumb is left only for a greater gain than this."""
_UNNOTICED = 0.35
"""How much of its chance a seat that plays to lose can give up, and still look honest."""
_TOO_GOOD_TO_SPOIL = 0.8


class Chooser:
    def __init__(self, seat: Seat, options: Sequence[Option], style: Style, outlook: Outlook, random: Random) -> None:
        assert seat.play.ranking is not None
        self._seat, self._options, self._style, self._outlook = seat, options, style, outlook
        self._heuristic = heuristic_of(seat.play.ranking, seat.dice)
        self._step = seat.play.plan[seat.play.place]
        self._is_careful = random.random() < style.care / 100
        self._is_throwing = random.random() < style.throws / 100

    def decide(self) -> Decision:
        """The first candidate is the rule of thumb's."""
        found: dict[Move, Candidate] = {}
        for candidate in self._step.candidates(self._situation()):
            found.setdefault(candidate.move, candidate)
            if not self._is_careful or len(found) == MOST_CANDIDATES:
                break
        play, outlook, usual = self._seat.play, self._outlook, next(iter(found))
        ahead = card_steps(play.plan[play.place + 1 :])

        @cache
        def chance(move: Move) -> float:
            return outlook.chance(outlook.endings(found[move].start, ahead, len(found), found[move].is_certain))

        def worth(move: Move) -> float:
            """A doubled stake doubles what is to be won or lost beyond an even chance."""
            return chance(move) + (found[move].stakes - 1) * (chance(move) - 0.5)

        if len(found) == 1:
            move, reason = usual, Reason.BEST_CARDS if self._is_careful else Reason.THUMB
        elif self._is_throwing:
            best = max(map(chance, found))
            passable = (move for move in found if chance(move) >= best * (1 - _UNNOTICED))
            move, reason = min(passable, key=chance) if best < _TOO_GOOD_TO_SPOIL else usual, Reason.THROW
        else:
            move, reason = max(found, key=worth), Reason.BEST_CARDS
            move = move if worth(move) > worth(usual) + self._noise(found[move], found[usual], ahead) else usual
            if found[move].stakes > 1:
                reason = Reason.DOUBLE
        return Decision(move, reason, partial(chance, move))

    def _situation(self) -> Situation:
        seat = self._seat
        is_last = not card_steps(seat.play.plan[seat.play.place + 1 :])
        is_honest = self._is_careful and not (self._is_throwing or seat.stock)
        top = seat.pile[-1] if seat.pile else None
        affordable = [each for each in self._options if seat.purse.room is None or each.cost <= seat.purse.room]
        return Situation(seat.own, affordable, self._heuristic, seat.board, top, is_honest and is_last)

    def _noise(self, one: Candidate, other: Candidate, ahead: Plan) -> float:
        """How far sampling alone may put one choice ahead of the other. Fewer chances leave less to luck."""
        if one.is_certain and other.is_certain and not ahead:
            return 0
        return _NOISE / sqrt(max(len(self._seat.rivals), 1))
