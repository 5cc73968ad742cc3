"""What every kind of step must provide, and the game as its steps see it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import signed
from gm_tool.core.model.cards import Cards, Holding, without
from gm_tool.core.model.command import Command
from gm_tool.core.model.game import Phase, TableGame
from gm_tool.core.model.guide import Entry
from gm_tool.core.model.hand import Hand, PersonId
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Face
from gm_tool.core.model.state import State
from gm_tool.core.table.phases import Skippable, betting_is_over
from gm_tool.games.rankings.decks import deck_of
from gm_tool.games.rankings.judge import Dice, Layout
from gm_tool.games.rankings.kinds import ranking_of
from gm_tool.games.rankings.ranking import Ranking
from gm_tool.games.steps.playout import Candidate, Playout, Situation, Stock
from gm_tool.games.steps.progress import Progress, Roll
from gm_tool.games.steps.rules import CardRules

S = TypeVar("S", bound="Step")
Plan = tuple["Step", ...]


class Step(Struct, frozen=True, kw_only=True):
    """One entry under a preset's `steps`. The defaults are those of a step that leaves the cards alone."""

    kind: ClassVar[str]
    """The word that a preset writes."""
    commands: ClassVar[tuple[Command, ...]] = ()
    changes_hand: ClassVar[bool] = False
    """Whether it changes a player's own cards. It must then have a `play_out`."""
    needs_cards: ClassVar[bool] = False
    """Whether the players must hold cards before it."""
    is_exchange: ClassVar[bool] = False
    """Whether it swaps some held cards for others. NPCs look ahead through only the first few of such a kind."""
    is_once: ClassVar[bool] = False
    """Whether a hand has one at most."""
    may_follow_selection: ClassVar[bool] = False
    """Whether it may change a hand after cards have been set aside."""

    path: str = ""
    """Where the preset has it, such as `steps.5.repeat.steps.0`."""
    id: str = ""
    """Its phase: `bet2`, `draw`, or `draw1` if there are several."""
    number: int = 1
    """Its place among the steps of its kind."""

    def phase(self, game: "Stepped") -> Phase:
        """What plays it at the table."""
        raise NotImplementedError

    def guide(self, game: "Stepped") -> Iterable[Entry]:
        """Its lines in the order of play."""
        raise NotImplementedError

    def problems(self, rules: CardRules, plan: Plan, before: Plan) -> Iterable[str]:
        """Why it cannot be played at this place in the plan, with the cure."""
        return ()

    def problem_with(self, ranking: Ranking) -> str:
        """The same, for a check that needs the finished ranking."""
        return ""

    @property
    def commands_in_use(self) -> tuple[Command, ...]:
        """Those of its kind's `commands` that this one's value allows."""
        return self.commands

    @property
    def guide_keys(self) -> tuple[str, ...]:
        return (f"steps.{self.kind}",)

    # Its effect on the numbers of cards.

    @property
    def cards_dealt(self) -> int:
        """To each player, whatever they choose."""
        return 0

    @property
    def cards_given_up(self) -> int:
        return 0

    @property
    def cards_on_offer(self) -> int:
        """The most that a player may choose to take."""
        return 0

    @property
    def cards_reserved(self) -> int:
        """What the deck must have for each player."""
        return self.cards_dealt + self.cards_on_offer

    @property
    def board_cards(self) -> int:
        return 0

    @property
    def needs_pile(self) -> bool:
        """Whether a card must be turned up as a discard pile, to swap with."""
        return False

    @property
    def may_take_held_cards(self) -> bool:
        """Whether a player may lose a card in it. `odds` cannot foresee which, and says so while such a step is ahead.

        It follows from `is_exchange` and `cards_given_up`, so a step seldom overrides it.
        """
        return self.is_exchange or self.cards_given_up > 0

    def held_after(self, fewest: int, most: int) -> tuple[int, int]:
        change = self.cards_dealt - self.cards_given_up
        return fewest + change, most + change + self.cards_on_offer

    def shape(self, layout: Layout, suits: tuple[str, ...]) -> Layout:
        """Add what else it brings to the showdown, such as dice."""
        return layout

    # What NPCs ask.

    def play_out(self, holding: Holding, stock: Stock, playout: Playout) -> Holding:
        """One hand after this step, played by rule of thumb."""
        raise NotImplementedError

    def candidates(self, situation: Situation) -> Iterable[Candidate]:
        """The moves worth weighing, the rule of thumb's first. Only a step that asks for a choice has any."""
        raise NotImplementedError

    def for_banker(self, rules: CardRules) -> "Step":
        """The step as the banker plays it."""
        return self

    def has_swapped_cards(self, state: State, who: PersonId) -> bool:
        """Whether it is known to have given this player other real cards."""
        return False

    def may_change_untold(self, state: State, who: PersonId) -> bool:
        """Whether it may have changed this player's real cards with nothing typed."""
        return False


def first_step(plan: Iterable[Step], kind: type[S]) -> S | None:
    return next((step for step in plan if isinstance(step, kind)), None)


def has_step(plan: Iterable[Step], *kinds: str) -> bool:
    return any(step.kind in kinds for step in plan)


def board_size(plan: Iterable[Step]) -> int:
    return sum(step.board_cards for step in plan)


def has_pile(plan: Iterable[Step]) -> bool:
    return any(step.needs_pile for step in plan)


def held_after(plan: Iterable[Step]) -> tuple[int, int]:
    """The fewest and the most cards that a player can hold after these steps."""
    fewest = most = 0
    for step in plan:
        fewest, most = step.held_after(fewest, most)
    return fewest, most


def cards_each(plan: Iterable[Step]) -> int:
    return sum(step.cards_reserved for step in plan)


def cards_needed(plan: Sequence[Step], players: int) -> int:
    return players * cards_each(plan) + board_size(plan) + int(has_pile(plan))


def layout_of(plan: Plan, hole_cards: int, suits: tuple[str, ...]) -> Layout:
    """What the steps give the ranking to judge."""
    fewest, most = held_after(plan)
    layout = Layout(fewest, most, board_size(plan), hole_cards, dealt=fewest)
    for step in plan:
        layout = step.shape(layout, suits)
    return layout


def check_held(count: int, before: Plan) -> Iterator[str]:
    """For a step that takes so many of each player's cards."""
    held = held_after(before)[0]
    if 0 < held < count:
        said = _("This step asks for {count} of a player's cards, who may hold only {held}.", count=count, held=held)
        yield f"{said} {_('Deal more, or ask for fewer.')}"


class Stepped(TableGame[Any]):
    """A game's steps and ranking, as its phases and moves need them."""

    rules: CardRules
    plan: Plan

    @cached_property
    def ranking(self) -> Ranking:
        rules = self.rules
        layout = layout_of(self.plan, rules.hole_cards, deck_of(rules.deck).suit_names)
        return ranking_of(rules.deck, rules.ranking, layout, rules.flush_beats_full_house)

    @cached_property
    def shared_deal(self) -> Step | None:
        """In casino stud, the deal of the last card. If the stock cannot go round, one is turned up for all."""
        deals = [step for step in self.plan if step.kind != "bet"]
        is_stud = {step.kind for step in deals} == {"deal", "deal_up"}
        return deals[-1] if self.rules.betting == "casino" and is_stud and deals[-1].cards_dealt == 1 else None

    def may_share_card(self, hand: Hand) -> bool:
        is_short = cards_needed(self.plan, len(hand.players)) > len(self.ranking.deck.cards)
        return self.shared_deal is not None and is_short

    def lacks_shared_card(self, cards: Cards) -> bool:
        """Whether these are all that a player of stud holds, when the last card is one for all."""
        return len(cards) == cards_each(self.plan) - 1

    def check_together(self, position: Position, hands: Sequence[Cards], board: Cards) -> None:
        # Each may name stud's shared card as their own, and the GM need not have said which it is.
        for shared in (board or sum(hands, ())) if self.may_share_card(position.hand) else ():
            with suppress(Refusal):
                self.ranking.deck.check(sum((without(cards, [shared]) for cards in hands), (shared,)))
                return
        self.ranking.deck.check(sum(hands, ()) + board)

    def steps_ahead(self, hand: Hand) -> Plan:
        """From the present step on."""
        ids = [step.id for step in self.plan]
        return self.plan[ids.index(hand.phase) :] if hand.phase in ids else ()

    def dice(self, state: State) -> Dice | None:
        roll = state.part(Progress).roll
        return roll.dice if roll else None

    @cached_property
    def _has_minus(self) -> bool:
        faces = (dice.total or 0 for dice in self.ranking.layout.dice)
        return min((*faces, *(rank.points or 0 for rank in self.ranking.deck.ranks.values()))) < 0

    def number(self, number: int) -> str:
        """A total or a die's face. It has a plus only in a game that has minuses."""
        return signed(number) if self._has_minus else str(number)

    def total_of(self, state: State, cards: Cards) -> str:
        """With the board. It is empty where cards are not added up."""
        total = self.ranking.total(cards, state.current_hand.piles.board, self.dice(state))
        return "" if total is None else self.number(total)

    def faces_of(self, roll: Roll | None) -> tuple[Face, ...]:
        if roll is None:
            return ()
        number = () if roll.target is None else (Face(self.number(roll.target)),)
        return (*number, Face("", self.ranking.deck.sign_of(roll.suit))) if roll.suit else number


def game_of(position: Position) -> Stepped:
    game = position.table_game
    assert isinstance(game, Stepped)
    return game


class StepPhase(Skippable, Generic[S]):
    def __init__(self, game: Stepped, step: S) -> None:
        self.game, self.step, self.id = game, step, step.id

    def waiting(self, state: State) -> Sequence[PersonId]:
        hand = state.current_hand
        return [who for who in hand.live if who not in hand.moved]

    def choosing(
        self, state: State, move: str, sizes: range, among: Cards, words: tuple[str, ...] = (), kept: Cards = ()
    ) -> Option:
        """A choice of virtual cards, with what a phone needs to add them up."""
        option = Option(move, "cards", sizes[0], sizes[-1], among=among, words=words)
        ranking = self.game.ranking
        if not (points := ranking.plain_points):
            return option
        targets = ranking.targets(self.game.dice(state))
        return replace(
            option,
            values=tuple(points[card] for card in among),
            base=sum(points[card] for card in kept + state.current_hand.piles.board),
            target=targets[0] if len(targets) == 1 else None,
        )

    def leads_to_betting(self, position: Position) -> bool:
        has_round = has_step(self.game.steps_ahead(position.hand), "bet")
        return has_round and not betting_is_over(position.hand)

    def or_go_on(self, position: Position, asked: str) -> str:
        """With real cards, the GM need not answer."""
        if position.state.virtual:
            return asked
        if self.leads_to_betting(position):
            return f"{asked} {_('Or go on to the betting.')}"
        return f"{asked} {_('Or go on to `show`.')}"
