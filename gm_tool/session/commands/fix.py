"""`hand` and `fix`: showing a past hand, and correcting it."""

from collections.abc import Sequence
from functools import lru_cache

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import DEAL, DEALER, HAND, OUT
from gm_tool.core.language.refusal import Ambiguous, Illegal, Refusal
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import PlainMove
from gm_tool.core.model.move import Move
from gm_tool.core.model.state import State
from gm_tool.core.people.lookup import look_up
from gm_tool.core.people.names import find_person
from gm_tool.core.table.bet_range import WIN
from gm_tool.core.table.dealing import Deal
from gm_tool.session.commands.dispatch import CommandsAt
from gm_tool.session.commands.lines import run_line
from gm_tool.session.history.correction_events import HandFixed
from gm_tool.session.history.corrections import book_difference
from gm_tool.session.history.past_hands import PastHand, PastMove, find_hand
from gm_tool.session.history.replay import Replay, kind_of, not_a_move
from gm_tool.session.history.timeline import Timeline

MOST_CHOICES_LISTED = 6
FIX = keyword("fix")


class Corrector:
    def __init__(self, timeline: Timeline, commands_at: CommandsAt) -> None:
        self._timeline, self._commands_at = timeline, commands_at
        # A preview asks at every key, and an old hand has to be replayed from the disk.
        self._find = lru_cache(maxsize=2)(lambda _last, table, number: find_hand(timeline, table, number))

    def past_hand(self, state: State, number: int) -> PastHand:
        hand = self._find(self._timeline.last, state.focus, number) if 0 < number <= state.hands_played + 1 else None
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
        line = words.line[words.left[0].start : words.left[-1].end]
        if place is not None:
            if not 0 < place <= len(replay.moves):
                raise Illegal(
                    _("That hand has no move #{place}. `hand {number}` lists them.", place=place, number=hand.number)
                )
            return replay.with_move(replay.moves[place - 1], line)
        meant = self._moves_of_its_kind(replay, hand, words, line)
        if meant is None:
            return replay.with_winners(line)
        if len(meant) != 1:
            raise _which_move(hand, meant or self._moves_of_its_player(replay, hand, words), line)
        return replay.with_move(meant[0], line)

    def _moves_of_its_kind(self, replay: Replay, hand: PastHand, words: Words, line: str) -> list[PastMove] | None:
        """None if the line names the winners."""
        try:
            speaker, command = self._commands_at(hand.start).read(hand.start, words.copy())
        except Refusal:
            # A spoken move can only be understood at some point of the hand, so each is tried.
            kinds = [replay.kind_in_place_of(move, line) for move in replay.moves]
            if (None, WIN) in kinds:
                return None
            return [move for move, kind in zip(replay.moves, kinds, strict=True) if kind == kind_of(move.move)]
        if command.name == WIN:
            return None
        who = None if speaker is None else find_person(hand.start, speaker)
        word = kind_of(PlainMove(who, command.name))[1]
        return [each for each in replay.moves if kind_of(each.move)[1] == word and who in (None, each.move.who)]

    def _moves_of_its_player(self, replay: Replay, hand: PastHand, words: Words) -> list[PastMove]:
        found = look_up(hand.start, words.left[0].text)
        return [each for each in replay.moves if found and each.move.who in found.people]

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


def _which_move(hand: PastHand, likely: Sequence[PastMove], line: str) -> Refusal:
    listed = " ".join(f"#{move.number} {move.said}" for move in likely[:MOST_CHOICES_LISTED])
    cure = listed or _("`hand {number}` lists the moves.", number=hand.number)
    refusal = Ambiguous(_("Which move does it replace? Give its number."), cure)
    return refusal.offering(*(f"{local(FIX)} {hand.number} #{move.number} {line}" for move in likely))
