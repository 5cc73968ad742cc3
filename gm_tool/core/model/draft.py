"""Deciding one line: its commands add events here, and nothing outside changes until it is saved."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Forbidden
from gm_tool.core.model.chance import Chance
from gm_tool.core.model.event import ChanceUsed, Event, Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import FindGame, Position
from gm_tool.core.model.state import GM, State
from gm_tool.core.model.table import FIRST_TABLE, MAIN_DESK


class Actor(Struct, frozen=True):
    who: PersonId = GM
    """Anyone but the GM may only make their own legal moves."""
    table: TableId = FIRST_TABLE
    """The one that they have turned to."""
    is_remote: bool = False
    """Away from the keyboard, nobody reads or writes a file, or works the screen."""
    is_bot: bool = False
    """Each of a bot's lines is `NAME: MOVE`, with that player's rights. It gets every whisper, to pass on."""
    desk: str = MAIN_DESK
    """Which GM it is. Each takes back their own lines."""
    request: str = ""
    """Stands for the id of the request that brought the line. It is saved, to tell a repeat after a restart."""


UndoRequest = Literal["undo", "undo here", "redo"]
AT_THE_KEYBOARD = Actor()


class Paraphrase(Struct, frozen=True):
    """How a spoken line was understood."""

    line: str
    """The whole line as plain commands, in the user's language."""
    doubt: str = ""
    """Why the reading is unsure, as a sentence. A sure one has none."""
    others: tuple[str, ...] = ()
    """The other likely readings of an unsure one, as whole lines."""


class Omission(Struct, frozen=True):
    """Something that the GM ought to have stated. The screen asks for it, and a script goes on with a default."""

    question: str
    clause: str
    """What goes at the end of the line, before the answer."""
    answers: tuple[str, ...]


class UndoneLine(NamedTuple):
    events: Sequence[Event]
    before: Callable[[], State]
    """Replays the evening up to it."""


class PreviewEnd(Exception):
    """A preview has come to something that it must not do or show. The text says what."""


class Slow(PreviewEnd):
    """A hurried draft has come to a calculation, which neither typing nor other players should wait for."""


class Draft(Position):
    def __init__(
        self,
        state: State,
        find_game: FindGame,
        secret: bytes | None,
        is_hurried: bool = False,
        actor: Actor = AT_THE_KEYBOARD,
        undone: Callable[[], Iterable[UndoneLine]] = tuple,
    ) -> None:
        """With no `secret` the draft is a preview."""
        super().__init__(state, find_game)
        self.is_hurried, self.actor = is_hurried, actor
        self.undone = undone
        """Gives each line that stands taken back. Players have seen their cards."""
        self.previous: Sequence[Event] = ()
        """The events of the step before this one."""
        self.commands: list[str] = []
        """The names of those that the line has come to so far."""
        self.events: list[Event] = []
        self.narrations: list[Narration] = []
        self.paraphrase: Paraphrase | None = None
        self.omission: Omission | None = None
        self.offers: list[str] = []
        """Whole lines that the GM may well want next. Tab takes one."""
        self.last_table = state.focus
        """Where the latest command acted."""
        self.mover: PersonId | None = None
        """Who was named to make the current move."""
        self.undo_request: UndoRequest | None = None
        """What the line asks for in place of a new step."""
        self.effects: list[Callable[[], object]] = []
        """What the screen is to do once the line is accepted."""
        self.afterwards: list[Callable[[], object]] = []
        """What the session itself is to do then."""
        self._secret = secret

    @property
    def is_preview(self) -> bool:
        return self._secret is None

    def emit(self, event: Event) -> None:
        event = replace(event, table=self.state.focus)
        self.state = event.apply(self.state)
        self.events.append(event)
        self.answer(event.tell(self))

    def answer(self, narration: Narration | str) -> None:
        """Say something that is no part of the evening's record."""
        if narration:
            self.narrations.append(Narration(narration) if isinstance(narration, str) else narration)

    @contextmanager
    def at(self, table: TableId) -> Iterator[None]:
        """Act at that table, without turning to it."""
        here, self.state = self.state.focus, self.state.at(table)
        try:
            yield
        finally:
            self.state = self.state.at(here)

    def end_preview(self, what: str = "") -> bytes:
        """A preview ends here, because what follows reads a file or shows hidden cards."""
        if self._secret is None:
            raise PreviewEnd(what or _("The cards come after Enter."))
        return self._secret

    def before_file(self) -> None:
        """To be called before a file that the line names is touched."""
        if self.actor.is_remote:
            raise Forbidden(_("That reads or writes a file, so type it on the laptop."))
        self.end_preview(_("The file is read after Enter."))

    def chance(self, purpose: str, what: str = "") -> Chance:
        secret, state = self.end_preview(what), self.state
        self.emit(ChanceUsed(purpose))
        if state.is_of_side_game(purpose):
            return Chance(secret, purpose, state.side_counters.get(purpose, 0))
        # The first table's key has no number, so that a seed deals what it did when there was only one.
        key = purpose if state.focus == FIRST_TABLE else f"table {state.focus} {purpose}"
        return Chance(secret, key, state.table.counters.get(purpose, 0))
