"""Playing a past hand again with one move changed. It happens on a draft of its own, which is never saved."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from gm_tool.catalogue.games import find_game
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal, Refusal
from gm_tool.core.model.draft import Actor, Draft, UndoneLine
from gm_tool.core.model.event import Event, PlainMove
from gm_tool.core.model.hand import Hand
from gm_tool.core.model.position import Position
from gm_tool.core.table import flow
from gm_tool.core.table.banker import BankJudged
from gm_tool.core.table.bet_range import CALL, CHECK, FOLD, SHOW, WIN
from gm_tool.core.table.hand_events import Folded, HandEnded
from gm_tool.core.table.payout_events import Judged, PotsCut, Ruled, Shown
from gm_tool.core.table.phases import Betting, contenders
from gm_tool.session.history.past_hands import PastHand, PastMove

Run = Callable[[Draft, str], None]
_WITHOUT_FILES = Actor(is_remote=True)


class Undecided(Illegal):
    """The corrected hand needs a ruling. `rivals` are the names of those who could win it."""

    rivals: Sequence[str] = ()


class Replay:
    def __init__(self, hand: PastHand, secret: bytes, undone: Callable[[], Iterable[UndoneLine]], run: Run) -> None:
        """The same secret and undone lines give the same virtual cards."""
        self._hand, self._secret, self._undone, self._run = hand, secret, undone, run
        self.moves = hand.moves()

    def with_move(self, old: PastMove, line: str, ruling: str = "") -> PastHand:
        """The ruling is for a hand whose old outcome no longer holds."""
        hand = self._after(self._until(old.place), line)
        for later in self.moves[old.number :]:
            try:
                hand = self._after_old_move(hand, later)
            except Undecided:
                if not ruling:
                    raise
        hand = self._checked_down(hand)
        return self._finished(self._ruled(hand, ruling) if ruling else hand)

    def with_winners(self, line: str) -> PastHand:
        """Any pot that the new winners cannot take still goes by the cards or the rulings that it had."""
        decided_at = _start_of_outcome(self._hand.events)
        try:
            hand = self._ruled(self._hand, line)
        except Refusal:
            for fold in reversed([each for each in self.moves if each.move.command == FOLD]):
                if self.move_in_place_of(fold, line):
                    raise Illegal(_misfit(fold), _("Correct that move first.")) from None
            raise
        for later in self.moves:
            if later.place >= decided_at and not hand.is_over:
                with suppress(Refusal):
                    hand = self._after(hand, later.line)
        return self._finished(hand)

    def move_in_place_of(self, old: PastMove, line: str) -> PlainMove | None:
        """What the line would be at that point. None if it would be refused there."""
        with suppress(Refusal):
            moves = self._after(self._until(old.place), line).moves()[old.number - 1 :]
            return moves[0].move if moves else None
        return None

    def _until(self, place: int) -> PastHand:
        return self._hand._replace(events=self._hand.events[:place])

    def _after(self, hand: PastHand, line: str, goes_on_first: bool = True) -> PastHand:
        state = hand.end
        # What an NPC did is among the moves, so it must not move again by itself.
        state = state.with_people({who: replace(state.people[who], npc=None) for who in hand.start.seats})
        draft = Draft(state, find_game, self._secret, actor=_WITHOUT_FILES, undone=self._undone)
        if goes_on_first:
            flow.advance(draft)
        self._run(draft, line)
        if any(event.table != state.focus for event in draft.events) or draft.undo_request or draft.effects:
            raise not_a_move()
        events = [*hand.events, *draft.events]
        ended = next((place for place, event in enumerate(events) if isinstance(event, HandEnded)), len(events))
        return hand._replace(events=events[: ended + 1])

    def _ruled(self, hand: PastHand, line: str) -> PastHand:
        """In a hand that is over, the ruling takes the place of whatever decided it."""
        return self._after(_undecided(hand), line, goes_on_first=False)

    def _after_old_move(self, hand: PastHand, old: PastMove) -> PastHand:
        while now := _unanswered(hand, old):
            if not now.round.high and _steps_ahead(hand, old) < 0:
                # With real cards, a round of checks need not have been typed.
                with suppress(Refusal):
                    return self._after(hand, old.line)
            hand = self._after(hand, CALL)
        if self._is_needless(hand, old):
            return hand
        try:
            if old.move.command == WIN:
                return self._ruled(hand, old.line)
            _check_still_possible(hand, old)
            return self._after(hand, old.line)
        except Refusal as refusal:
            if old.move.command == WIN or (old.move.command == SHOW and _is_out(hand, old)):
                raise _needing_a_ruling(hand, _misfit(old), _("Say who wins.")) from None
            raise Illegal(_misfit(old), "" if old.move.is_secret else str(refusal)) from None

    def _is_needless(self, hand: PastHand, old: PastMove) -> bool:
        """Whether the correction leaves the move with nothing to do. A stake or a win is never passed over lightly."""
        now, command = hand.end.hand, old.move.command
        if command == WIN:
            return now is None and any(isinstance(event, Ruled) for event in hand.events)
        if _is_out(hand, old):
            return not old.is_stake and not (command == SHOW and old.move.who in self._hand.winners)
        if now is None:
            return command == CALL or not old.is_stake
        return command in (CALL, CHECK) and (old.move.who in now.all_in or _steps_ahead(hand, old) > 0)

    def _checked_down(self, hand: PastHand) -> PastHand:
        """Virtual cards that were dealt out to an all-in are dealt out still, though its player now has chips left."""
        if hand.start.virtual and any(isinstance(event, Judged) for event in self._hand.events):
            while _in_betting(hand):
                hand = self._after(hand, CALL)
        return hand

    def _finished(self, hand: PastHand) -> PastHand:
        if hand.is_over:
            return hand
        if hand.end.hand is None:
            raise not_a_move()
        raise _needing_a_ruling(hand, _("The hand would then be left unfinished."), _("Say who wins."))


def _misfit(old: PastMove) -> str:
    return _("Move #{number} would no longer fit: {move}", number=old.number, move=old.said)


def _needing_a_ruling(hand: PastHand, *sentences: str) -> Undecided:
    position, refusal = Position(_undecided(hand).end, find_game), Undecided(*sentences)
    refusal.rivals = [position.name(who) for who in contenders(position.hand)]
    return refusal


def _check_still_possible(hand: PastHand, old: PastMove) -> None:
    """The table would take a late bet for one of the next round, and advise `undo` for a player who has folded."""
    if _is_out(hand, old):
        raise Illegal(_("Correct that move first."))
    if hand.is_over:
        raise Illegal(_("The hand would be over by then."))
    if old.is_stake and _steps_ahead(hand, old) > 0:
        raise Illegal(_("That round would be over by then."))


def _is_out(hand: PastHand, old: PastMove) -> bool:
    return any(isinstance(event, Folded) and event.who == old.move.who for event in hand.events)


def _steps_ahead(hand: PastHand, old: PastMove) -> int:
    """How far the replayed hand is beyond the step in which the move was made."""
    position = Position(hand.end, find_game)
    steps = [phase.id for phase in position.table_game.phases]
    return steps.index(position.hand.phase) - steps.index(old.before.phase)


def _in_betting(hand: PastHand) -> Hand | None:
    position = Position(hand.end, find_game)
    return position.hand if position.state.hand and isinstance(flow.current_phase(position), Betting) else None


def _unanswered(hand: PastHand, old: PastMove) -> Hand | None:
    """The hand, if it now asks someone to bet who was not asked before. They stayed in, so they check or call."""
    now = _in_betting(hand)
    if now is None or now.turn is None:
        return None
    if now.turn in old.before.folded:
        return None if now.round.to_call(now.turn) or _steps_ahead(hand, old) > 0 else now
    return now if now.turn in old.before.all_in or _steps_ahead(hand, old) < 0 else None


def _undecided(hand: PastHand) -> PastHand:
    return hand._replace(events=hand.events[: _start_of_outcome(hand.events)]) if hand.is_over else hand


def _start_of_outcome(events: Sequence[Event]) -> int:
    """Cards that were shown stay shown, since a carry or a banker's odds may depend on them. A muck does not stay."""
    is_shown = False
    for place, event in enumerate(events):
        if isinstance(event, Ruled | Judged | BankJudged | PotsCut) or (is_shown and isinstance(event, Folded)):
            return place
        is_shown = is_shown or isinstance(event, Shown)
    return len(events) - 1


def not_a_move() -> Illegal:
    return Illegal(_("Give one move of a player in that hand, or `win` and the winners."))
