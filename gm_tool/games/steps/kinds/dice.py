"""The dice: those that give the target and the suit, and the two whose doubles replace every card."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _p, mark, or_list
from gm_tool.core.language.keywords import ROLL
from gm_tool.core.language.refusal import Illegal, Incomplete, Malformed
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import Holding
from gm_tool.core.model.chance import Chance
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event, PlainMove
from gm_tool.core.model.game import Phase
from gm_tool.core.model.guide import Entry
from gm_tool.core.model.hand import Hand, PersonId
from gm_tool.core.model.move import Move, Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table import flow
from gm_tool.core.table.pile_events import Discarded
from gm_tool.core.table.piles import deal_round
from gm_tool.games.rankings.judge import Dice, Layout
from gm_tool.games.rankings.keys import Number, OwnDeck
from gm_tool.games.steps.kinds.turn import choices_in
from gm_tool.games.steps.playout import Playout, Stock, take
from gm_tool.games.steps.progress import Progress, Roll, with_moved, with_progress
from gm_tool.games.steps.rules import MOST_FACES, CardRules
from gm_tool.games.steps.step import Plan, Step, Stepped, StepPhase, first_step, game_of, has_step

CHANCE_OF_DOUBLES = 1 / 6
NAMING_DICE = Option(ROLL, "dice", is_for_gm=True)


class Throw(Struct, frozen=True, omit_defaults=True):
    die: Annotated[
        Annotated[int, Meta(ge=2, le=MOST_FACES)] | Annotated[tuple[Number, ...], Meta(max_length=MOST_FACES)],
        Meta(description=mark("The die that gives the target: its number of sides, or a list of its faces")),
    ] = ()
    suit: Annotated[bool, Meta(description=mark("Whether a die names one of the deck's suits"))] = False

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(range(1, self.die + 1)) if isinstance(self.die, int) else self.die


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

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return PlainMove(None, ROLL, tuple(RollDice(self.roll).arguments()))


class PipsRolled(Event, frozen=True, tag="custom.pips-rolled"):
    pips: tuple[int, int]

    def apply(self, state: State) -> State:
        return with_moved(with_progress(state, pips=self.pips), state.current_hand.dealer)

    def tell(self, position: Position) -> str:
        said = _("The dice: {roll}.", roll=" ".join(map(str, self.pips)))
        if self.pips[0] == self.pips[1]:
            return f"{said} {_('Doubles: every hidden card is replaced.')}"
        return f"{said} {_('The cards stay.')}"

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return PlainMove(None, ROLL, self.pips)


def _rollers(hand: Hand) -> list[PersonId]:
    """The turn stays the dealer's. If they have folded the next player may roll, so that phones and NPCs play on."""
    return [hand.dealer] if hand.dealer in hand.live else [hand.dealer, hand.live[0]]


class Rolling(StepPhase[Step]):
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


class RollingForDoubles(StepPhase[Step]):
    title = mark("the roll")
    in_any_order = True

    def waiting(self, state: State) -> Sequence[PersonId]:
        return [] if state.current_hand.moved else _rollers(state.current_hand)

    def question(self, position: Position, who: PersonId) -> str:
        return self.or_go_on(position, _("{name} to roll the dice.", name=position.name(who)))

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        return Option(ROLL), NAMING_DICE


class RollDice(Move, frozen=True):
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
    return kinds[:1] == ["doubles"] or not has_step(game.plan, "roll")


def _throw_of(game: Stepped) -> Throw:
    step = first_step(game.plan, RollStep)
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


def read_roll_move(draft: Draft, words: Words) -> RollDice:
    game = game_of(draft)
    if not words:
        return RollDice()
    is_two_numbers = len(words.left) > 1 and words.left[-1].number is not None
    if has_step(game.plan, "roll") and not (is_two_numbers and has_step(game.plan, "doubles")):
        return RollDice(read_roll(words, game))
    first = words.number(_("the die's number"))
    words.accept(",")
    pips = first, words.number(_("the second die's number"))
    if not set(pips) <= set(PIPS):
        raise Illegal(_("An ordinary die shows 1 to 6. Name both, as in `roll 3 3`."))
    return RollDice(pips=pips)


ROLL_COMMAND = Command(
    ROLL,
    read_roll_move,
    Topic.HAND,
    mark("roll [TARGET SUIT | N N]"),
    mark("The game's dice: rolled by the app, or read off real ones."),
    mark("roll +5 circle"),
    kind=Kind.MOVE,
)


RollKey = Annotated[
    Throw | None, Meta(description=mark("The dealer rolls for the target, a suit, or both"), examples=[{"die": 6}])
]


class RollStep(Step, frozen=True):
    kind = "roll"
    commands = (ROLL_COMMAND,)
    is_once = True
    throw: Throw = Throw()

    def phase(self, game: Stepped) -> Phase:
        return Rolling(game, self)

    def guide(self, game: Stepped) -> Iterator[Entry]:
        has_two = bool(self.throw.faces) and self.throw.suit
        text = _("The dealer rolls both dice.") if has_two else _("The dealer rolls the die.")
        yield Entry(_p("step", "Roll"), text, keys=self.guide_keys)

    def problems(self, rules: CardRules, plan: Plan, before: Plan) -> Iterator[str]:
        if not (self.throw.faces or self.throw.suit):
            yield _("Say what is rolled, as in `{line}`.", line="roll: {die: 6}")
        elif has_step(before, "hit", "select") and not has_step(before, self.kind):
            yield _("The players choose by the dice. Move `roll` before `hit` and `select`.")
        elif self.throw.suit and isinstance(rules.deck, OwnDeck) and not rules.deck.suits:
            yield _("This deck has no suits for a die to name. Remove `suit`.")

    def shape(self, layout: Layout, suits: tuple[str, ...]) -> Layout:
        rolls = product(self.throw.faces or (None,), suits if self.throw.suit else ("",))
        return replace(layout, dice=tuple(Dice(total, suit) for total, suit in rolls))


class DoublesStep(Step, frozen=True):
    kind = "doubles"
    commands = (ROLL_COMMAND,)
    changes_hand = needs_cards = is_exchange = True

    def phase(self, game: Stepped) -> Phase:
        return RollingForDoubles(game, self)

    def guide(self, game: Stepped) -> Iterator[Entry]:
        if "lock" in choices_in(game.plan):
            text = _("Roll two. On doubles, all cards that are not locked are replaced.")
        else:
            text = _("Roll two. On doubles, everyone's cards are replaced.")
        yield Entry(_p("step", "Dice"), text, keys=self.guide_keys)

    def play_out(self, holding: Holding, stock: Stock, playout: Playout) -> Holding:
        if playout.random.random() < CHANCE_OF_DOUBLES:
            return holding._replace(loose=take(stock, len(holding.loose)))
        return holding

    def has_swapped_cards(self, state: State, who: PersonId) -> bool:
        return len(set(state.part(Progress).pips)) == 1

    def may_change_untold(self, state: State, who: PersonId) -> bool:
        return not state.current_hand.piles.counted
