"""`hand` and `fix`: showing a past hand, and correcting it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import DEAL, DEALER, HAND, OUT
from gm_tool.core.language.refusal import Ambiguous, Illegal, Refusal
from gm_tool.core.language.text import typable
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import PlainMove
from gm_tool.core.model.move import Move
from gm_tool.core.model.state import State
from gm_tool.core.people.names import find_person
from gm_tool.core.table.bet_range import ALL_IN, BET, RAISE, WIN
from gm_tool.core.table.dealing import Deal
from gm_tool.session.commands.dispatch import CommandsAt
from gm_tool.session.commands.lines import run_line
from gm_tool.session.history.correction_events import HandFixed
from gm_tool.session.history.corrections import book_difference
from gm_tool.session.history.past_hands import PastHand, PastMove, find_hand
from gm_tool.session.history.replay import Replay, Undecided, not_a_move
from gm_tool.session.history.timeline import Timeline

MOST_CHOICES_LISTED = 6
FIX = keyword("fix")
_BETS = (BET, RAISE, ALL_IN)
"""People say these for each other."""


class Corrector:
    def __init__(self, timeline: Timeline, commands_at: CommandsAt) -> None:
        self._timeline, self._commands_at = timeline, commands_at
        # A preview asks at every key, and an old hand has to be replayed from the disk.
        self._find = lru_cache(maxsize=2)(lambda _last, table, number: find_hand(timeline, table, number))

    def past_hand(self, state: State, number: int) -> PastHand:
        latest = state.hand.number if state.hand else state.hands_played
        hand = self._find(self._timeline.last, state.focus, number) if 0 < number <= latest else None
        if hand is None:
            played = _("Hands played at this table: {count}.", count=state.hands_played)
            raise Illegal(_("There is no hand {number} here.", number=number), played)
        return hand

    def show(self, draft: Draft, words: Words) -> Move | None:
        number = words.number(_("the hand's number"))
        words.finish()
        if number == draft.state.hands_played + 1 and draft.state.hand is None:
            return Deal()
        hand = self.past_hand(draft.state, number)
        title = _("Hand {number}, as corrected:") if hand.is_corrected else _("Hand {number}:")
        moves = (f"#{move.number} {move.said}" for move in hand.moves())
        draft.answer("\n".join(filter(None, [title.format(number=number), *moves, hand.outcome()])))
        return None

    def fix(self, draft: Draft, words: Words) -> None:
        number = words.number(_("the hand's number"))
        place = _take_move_number(words)
        words.expect(_("the move as it should have been"))
        old = self.past_hand(draft.state, number)
        if not old.is_over:
            raise Illegal(_("Hand {number} is not over. Correct it with `undo`.", number=number))
        if any(isinstance(event, HandFixed) and event.number == number for event in draft.events):
            raise Illegal(_("Send each correction of one hand on a line of its own."))
        new = self._corrected(old, place, words)
        words.rest()
        book_difference(draft, old, new)
        parties = {who for debt in draft.state.debts for who in (debt.debtor, debt.creditor)}
        if gone := sorted(parties & draft.state.people.dismissed.keys()):
            raise Illegal(
                _("That would make a debt for someone who has been dismissed: {names}.", names=draft.names(gone)),
                _("Book the difference among the others, with `pay` or `chips`."),
            )

    def _corrected(self, hand: PastHand, place: int | None, words: Words) -> PastHand:
        replay = Replay(hand, self._timeline.save.secret, self._timeline.undone_lines, self._run)
        whole = _source(words)
        words, ruling = _split_off_ruling(words)
        line = _source(words)
        if place is None:
            old = self._move_meant(replay, hand, words)
        elif 0 < place <= len(replay.moves):
            old = replay.moves[place - 1]
        else:
            raise Illegal(
                _("That hand has no move #{place}. `hand {number}` lists them.", place=place, number=hand.number)
            )
        if old is None:
            return replay.with_winners(whole)
        try:
            return replay.with_move(old, line, ruling)
        except Undecided as refusal:
            rulings = (f"{local(WIN)} {typable(name)}" for name in refusal.rivals)
            raise refusal.offering(*(f"{_fix_line(hand, old, line)}, {each}" for each in rulings)) from None

    def _move_meant(self, replay: Replay, hand: PastHand, words: Words) -> PastMove | None:
        """The player's only move of the kind. None if the line names the winners."""
        line = _source(words)
        try:
            speaker, command = self._commands_at(hand.start).read(hand.start, words.copy())
        except Refusal:
            # A spoken move can only be understood at some point of the hand, so each is tried.
            new = {old.number: replay.move_in_place_of(old, line) for old in replay.moves}
        else:
            if command.name == WIN:
                return None
            who = None if speaker is None else find_person(hand.start, speaker)
            new = {old.number: PlainMove(old.move.who if who is None else who, command.name) for old in replay.moves}
        if any(move and move.command == WIN for move in new.values()):
            return None
        own = [(old, move) for old in replay.moves if (move := new[old.number]) and move.who == old.move.who]
        same = [old for old, move in own if move.command == old.move.command]
        meant = same or [old for old, move in own if move.command in _BETS and old.move.command in _BETS]
        if len(meant) == 1:
            return meant[0]
        raise _which_move(hand, meant or [old for old, _move in own if replay.move_in_place_of(old, line)], line)

    def _run(self, draft: Draft, line: str) -> None:
        run_line(draft, line, self._commands_at)
        table = self._commands_at(draft.state)
        for name in draft.commands:
            command = table.find(name)
            if command is None or name == DEAL or not (command.topic is Topic.HAND or name in (WIN, OUT, DEALER)):
                raise not_a_move()

    def commands(self) -> tuple[Command, ...]:
        return (
            Command(
                HAND,
                self.show,
                Topic.RULINGS,
                mark("hand N"),
                mark("Show a past hand of this table, with its moves numbered. With the next hand's number, deal."),
                mark("hand 1"),
            ),
            Command(
                FIX,
                self.fix,
                Topic.RULINGS,
                mark("fix N [#K] MOVE"),
                mark(
                    "Play hand N again with move K changed, or with `win NAME` for its outcome, and book the "
                    "difference. Later hands stand as they were played."
                ),
                mark("fix 1 win Anna"),
                takes=("label",),
            ),
        )


def _take_move_number(words: Words) -> int | None:
    if not words or words.at_quoted() or not words.left[0].text.startswith(("#", "№")):
        return None
    digits = words.take(_("the move's number")).text[1:]
    return (Words.of(digits) if digits else words).number(_("the move's number"))


def _source(words: Words) -> str:
    return words.line[words.left[0].start : words.left[-1].end]


def _split_off_ruling(words: Words) -> tuple[Words, str]:
    """As in `call, win Anna`."""
    for place, (comma, word) in enumerate(pairwise(words.left[:-1])):
        if place and comma.means(",") and word.means(WIN):
            return Words(words.line, words.left[:place]), _source(Words(words.line, words.left[place + 1 :]))
    return words, ""


def _fix_line(hand: PastHand, old: PastMove, line: str) -> str:
    return f"{local(FIX)} {hand.number} #{old.number} {line}"


def _which_move(hand: PastHand, likely: Sequence[PastMove], line: str) -> Refusal:
    listed = " ".join(f"#{move.number} {move.said}" for move in likely[:MOST_CHOICES_LISTED])
    cure = listed or _("`hand {number}` lists the moves.", number=hand.number)
    refusal = Ambiguous(_("Which move does it replace? Give its number."), cure)
    return refusal.offering(*(_fix_line(hand, move, line) for move in likely))
