"""What a game must provide. A table game deals hands; a side game can be played in the middle of one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import HAND_SIZE, Card, Cards
from gm_tool.core.model.command import Command
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.guide import Guide, PrintableDeck
from gm_tool.core.model.hand import Announcement, PersonId
from gm_tool.core.model.move import Option, offers_for
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Face, Form, Offer, Prompt, Report, Row
from gm_tool.core.model.rules import Banker, Carry, Payoff, Rules, TableRules, in_language
from gm_tool.core.model.state import State
from gm_tool.core.model.table import Preset

R = TypeVar("R", bound=Rules)
T = TypeVar("T", bound=TableRules)


class GameView(Struct, frozen=True):
    """What one viewer may see of a game's own state."""

    data: dict[str, Any] = {}
    """Keys for STATE; a table game's go under `hand`."""
    marks: dict[PersonId, str] = {}
    """A word or two beside a player, such as how many cards they drew."""
    dice: tuple[Face, ...] = ()
    board: tuple[Face, ...] = ()
    pile: tuple[Face, ...] = ()
    """The top of a discard pile that lies face up."""
    up: dict[PersonId, Cards] = {}
    """Those of each player's cards that lie face up."""
    deck: tuple[str, ...] = ()
    """Lines for the deck panel."""
    rows: tuple[Row, ...] = ()
    """A side game's hands, while it waits for a move."""
    terms: tuple[str, ...] = ()
    """What that round is played for, and then what its players should bear in mind. Anyone may read these."""
    progress: tuple[Row, ...] = ()
    own_cards: tuple[Row, ...] = ()
    """The viewer's own hidden cards, other than their hand at the table."""


class Game(ABC, Generic[R]):
    name: str
    title: str
    """Marked for translation."""
    rules_type: type[R]
    commands: tuple[Command, ...] = ()
    card_help: tuple[str, ...] = ()
    """Lines on how its cards are written, marked for translation."""

    @abstractmethod
    def judge(self, draft: Draft, rules: R, words: Words) -> Narration:
        """Answer `judge PRESET WORDS`."""

    @abstractmethod
    def guide(self, rules: R) -> Guide:
        """The rules as the help and the printed sheet give them."""

    def as_played(self, position: Position, preset: Preset) -> Preset:
        """With any rules that the GM has added outside the preset, for its guide to tell."""
        return preset

    def printable_deck(self, rules: R) -> PrintableDeck:
        raise Illegal(_("This game has no deck of its own. For ordinary cards, write `deck poker`."))

    def odds(self, draft: Draft, rules: R, words: Words) -> Narration:
        """Answer `odds PRESET WORDS`."""
        raise Illegal(_("This game has no odds."))

    def odds_now(self, draft: Draft, asker: PersonId | None) -> Narration | None:
        """Answer a bare `odds` about the play in progress, from what the asker may know."""
        return None

    def reference_tables(self, rules: R) -> Report | None:
        """Chances to look up, for the rules screen and the sheet's optional second page."""
        return None

    def view(self, position: Position, viewer: PersonId) -> GameView:
        return GameView()

    def own_words(self, position: Position) -> Iterable[str]:
        """Names that its commands take just now, for completion."""
        return ()

    def title_of(self, rules: R) -> str:
        return in_language(rules.title) or _(self.title)

    def as_table_game(self) -> "TableGame[Any]":
        assert isinstance(self, TableGame)
        return self


class SideGame(Game[R]):
    @abstractmethod
    def prompt(self, position: Position) -> Prompt | None:
        """What it is waiting for, if anything."""

    def status(self, position: Position) -> dict[str, Any] | None:
        """Its open round at the table in view, for STATE. `waiting` has the names of those yet to move."""
        return None

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        """This player's moves in it just now."""
        return ()

    def idle_prompt(self, position: Position) -> Prompt | None:
        """What to ask between its rounds, while the screen is turned to it."""
        return None

    def task_names(self, position: Position) -> Iterable[str]:
        return ()

    def named_actions(self, position: Position) -> Mapping[str, str]:
        """The preset's actions by every form in which they may be typed, folded."""
        return {}

    def starters(self) -> tuple[Offer, ...]:
        """Moves to offer while the table is idle."""
        return ()

    def form(self, position: Position) -> Form | None:
        """Fields for a GM who remembers no syntax."""
        return None


class Phase(ABC):
    """One stage of a hand. It is over when it waits for nobody."""

    id: str
    title: str
    """Marked for translation."""
    in_any_order = False
    """Whether those that it waits for need not take turns."""
    card_hint = ""
    """Which real cards a player is to tap, if not those that they hold. Marked for translation."""

    @abstractmethod
    def waiting(self, state: State) -> Sequence[PersonId]:
        """Who has yet to act, starting with the one whose turn it is."""

    @abstractmethod
    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        """The moves of someone whom it is waiting for."""

    @abstractmethod
    def question(self, position: Position, who: PersonId) -> str:
        """What it asks of them, for all to hear."""

    def prompt(self, position: Position, who: PersonId) -> Prompt:
        return Prompt(self.question(position, who), offers_for(self.legal(position, who)))

    def begin(self, draft: Draft) -> None:  # noqa: B027 - most phases need no start
        pass

    def end(self, draft: Draft) -> None:  # noqa: B027 - nor an end
        pass


class ScoredHand(Struct, frozen=True):
    """A hand as the judge sees it. The highest score wins."""

    name: str
    cards: Cards
    score: tuple[int, ...]
    facts: dict[str, Any]
    """What JSON tells of it, and all that its wording needs."""


class TableGame(Game[T]):
    phases: tuple[Phase, ...]
    """In order, ending with the showdown."""
    usual_players: range
    hand_size = HAND_SIZE
    lasts_one_deal_each = False
    has_banker = False
    banker_rules = Banker()
    bet_limit = "none"
    carry_rules = Carry()

    @abstractmethod
    def deck(self, rules: T) -> Cards: ...

    @abstractmethod
    def read_cards(self, words: Sequence[str]) -> Cards: ...

    @abstractmethod
    def check_cards(self, rules: T, cards: Cards) -> None:
        """Refuse cards that one deck cannot hold together."""

    @abstractmethod
    def face(self, card: Card) -> Face: ...

    @abstractmethod
    def read_hand(self, position: Position, name: str, cards: Cards) -> ScoredHand:
        """Score the cards that a player shows in the current hand, or refuse them."""

    @abstractmethod
    def describe(self, scored: ScoredHand) -> str:
        """The hand in a few words, such as "a pair of jacks"."""

    @abstractmethod
    def explain(self, best: ScoredHand, other: ScoredHand) -> str:
        """Why `best` beats `other`, or ties with it, as a clause to read aloud."""

    @property
    def payoffs(self) -> Mapping[str, Payoff]:
        """By their `rank`, the hands for which a banker pays something other than evens."""
        return {}

    def for_preset(self, preset: Preset) -> "TableGame[T]":
        """The game as these rules shape it."""
        return self

    def most_players(self, rules: T) -> int:
        """As many as the deck can serve."""
        return len(self.deck(rules)) // self.hand_size

    def check_players(self, rules: T, count: int) -> None:
        if count > (most := self.most_players(rules)):
            raise Illegal(
                _("This deck can deal to {most} players at most, not {count}.", most=most, count=count),
                _("Send someone away with `out`."),
            )

    def with_suits(self, typed: Cards, among: Cards) -> Cards:
        """Where suits never matter, each card that was typed without one becomes a card from `among`."""
        return typed

    def check_together(self, position: Position, hands: Sequence[Cards], board: Cards) -> None:
        """Refuse real hands and a board that cannot all lie on one table."""
        self.check_cards(position.rules(self.rules_type), sum(hands, ()) + board)

    def cards_set_aside(self, state: State, who: PersonId) -> range | None:
        """How many real cards this player may have set aside to show, if any of that was typed."""
        return None

    def check_against_play(self, position: Position, who: PersonId, scored: ScoredHand) -> None:
        """Refuse a real hand that this player cannot have after the moves that were typed."""

    def check_shown(self, position: Position, name: str, cards: Cards) -> ScoredHand | None:
        """Refuse real cards that no player could show. There is no reading until the board is known."""
        return self.read_hand(position, name, cards)

    @property
    def hand_names(self) -> Mapping[str, str]:
        """The hands that may be shown by name alone, best first: a word to type for each, with its label."""
        return {}

    def read_hand_name(self, words: Words) -> Announcement | None:
        """Take a hand's name, with whatever may follow it. If these words are no name, it leaves them."""
        return None

    def read_announced(self, position: Position, name: str, announced: Announcement) -> ScoredHand:
        raise Illegal(_("Totals do not count in this game. Show the cards."))

    def caveats(self, scored_hands: Sequence[ScoredHand]) -> list[str]:
        """What a verdict had to assume."""
        return []

    def cards_to_show(self, state: State, who: PersonId) -> Cards:
        """The cards that count at the showdown, as far as the app has followed them."""
        return state.current_hand.piles.held[who]

    def spell(self, cards: Iterable[Card]) -> str:
        return " ".join(self.face(card).label for card in cards)

    def phase(self, phase_id: str) -> Phase:
        return next(phase for phase in self.phases if phase.id == phase_id)
