"""Choosing cards: each likely choice is played out on the same sampled deals, and the best chance wins."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from math import comb, sqrt
from random import Random
from typing import NamedTuple

from gm_tool.core.model.cards import HAND_SIZE, Cards
from gm_tool.core.model.move import Move, Option
from gm_tool.core.model.person import Style
from gm_tool.games.rankings.poker.draws import can_count, draws_for
from gm_tool.games.steps.drawing import Discard, Draw
from gm_tool.games.steps.keys import Choice
from gm_tool.games.steps.plan import Plan
from gm_tool.games.steps.selecting import Keep
from gm_tool.games.steps.turn_moves import Gain, Lock, Stand, Swap, Trade
from gm_tool.npc.chance import Outlook, Start
from gm_tool.npc.playout import Stock, World, after_turn, card_steps, take, with_selection, without_cards
from gm_tool.npc.seat import Decision, Holding, Reason, Seat
from gm_tool.npc.thumb import STAND, Turn, thumb_of

_MOST_CHOICES = 32
_NOISE = 0.03
"""The rule of thumb is left only for a greater gain than this."""
_UNNOTICED = 0.35
"""How much of its chance a seat that plays to lose can give up, and still look honest."""
_TOO_GOOD_TO_SPOIL = 0.8
_WITH_CARD = {"trade": Trade, "swap": Swap, "lock": Lock}


class Candidate(NamedTuple):
    move: Move
    start: Start
    is_certain: bool = False
    """Whether it takes no unknown card."""


class Chooser:
    def __init__(self, seat: Seat, options: Sequence[Option], style: Style, outlook: Outlook, random: Random) -> None:
        assert seat.play.ranking is not None
        self._seat, self._options, self._style, self._outlook = seat, options, style, outlook
        self._ranking, self._thumb = seat.play.ranking, thumb_of(seat.play.ranking, seat.dice)
        self._step = seat.play.plan[seat.play.place]
        self._is_careful = random.random() < style.care / 100
        self._is_throwing = random.random() < style.throws / 100

    def decide(self) -> Decision:
        """The first candidate is the rule of thumb's."""
        found: dict[Move, Candidate] = {}
        for candidate in self._candidates():
            found.setdefault(candidate.move, candidate)
            if not self._is_careful or len(found) == _MOST_CHOICES:
                break
        play, outlook, usual = self._seat.play, self._outlook, next(iter(found))
        ahead = card_steps(play.plan[play.place + 1 :])

        @cache
        def chance(move: Move) -> float:
            return outlook.chance(outlook.endings(found[move].start, ahead, len(found), found[move].is_certain))

        if len(found) == 1:
            move, reason = usual, Reason.BEST_CARDS if self._is_careful else Reason.THUMB
        elif self._is_throwing:
            best = max(map(chance, found))
            passable = (move for move in found if chance(move) >= best * (1 - _UNNOTICED))
            move, reason = min(passable, key=chance) if best < _TOO_GOOD_TO_SPOIL else usual, Reason.THROW
        else:
            move, reason = max(found, key=chance), Reason.BEST_CARDS
            move = move if chance(move) > chance(usual) + self._noise(found[move], found[usual], ahead) else usual
        return Decision(move, reason, partial(chance, move))

    def _noise(self, one: Candidate, other: Candidate, ahead: Plan) -> float:
        """How far sampling alone may put one choice ahead of the other. Fewer chances leave less to luck."""
        if one.is_certain and other.is_certain and not ahead:
            return 0
        return _NOISE / sqrt(max(len(self._seat.rivals), 1))

    def _candidates(self) -> Iterator[Candidate]:
        match self._step.kind:
            case "draw":
                return (Candidate(Draw(gone), partial(self._drawn, gone), not gone) for gone in self._draws())
            case "discard":
                own, count = self._seat.own, self._step.count
                usual = self._thumb.least_missed(own.cards, self._seat.board, count)
                choices = (usual, *self._few_discards(range(count, count + 1)))
                return (_certain(Discard(gone), without_cards(own, gone)) for gone in choices)
            case "select" | "improve":
                return (_certain(Keep(kept), with_selection(self._seat.own, kept)) for kept in self._selections())
            case "hit":
                return self._hits()
        return map(self._on_turn, self._turns())

    def _drawn(self, gone: Cards, _world: World, stock: Stock) -> Holding:
        return without_cards(self._seat.own, gone, take(stock, len(gone)))

    def _draws(self) -> Iterator[Cards]:
        seat, most = self._seat, self._options[0].most or 0
        cards, is_last = seat.own.cards, not card_steps(seat.play.plan[seat.play.place + 1 :])
        is_honest = self._is_careful and not (self._is_throwing or seat.stock)
        if is_honest and is_last and len(cards) == HAND_SIZE and can_count(self._ranking):
            yield draws_for(cards, self._ranking, most)[0].discard
            return
        yield self._thumb.spare(cards, seat.board)[:most]
        yield from self._few_discards(range(most + 1))

    def _few_discards(self, counts: range) -> Iterator[Cards]:
        """Every way, or where those are too many, the least missed cards."""
        cards, board = self._seat.own.cards, self._seat.board
        if sum(comb(len(cards), count) for count in counts) <= _MOST_CHOICES:
            return (gone for count in counts for gone in combinations(cards, count))
        return (self._thumb.least_missed(cards, board, count) for count in counts)

    def _selections(self) -> Iterator[Cards]:
        """The best of each size: fewer cards are weaker now, but leave more to the shift."""
        own, board, option = self._seat.own, self._seat.board, self._options[0]
        kept, cards = (own.fixed, own.loose) if own.has_selected else ((), own.cards)
        sizes = range(option.least, min(option.most or 0, len(cards)) + 1)
        yield self._thumb.selection(kept, cards, board, sizes)
        strength, dice = self._ranking.strength, self._seat.dice
        choices = sorted(
            self._thumb.selections(kept, cards, board, sizes), key=lambda c: strength(kept + c, board, dice)
        )
        yield from reversed({len(chosen): chosen for chosen in choices}.values())

    def _hits(self) -> Iterator[Candidate]:
        own, step = self._seat.own, self._step
        stand = _certain(Stand(), own)
        if not any(option.move == Gain.word for option in self._options):
            return iter([stand])
        gain = Candidate(
            Gain(), lambda world, stock: world.played(without_cards(own, (), take(stock, 1)), (step,), stock)
        )
        is_bust = self._ranking.is_bust(own.cards, self._seat.board, self._seat.dice)
        if is_bust:
            return iter([stand])
        return iter([gain, stand] if self._thumb.wants_another(own.cards, self._seat.board) else [stand, gain])

    @property
    def _top(self) -> str | None:
        return self._seat.pile[-1] if self._seat.pile else None

    def _turns(self) -> Iterator[Turn]:
        own, offered = self._seat.own, {option.move for option in self._options}
        choices: tuple[Choice, ...] = tuple(choice for choice in self._step.choices if choice in offered)
        turns = [Turn(choice) for choice in choices if choice in ("stand", "gain")]
        with_card = [choice for choice in choices if choice in _WITH_CARD]
        if "gain" in choices and "trade" not in choices:
            with_card.append("trade")
        if self._top is None and turns:
            # The top of a real pile is not known.
            with_card = [choice for choice in with_card if choice != "swap"]
        turns += [Turn(choice, card) for choice in with_card for card in own.loose]
        usual = self._thumb.turn(choices, own.loose, own.fixed, self._seat.board, self._top)
        return iter([usual, *turns] if usual in turns else turns or [STAND])

    def _on_turn(self, turn: Turn) -> Candidate:
        move: Move
        if turn.choice == "stand":
            move = Stand()
        elif turn.choice == "gain" or (turn.choice == "trade" and "trade" not in self._step.choices):
            move = Gain(turn.card)
        else:
            move = _WITH_CARD[turn.choice](turn.card)
        own, top = self._seat.own, self._top
        is_certain = turn.choice in ("stand", "lock") or (turn.choice == "swap" and top is not None)
        return Candidate(move, lambda _world, stock: after_turn(own, turn, stock, top), is_certain)


def _certain(move: Move, holding: Holding) -> Candidate:
    return Candidate(move, lambda _world, _stock: holding, is_certain=True)
