"""The dice: those that give the target and the suit, and the two whose doubles replace every card."""

from collections.abc import Iterable, Sequence

from gm_tool.core.language.catalog import _, mark, or_list
from gm_tool.core.language.refusal import Illegal, Incomplete, Malformed
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.chance import Chance
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import Hand, PersonId
from gm_tool.core.model.move import Move, Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table import flow
from gm_tool.core.table.pile_events import Discarded
from gm_tool.core.table.piles import deal_round
from gm_tool.games.steps.base import Stepped, game_of
from gm_tool.games.steps.keys import Throw
from gm_tool.games.steps.parts import Progress, Roll, with_moved, with_progress
from gm_tool.games.steps.phases import NAMING_DICE, ROLL, StepPhase
from gm_tool.games.steps.plan import first_of_kind

PIPS = range(1, 7)


def label_of(game: Stepped, roll: Roll) -> str:
    name = [game.ranking.deck.suit_label(roll.suit)] if roll.suit else []
    return " ".join([*(face.label for face in game.faces_of(roll)), *name])


class Rolled(Event, frozen=True, tag="sabacc.rolled"):
    roll: Roll

    def apply(self, state: State) -> State:
        return with_progress(state, roll=self.roll)

    def tell(self, position: Position) -> str:
        return _("The dice: {roll}.", roll=label_of(game_of(position), self.roll))


class PipsRolled(Event, frozen=True, tag="custom.pips-rolled"):
    pips: tuple[int, int]

    def apply(self, state: State) -> State:
        return with_moved(with_progress(state, pips=self.pips), state.current_hand.dealer)

    def tell(self, position: Position) -> str:
        said = _("The dice: {roll}.", roll=" ".join(map(str, self.pips)))
        if self.pips[0] == self.pips[1]:
            return f"{said} {_('Doubles: every hidden card is replaced.')}"
        return f"{said} {_('The cards stay.')}"


def _rollers(hand: Hand) -> list[PersonId]:
    """The turn stays the dealer's. If they have folded the next player may roll, so that phones and NPCs play on."""
    return [hand.dealer] if hand.dealer in hand.live else [hand.dealer, hand.live[0]]


class Rolling(StepPhase):
    title = mark("the roll")
    in_any_order = True

    def waiting(self, state: State) -> Sequence[PersonId]:
        return [] if state.part(Progress).roll else _rollers(state.current_hand)

    def question(self, position: Position, who: PersonId) -> str:
        return _("{name} to roll the dice.", name=position.name(who))

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        return Option(ROLL), NAMING_DICE

    def skip(self, draft: Draft) -> None:
        """No card moves in this step, so the deck's counts stay known."""


class RollingForDoubles(StepPhase):
    title = mark("the roll")
    in_any_order = True

    def waiting(self, state: State) -> Sequence[PersonId]:
        return [] if state.current_hand.moved else _rollers(state.current_hand)

    def question(self, position: Position, who: PersonId) -> str:
        return self.or_go_on(position, _("{name} to roll the dice.", name=position.name(who)))

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        return Option(ROLL), NAMING_DICE


class Cast(Move, frozen=True):
    """With nothing stated, the app rolls."""

    word = ROLL
    stated: Roll | None = None
    pips: tuple[int, int] | None = None

    def play(self, draft: Draft) -> None:
        flow.player(draft)
        if self.pips or (not self.stated and _is_for_doubles(draft)):
            _roll_for_doubles(draft, self.pips)
        else:
            _roll_for_ranking(draft, self.stated)
        flow.advance(draft)

    def arguments(self) -> Iterable[object]:
        stated = self.stated or Roll()
        target = () if stated.target is None else (stated.target,)
        return self.pips or ((*target, local(stated.suit)) if stated.suit else target)

    @property
    def is_for_gm(self) -> bool:
        return self.stated is not None or self.pips is not None


def _is_for_doubles(position: Position) -> bool:
    game = game_of(position)
    kinds = [step.kind for step in game.steps_ahead(position.hand) if step.kind in ("roll", "doubles")]
    return kinds[:1] == ["doubles"] or not first_of_kind(game.plan, "roll")


def _throw_of(game: Stepped) -> Throw:
    step = first_of_kind(game.plan, "roll")
    return step.throw if step else Throw()


def _roll_for_ranking(draft: Draft, stated: Roll | None) -> None:
    game, earlier = game_of(draft), draft.state.part(Progress).roll
    if earlier and (draft.state.virtual or not stated):
        cure = _("If that was a slip, `undo` it.") if draft.state.virtual else _("To correct them, name both dice.")
        raise Illegal(_("The dice are cast already: {roll}.", roll=label_of(game, earlier)), cure)
    if draft.state.virtual:
        flow.reach(draft, Rolling)
    draft.emit(Rolled(stated or thrown(draft.chance("sabacc.roll", _("The dice fall after Enter.")), game)))


def thrown(chance: Chance, game: Stepped) -> Roll:
    throw = _throw_of(game)
    target = chance.pick(throw.faces) if throw.faces else None
    return Roll(target, chance.pick(game.ranking.deck.suit_names) if throw.suit else "")


def _roll_for_doubles(draft: Draft, pips: tuple[int, int] | None) -> None:
    flow.reach(draft, RollingForDoubles)
    if not pips:
        chance = draft.chance("custom.doubles", _("The dice fall after Enter."))
        pips = chance.pick(PIPS), chance.pick(PIPS)
    draft.emit(PipsRolled(pips))
    hidden = {who: cards for who in draft.hand.live if (cards := draft.hand.piles.hidden(who))}
    if pips[0] == pips[1] and hidden:
        for who, cards in hidden.items():
            draft.emit(Discarded(who, cards))
        counts = {who: len(cards) for who, cards in hidden.items()}
        deal_round(draft, counts, own_discards=sum(counts.values()))


def read_roll(words: Words, game: Stepped) -> Roll:
    """`+5 circle`, or as much of that as the game rolls."""
    throw, deck = _throw_of(game), game.ranking.deck
    target = words.number(_("the die's number")) if throw.faces else None
    if target is not None and target not in throw.faces:
        faces = or_list(map(game.number, dict.fromkeys(throw.faces)))
        raise Illegal(_("The die has no {target}: it shows {faces}.", target=game.number(target), faces=faces))
    if not throw.suit:
        return Roll(target)
    if suit := deck.suit_named(words.take(_("the die's suit")).text):
        return Roll(target, suit)
    raise Malformed(_("The die of suits shows {suits}.", suits=or_list(map(deck.suit_label, deck.suit_names))))


def read_stated_roll(words: Words, game: Stepped) -> Roll:
    """`roll +5 circle`, as the calculator takes it."""
    if not words.accept(ROLL):
        throw, deck = _throw_of(game), game.ranking.deck
        target = [game.number(next(filter(None, throw.faces), 0))] if throw.faces else []
        suit = [deck.suit_label(deck.suit_names[0])] if throw.suit else []
        example = " ".join([local(ROLL), *target, *suit])
        raise (Malformed if words else Incomplete)(_("Start with the dice, as in `{roll}`.", roll=example))
    return read_roll(words, game)


def read_cast(draft: Draft, words: Words) -> Cast:
    game = game_of(draft)
    if not words:
        return Cast()
    is_two_numbers = len(words.left) > 1 and words.left[-1].number is not None
    if first_of_kind(game.plan, "roll") and not (is_two_numbers and first_of_kind(game.plan, "doubles")):
        return Cast(read_roll(words, game))
    first = words.number(_("the die's number"))
    words.accept(",")
    pips = first, words.number(_("the second die's number"))
    if not set(pips) <= set(PIPS):
        raise Illegal(_("An ordinary die shows 1 to 6. Name both, as in `roll 3 3`."))
    return Cast(pips=pips)


COMMAND = Command(
    ROLL,
    read_cast,
    Topic.HAND,
    mark("roll [TARGET SUIT | N N]"),
    mark("The game's dice: rolled by the app, or read off real ones."),
    mark("roll +5 circle"),
    kind=Kind.MOVE,
)
