"""Turns: one choice each, such as to stand or to take a card."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from gm_tool.core.language.catalog import _, _p, mark
from gm_tool.core.language.keywords import ALL, GAIN, LOCK, STAND, SWAP, TRADE
from gm_tool.core.language.refusal import Incomplete, Malformed
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import UNSEEN, Card, Cards, Holding, without
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.game import Phase
from gm_tool.core.model.guide import Entry
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Move, Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table import flow
from gm_tool.core.table.betting_commands import is_for_all
from gm_tool.core.table.pile_events import Discarded
from gm_tool.core.table.piles import own_cards, replenish
from gm_tool.games.rankings.heuristic import Choice, Turn
from gm_tool.games.steps.kinds.turn_events import Gained, Locked, Stood, Swapped
from gm_tool.games.steps.playout import Candidate, Playout, Situation, Stock, take, without_cards
from gm_tool.games.steps.step import Plan, S, Step, Stepped, StepPhase, game_of, has_pile

CHOICES = {
    "stand": (mark("Stand"), mark("Keep your cards as they are.")),
    "gain": (mark("Gain"), mark("Take a card from the stock.")),
    "trade": (mark("Trade"), mark("Change a card for the stock's top one.")),
    "swap": (mark("Swap"), mark("Change a card for the top discard.")),
    "lock": (mark("Lock"), mark("Lay a card face up. It is never replaced.")),
}


_TURNS = (mark("first turn"), mark("second turn"), mark("third turn"))


class Choosing(StepPhase[S]):
    """Players choose in turn what to do with their cards."""

    lasts_until_stand = False
    """Whether a player who takes a card chooses again."""

    def choices(self, state: State, who: PersonId) -> list[Choice]:
        raise NotImplementedError

    def waiting(self, state: State) -> Sequence[PersonId]:
        return [who for who in super().waiting(state) if self.choices(state, who)]

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        state = position.state
        choices = self.choices(state, who)
        hidden = state.current_hand.piles.hidden(who) if state.virtual else ()
        options = [self._option(state, choice, hidden) for choice in choices]
        if STAND in choices and len(self.waiting(state)) > 1:
            options.append(Option(STAND, "everyone", is_for_gm=True))
        return options

    def _option(self, state: State, choice: Choice, hidden: Cards) -> Option:
        if not hidden or choice == STAND or (choice == GAIN and not self.may_discard_to_gain()):
            return Option(choice)
        return self.choosing(state, choice, range(0 if choice == GAIN else 1, 2), hidden)

    def question(self, position: Position, who: PersonId) -> str:
        return self.or_go_on(position, _("{name} to choose.", name=position.name(who)))

    def may_discard_to_gain(self) -> bool:
        return False

    def after_card(self, draft: Draft, who: PersonId) -> None:
        """What follows once this player has taken a card."""


class TakingTurns(Choosing["TurnStep"]):
    title = mark("a turn each")

    def __init__(self, game: Stepped, step: "TurnStep") -> None:
        super().__init__(game, step)
        if step.id != step.kind and step.number <= len(_TURNS):
            self.title = _TURNS[step.number - 1]

    def choices(self, state: State, who: PersonId) -> list[Choice]:
        """Those that take a card need a hidden one. Real cards may have moved untold, so they are not counted."""
        has_card = not state.virtual or state.current_hand.piles.hidden(who)
        return [choice for choice in self.step.choices if has_card or choice in (STAND, GAIN)]

    def may_discard_to_gain(self) -> bool:
        """Whether to offer it: where there is `trade`, that is the same move."""
        return TRADE not in self.step.choices


def _check_choice(draft: Draft, phase: Choosing[Any], who: PersonId, *choices: str) -> None:
    if not set(choices) & set(phase.choices(draft.state, who)):
        raise flow.not_now(
            draft, _("{name} cannot `{move}` on this turn.", name=draft.name(who), move=local(choices[0]))
        )


class Stand(Move, frozen=True):
    word = STAND
    everyone: bool = False

    def play(self, draft: Draft) -> None:
        phase = flow.reach(draft, Choosing)
        for who in flow.everyone(draft) if self.everyone else [flow.mover(draft)]:
            _check_choice(draft, phase, who, STAND)
            draft.emit(Stood(who))
        flow.advance(draft)

    def arguments(self) -> Iterable[object]:
        return [local(ALL)] if self.everyone else []

    @property
    def is_for_gm(self) -> bool:
        return self.everyone


class WithCard(Move, frozen=True):
    card: Card | None = None
    """With real cards it need not be named."""

    def play(self, draft: Draft) -> None:
        phase, who = flow.reach(draft, Choosing), flow.mover(draft)
        self.make(draft, phase, who)
        flow.advance(draft)

    def make(self, draft: Draft, phase: Choosing[Any], who: PersonId) -> None:
        raise NotImplementedError

    def chosen(self, draft: Draft, who: PersonId) -> Card:
        if not draft.state.virtual:
            return UNSEEN
        if self.card is None:
            raise Incomplete(_("Missing: {what}.", what=_("a card")))
        return own_cards(draft, who, (self.card,), draft.hand.piles.hidden(who))[0]

    def arguments(self) -> Iterable[object]:
        return [self.card] if self.card else []


class Trade(WithCard, frozen=True):
    word = TRADE

    def make(self, draft: Draft, phase: Choosing[Any], who: PersonId) -> None:
        _check_choice(draft, phase, who, *((TRADE,) if phase.lasts_until_stand else (TRADE, GAIN)))
        card, is_to_pile = self.chosen(draft, who), has_pile(phase.game.plan)
        draft.emit(Gained(who, is_trade=True))
        draft.emit(Discarded(who, (card,), face_up=is_to_pile))
        replenish(draft, who, 1, own_discards=0 if is_to_pile else 1)


class Gain(WithCard, frozen=True):
    word = GAIN

    def make(self, draft: Draft, phase: Choosing[Any], who: PersonId) -> None:
        is_hit = phase.lasts_until_stand
        if self.card and not is_hit:
            Trade(self.card).make(draft, phase, who)
            return
        if self.card and draft.state.virtual:
            raise Malformed(_("No card is given up here. Write a plain `gain`."))
        _check_choice(draft, phase, who, GAIN)
        draft.emit(Gained(who, may_go_on=is_hit))
        replenish(draft, who, 1)
        phase.after_card(draft, who)


class Swap(WithCard, frozen=True):
    word = SWAP

    def make(self, draft: Draft, phase: Choosing[Any], who: PersonId) -> None:
        if not has_pile(phase.game.plan):
            # There is only the stock to swap with.
            Trade(self.card).make(draft, phase, who)
            return
        _check_choice(draft, phase, who, SWAP)
        draft.emit(Swapped(who, self.chosen(draft, who), draft.hand.piles.pile[-1]))


class Lock(WithCard, frozen=True):
    word = LOCK

    def make(self, draft: Draft, phase: Choosing[Any], who: PersonId) -> None:
        _check_choice(draft, phase, who, LOCK)
        draft.emit(Locked(who, self.chosen(draft, who)))


def read_stand(draft: Draft, words: Words) -> Stand:
    return Stand(is_for_all(draft, words))


def read_with_card(kind: type[WithCard], draft: Draft, words: Words) -> WithCard:
    cards = draft.table_game.read_cards(words.card_words()) if words else ()
    if len(cards) > 1:
        raise Malformed(_("Name one card."))
    game_of(draft).ranking.deck.check(cards)
    return kind(*cards)


STAND_COMMAND = Command(
    STAND,
    read_stand,
    Topic.HAND,
    mark("[NAME:] stand [all]"),
    mark("Keep the cards as they are. With `all`, everyone still to choose does so."),
    mark("stand"),
    keywords=(ALL,),
    kind=Kind.MOVE,
)
GAIN_COMMAND = Command(
    GAIN,
    partial(read_with_card, Gain),
    Topic.HAND,
    mark("[NAME:] gain [CARD]"),
    mark("Take a card from the stock, after discarding one if it is named."),
    mark("gain"),
    short="hit",
    kind=Kind.MOVE,
)
TURN_COMMANDS = (
    STAND_COMMAND,
    GAIN_COMMAND,
    Command(
        TRADE,
        partial(read_with_card, Trade),
        Topic.HAND,
        mark("[NAME:] trade CARD"),
        mark("Discard a card, and take the stock's top one. A real card need not be named."),
        mark("trade +5"),
        kind=Kind.MOVE,
    ),
    Command(
        SWAP,
        partial(read_with_card, Swap),
        Topic.HAND,
        mark("[NAME:] swap CARD"),
        mark("Give a card for the top of the discard pile. A real card need not be named."),
        mark("swap +5"),
        kind=Kind.MOVE,
    ),
    Command(
        LOCK,
        partial(read_with_card, Lock),
        Topic.HAND,
        mark("[NAME:] lock CARD"),
        mark("Lay a card face up, where the dice cannot replace it. A real card need not be named."),
        mark("lock +5"),
        kind=Kind.MOVE,
    ),
)


TurnKey = Annotated[
    Annotated[tuple[Choice, ...], Meta(min_length=1, max_length=5)] | None,
    Meta(description=mark("Each player makes one of these choices"), examples=[["stand", "gain"]]),
]
_WITH_CARD = {"trade": Trade, "swap": Swap, "lock": Lock}


class TurnStep(Step, frozen=True):
    kind = "turn"
    commands = TURN_COMMANDS
    changes_hand = True
    is_exchange = True
    listed: tuple[Choice, ...] = ()

    @property
    def choices(self) -> tuple[Choice, ...]:
        return tuple(dict.fromkeys(self.listed))

    def phase(self, game: Stepped) -> Phase:
        return TakingTurns(game, self)

    def guide(self, game: Stepped) -> Iterator[Entry]:
        if len({step.choices for step in game.plan if isinstance(step, TurnStep)}) == 1:
            text = _("Each player makes one choice.")
        else:
            names = ", ".join(_(CHOICES[each][0]) for each in self.choices)
            text = _("Each player chooses one of: {choices}.", choices=names)
        yield Entry(_p("step", "Turns"), text, keys=self.guide_keys)

    @property
    def cards_on_offer(self) -> int:
        return int("gain" in self.listed)

    @property
    def needs_pile(self) -> bool:
        return "swap" in self.listed

    @property
    def may_take_held_cards(self) -> bool:
        return "swap" in self.listed or "trade" in self.listed

    def play_out(self, holding: Holding, stock: Stock, playout: Playout) -> Holding:
        top = next(stock, None) if self.needs_pile else None
        turn = playout.heuristic.turn(self.listed, holding.loose, holding.fixed, playout.seen, top)
        return _after_turn(holding, turn, stock, top)

    def candidates(self, situation: Situation) -> Iterator[Candidate]:
        own, offered = situation.own, {option.move for option in situation.options}
        choices = tuple(choice for choice in self.choices if choice in offered)
        turns = [Turn(choice) for choice in choices if choice in ("stand", "gain")]
        with_card = [choice for choice in choices if choice in _WITH_CARD]
        if "gain" in choices and "trade" not in choices:
            with_card.append("trade")
        if situation.top is None and turns:
            # The top of a real pile is not known.
            with_card = [choice for choice in with_card if choice != "swap"]
        turns += [Turn(choice, card) for choice in with_card for card in own.loose]
        usual = situation.heuristic.turn(choices, own.loose, own.fixed, situation.board, situation.top)
        likely = [usual, *turns] if usual in turns else turns or [Turn("stand")]
        return (self._candidate(situation, turn) for turn in likely)

    def _candidate(self, situation: Situation, turn: Turn) -> Candidate:
        move: Move
        if turn.choice == "stand":
            move = Stand()
        elif turn.choice == "gain" or (turn.choice == "trade" and "trade" not in self.listed):
            move = Gain(turn.card)
        else:
            move = _WITH_CARD[turn.choice](turn.card)
        own, top = situation.own, situation.top
        is_certain = turn.choice in ("stand", "lock") or (turn.choice == "swap" and top is not None)
        return Candidate(move, lambda _playout, stock: _after_turn(own, turn, stock, top), is_certain)

    def may_change_untold(self, state: State, who: PersonId) -> bool:
        return True


def choices_in(plan: Plan) -> list[Choice]:
    return list(dict.fromkeys(choice for step in plan if isinstance(step, TurnStep) for choice in step.choices))


def _after_turn(holding: Holding, turn: Turn, stock: Stock, top: Card | None) -> Holding:
    given = (turn.card,) if turn.card else ()
    if turn.choice == "stand":
        return holding
    if turn.choice == "lock":
        return Holding(without(holding.loose, given), holding.fixed + given)
    return without_cards(holding, given, (top,) if top and turn.choice == "swap" else take(stock, 1))
