"""What pressure tests leave behind: the open test, the latest one, tasks and the virtual deck."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import TABLE_WORD
from gm_tool.core.language.refusal import MOST_CHOICES_LISTED, Illegal
from gm_tool.core.language.text import fold, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import Part, State
from gm_tool.core.model.table import FIRST_TABLE
from gm_tool.games.pressure.contest import Change, Contest, Verdict
from gm_tool.games.pressure.preset_words import forms
from gm_tool.games.pressure.rules import NAME, Action, PressureRules


class Task(Struct, frozen=True):
    """A complex action."""

    name: str
    need: int
    gained: int = 0
    last_need: int | None = None
    table: TableId = FIRST_TABLE
    """Where it is shown. It counts from any."""

    @property
    def done(self) -> bool:
        return self.gained >= self.need


class Deck(Struct, frozen=True):
    stock: Cards = ()
    discards: Cards = ()
    hands: dict[PersonId, Cards] = {}
    """The longest unused comes first."""
    fresh_shuffles: int = 0
    """How often a stock had been shuffled anew, after an undo, before this one was made."""

    @property
    def cards(self) -> Cards:
        return sum(self.hands.values(), self.stock + self.discards)


class Judged(Struct, frozen=True):
    contest: Contest
    verdict: Verdict
    changes: tuple[Change, ...] = ()


class Latest(Struct, frozen=True):
    """What a correction needs."""

    pairs: tuple[Judged, ...]
    rules: dict[str, Any]
    """Those that it was played under."""
    new_stats: tuple[tuple[PersonId, str], ...] = ()
    """Those that nobody had until its consequences made them."""

    @property
    def contest(self) -> Contest:
        return Contest.of_pairs([pair.contest for pair in self.pairs])


class Tests(Part, frozen=True, tag="pressure"):
    """One table's."""

    open: Contest | None = None
    open_is_virtual: bool = False
    is_replay: bool = False
    """Whether the open test is the next round of the latest, and nobody has laid yet."""
    declared: int = 0
    """How many tests and replays have been opened."""
    latest: Latest | None = None
    last_declared: Contest | None = None
    """As it stood before any lay or stalemate. A test that was resolved in one line leaves none."""
    own_deck: Deck | None = None
    """Tables share the session's deck until two of them need cards at once. Then the second gets its own."""


class Tasks(Part, frozen=True, tag="pressure.tasks"):
    is_shared = True
    by_name: dict[str, Task] = {}


class OwnActions(Part, frozen=True, tag="pressure.actions"):
    """Those that the GM has defined. They outlast a change of rules."""

    is_shared = True
    by_name: dict[str, Action] = {}


class SharedDeck(Part, frozen=True, tag="pressure.deck"):
    is_shared = True
    deck: Deck = Deck()


def rules_in_force(position: Position) -> PressureRules:
    return with_own_actions(position.state, position.rules(PressureRules, NAME))


def with_own_actions(state: State, rules: PressureRules) -> PressureRules:
    """Each takes the place of a preset's that is called the same in any language."""
    own = state.part(OwnActions).by_name
    if not own:
        return rules
    taken = {fold(form) for name in own for form in forms(name)}
    kept = {name: action for name, action in rules.actions.items() if fold(name) not in taken}
    return replace(rules, actions={**kept, **own})


def tasks_of(state: State) -> dict[str, Task]:
    return state.part(Tasks).by_name


def deck_at(state: State) -> Deck:
    own = state.part(Tests).own_deck
    return state.part(SharedDeck).deck if own is None else own


def table_of_test(state: State, who: PersonId | None = None) -> TableId:
    """That of the open test which someone is in; or else this one's, or the only one that there is."""
    # Every phone's page asks this, so the tables that have never had a test are passed over unread.
    begun = (number for number, table in state.tables.items() if table.side_parts)
    tests = {number: contest for number in begun if (contest := state.at(number).part(Tests).open)}
    theirs = [number for number, contest in tests.items() if who is not None and who >= 0 and who in contest.holders]
    if theirs:
        return state.focus if state.focus in theirs else theirs[0]
    return next(iter(tests)) if len(tests) == 1 else state.focus


def table_of_scene(state: State) -> TableId:
    """This one, unless it has no scene and exactly one other has."""
    table = state.table_with(lambda there: there.scene)
    return state.focus if table is None else table


def check_none_elsewhere(state: State, has_it: Callable[[State], object], none_here: str) -> None:
    """Where other tables have a test or a scene, the cure is to turn to one of them, and not to begin another."""
    names = [table.name for number, table in state.tables.items() if has_it(state.at(number))]
    if lines := [f"`{local(TABLE_WORD)} {typable(name)}`" for name in names[:MOST_CHOICES_LISTED]]:
        raise Illegal(none_here, _("Turn to the one that you mean: {lines}.", lines=", ".join(lines)))
