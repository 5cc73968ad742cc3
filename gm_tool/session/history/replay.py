"""Playing a past hand again with one move changed. It happens on a draft of its own, which is never saved."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from gm_tool.catalogue.games import find_game
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal, Refusal
from gm_tool.core.model.draft import Actor, Draft, UndoneLine
from gm_tool.core.model.event import Event, PlainMove
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.table import flow
from gm_tool.core.table.banker import BankJudged
from gm_tool.core.table.bet_range import BET, RAISE, WIN
from gm_tool.core.table.hand_events import HandEnded
from gm_tool.core.table.payout_events import Judged, PotsCut, Ruled, Shown
from gm_tool.session.history.past_hands import PastHand, PastMove

Run = Callable[[Draft, str], None]
_SAME_KIND = {RAISE: BET}
_WITHOUT_FILES = Actor(is_remote=True)


def kind_of(move: PlainMove) -> tuple[PersonId | None, str]:
    """People say `bet` and `raise` for each other."""
    return move.who, _SAME_KIND.get(move.command, move.command)


class Replay:
    def __init__(self, hand: PastHand, secret: bytes, undone: Callable[[], Iterable[UndoneLine]], run: Run) -> None:
        """The same secret and undone lines give the same virtual cards."""
        self._hand, self._secret, self._undone, self._run = hand, secret, undone, run
        self.moves = hand.moves()

    def with_move(self, old: PastMove, line: str) -> PastHand:
        hand = self._after(self._until(old.place), line)
        for later in self.moves[old.number :]:
            hand = self._after_old_move(hand, later)
        return self._finished(hand)

    def with_winners(self, line: str) -> PastHand:
        """Any pot that the new winners cannot take still goes by the cards or the rulings that it had."""
        decided_at = _start_of_outcome(self._hand.events)
        hand = self._after(self._until(decided_at), line)
        for later in self.moves:
            if later.place >= decided_at and not hand.is_over:
                with suppress(Refusal):
                    hand = self._after(hand, later.line)
        return self._finished(hand)

    def kind_in_place_of(self, old: PastMove, line: str) -> tuple[PersonId | None, str] | None:
        """Whose move the line would be at that point, and which. None if it would be refused there."""
        with suppress(Refusal):
            moves = self._after(self._until(old.place), line).moves()[old.number - 1 :]
            return kind_of(moves[0].move) if moves else None
        return None

    def _until(self, place: int) -> PastHand:
        return self._hand._replace(events=self._hand.events[:place])

    def _after(self, hand: PastHand, line: str) -> PastHand:
        state = hand.end
        # What an NPC did is among the moves, so it must not move again by itself.
        state = state.with_people({who: replace(state.people[who], npc=None) for who in hand.start.seats})
        draft = Draft(state, find_game, self._secret, actor=_WITHOUT_FILES, undone=self._undone)
        flow.advance(draft)
        self._run(draft, line)
        if any(event.table != state.focus for event in draft.events) or draft.undo_request or draft.effects:
            raise not_a_move()
        events = [*hand.events, *draft.events]
        ended = next((place for place, event in enumerate(events) if isinstance(event, HandEnded)), len(events))
        return hand._replace(events=events[: ended + 1])

    def _after_old_move(self, hand: PastHand, old: PastMove) -> PastHand:
        if hand.is_over and old.move.command == WIN:
            # The ruling stands over whatever has decided the hand this time.
            hand = hand._replace(events=hand.events[: _start_of_outcome(hand.events)])
        try:
            if hand.is_over:
                raise Illegal(_("The hand would be over by then."))
            return self._after(hand, old.line)
        except Refusal as refusal:
            misfit = _("Move #{number} would no longer fit: {move}", number=old.number, move=old.said)
            raise Illegal(misfit, "" if old.move.is_secret else str(refusal)) from None

    def _finished(self, hand: PastHand) -> PastHand:
        if hand.is_over:
            return hand
        position = Position(hand.end, find_game)
        if position.state.hand is None:
            raise not_a_move()
        waiting = flow.prompt(position).text
        raise Illegal(_("The hand would then be left unfinished."), waiting, _("Book the difference with `lost`."))


def _start_of_outcome(events: Sequence[Event]) -> int:
    deciding = (Shown, Ruled, Judged, BankJudged, PotsCut)
    return next((place for place, event in enumerate(events) if isinstance(event, deciding)), len(events) - 1)


def not_a_move() -> Illegal:
    return Illegal(_("Give one move of a player in that hand, or `win` and the winners."))
