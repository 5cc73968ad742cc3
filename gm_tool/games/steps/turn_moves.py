"""The moves of a turn, and their commands."""

from collections.abc import Iterable
from functools import partial

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.refusal import Incomplete, Malformed
from gm_tool.core.language.vocabulary import ALL, local
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import UNSEEN, Card
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Move
from gm_tool.core.table import flow
from gm_tool.core.table.betting_commands import is_for_all
from gm_tool.core.table.pile_events import Discarded
from gm_tool.core.table.piles import own_cards, replenish
from gm_tool.games.steps.base import game_of
from gm_tool.games.steps.plan import has_pile
from gm_tool.games.steps.turn_events import Gained, Locked, Stood, Swapped
from gm_tool.games.steps.turns import GAIN, LOCK, STAND, SWAP, TRADE, Hitting, Turn


def _check_choice(draft: Draft, phase: Turn, who: PersonId, *choices: str) -> None:
    if not set(choices) & set(phase.choices(draft.state, who)):
        raise flow.not_now(
            draft, _("{name} cannot `{move}` on this turn.", name=draft.name(who), move=local(choices[0]))
        )


class Stand(Move, frozen=True):
    word = STAND
    everyone: bool = False

    def play(self, draft: Draft) -> None:
        phase = flow.reach(draft, Turn)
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
        phase, who = flow.reach(draft, Turn), flow.mover(draft)
        self.make(draft, phase, who)
        flow.advance(draft)

    def make(self, draft: Draft, phase: Turn, who: PersonId) -> None:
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

    def make(self, draft: Draft, phase: Turn, who: PersonId) -> None:
        _check_choice(draft, phase, who, *((TRADE,) if isinstance(phase, Hitting) else (TRADE, GAIN)))
        card, is_to_pile = self.chosen(draft, who), has_pile(phase.game.plan)
        draft.emit(Gained(who, is_trade=True))
        draft.emit(Discarded(who, (card,), face_up=is_to_pile))
        replenish(draft, who, 1, own_discards=0 if is_to_pile else 1)


class Gain(WithCard, frozen=True):
    word = GAIN

    def make(self, draft: Draft, phase: Turn, who: PersonId) -> None:
        is_hit = isinstance(phase, Hitting)
        if self.card and not is_hit:
            Trade(self.card).make(draft, phase, who)
            return
        if self.card and draft.state.virtual:
            raise Malformed(_("No card is given up here. Write a plain `gain`."))
        _check_choice(draft, phase, who, GAIN)
        draft.emit(Gained(who, may_go_on=is_hit))
        replenish(draft, who, 1)
        if isinstance(phase, Hitting):
            phase.check_bust(draft, who)


class Swap(WithCard, frozen=True):
    word = SWAP

    def make(self, draft: Draft, phase: Turn, who: PersonId) -> None:
        if not has_pile(phase.game.plan):
            # There is only the stock to swap with.
            Trade(self.card).make(draft, phase, who)
            return
        _check_choice(draft, phase, who, SWAP)
        draft.emit(Swapped(who, self.chosen(draft, who), draft.hand.piles.pile[-1]))


class Lock(WithCard, frozen=True):
    word = LOCK

    def make(self, draft: Draft, phase: Turn, who: PersonId) -> None:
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


COMMANDS = (
    Command(
        STAND,
        read_stand,
        Topic.HAND,
        mark("[NAME:] stand [all]"),
        mark("Keep the cards as they are. With `all`, everyone still to choose does so."),
        mark("stand"),
        keywords=(ALL,),
        kind=Kind.MOVE,
    ),
    Command(
        GAIN,
        partial(read_with_card, Gain),
        Topic.HAND,
        mark("[NAME:] gain [CARD]"),
        mark("Take a card from the stock, after discarding one if it is named."),
        mark("gain"),
        short="hit",
        kind=Kind.MOVE,
    ),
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
