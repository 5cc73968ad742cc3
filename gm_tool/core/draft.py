"""Deciding one line: its commands add events here, and nothing outside changes until it is saved."""

from collections.abc import Callable

from gm_tool.core.chance import Chance
from gm_tool.core.event import ChanceUsed, Event, Telling
from gm_tool.core.language import _
from gm_tool.core.position import FindGame, Position
from gm_tool.core.state import State
from gm_tool.core.words import Word


class Curtain(Exception):
    """A preview has come to something that it must not do or show. The text says what."""


class Slow(Curtain):
    """A hurried preview has come to work that typing should not wait for."""


class Draft(Position):
    def __init__(self, state: State, find_game: FindGame, secret: bytes | None, is_hurried: bool = False) -> None:
        """With no `secret` the draft is a preview."""
        super().__init__(state, find_game)
        self.is_hurried = is_hurried
        self.events: list[Event] = []
        self.tellings: list[Telling] = []
        self.speaker: Word | None = None
        """The `NAME:` before the current command."""
        self.effects: list[Callable[[], object]] = []
        """What the screen is to do once the line is accepted."""
        self._secret = secret

    @property
    def is_preview(self) -> bool:
        return self._secret is None

    def emit(self, event: Event) -> None:
        self.state = event.apply(self.state)
        self.events.append(event)
        self.answer(event.tell(self))

    def answer(self, telling: Telling | str) -> None:
        """Say something that is no part of the evening's record."""
        if telling:
            self.tellings.append(Telling(telling) if isinstance(telling, str) else telling)

    def curtain(self, what: str = "") -> bytes:
        """A preview ends here, because what follows reads a file or shows hidden cards."""
        if self._secret is None:
            raise Curtain(what or _("The cards come after Enter."))
        return self._secret

    def chance(self, purpose: str, what: str = "") -> Chance:
        chance = Chance(self.curtain(what), purpose, self.state.counters.get(purpose, 0))
        self.emit(ChanceUsed(purpose))
        return chance
