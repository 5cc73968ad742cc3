"""Cards taken one by one until a player stands, doubles or is bust."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _p, mark
from gm_tool.core.language.keywords import GAIN
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import Cards, Holding
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.game import Phase
from gm_tool.core.model.guide import Entry
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table import banker, flow
from gm_tool.core.table.piles import replenish
from gm_tool.core.table.stacks import stack_of
from gm_tool.games.rankings.heuristic import Choice, Heuristic
from gm_tool.games.rankings.kinds import adds_up
from gm_tool.games.steps.kinds.turn import GAIN_COMMAND, STAND_COMMAND, Choosing, Gain, Stand, WithCard
from gm_tool.games.steps.kinds.turn_events import DOUBLE, BankerTook, Doubled, WentBust
from gm_tool.games.steps.playout import Candidate, Playout, Situation, Stock, certain, take, without_cards
from gm_tool.games.steps.progress import Progress
from gm_tool.games.steps.rules import MOST_HELD, CardRules
from gm_tool.games.steps.step import Plan, Step, Stepped, cards_needed, has_step


class Hitting(Choosing["HitStep"]):
    title = mark("taking cards")
    lasts_until_stand = True

    def begin(self, draft: Draft) -> None:
        for who in draft.hand.live:
            self.after_card(draft, who)

    def after_card(self, draft: Draft, who: PersonId) -> None:
        if draft.state.virtual:
            draft.end_preview()
            piles = draft.hand.piles
            if self.game.ranking.is_bust(piles.held[who], piles.board, self.game.dice(draft.state)):
                draft.emit(WentBust(who))

    def waiting(self, state: State) -> Sequence[PersonId]:
        """A virtual banker who plays by rule has no choice to wait for."""
        return [who for who in super().waiting(state) if not (state.virtual and self._plays_by_rule(state, who))]

    def _plays_by_rule(self, state: State, who: PersonId) -> bool:
        return who == state.current_hand.dealer and self.game.banker_rules.stands is not None

    def end(self, draft: Draft) -> None:
        who = draft.hand.dealer
        if not (draft.state.virtual and self._plays_by_rule(draft.state, who)):
            return
        step, heuristic = (
            self.step.for_banker(self.game.rules),
            self.game.ranking.heuristic(self.game.dice(draft.state)),
        )
        while who not in draft.hand.bust and GAIN in self.choices(draft.state, who):
            draft.end_preview(_("The rest comes after Enter."))
            if not step.wants_another(heuristic, draft.hand.piles.held[who], draft.hand.piles.board):
                break
            draft.emit(BankerTook(who))
            replenish(draft, who, 1)
            self.after_card(draft, who)

    def choices(self, state: State, who: PersonId) -> list[Choice]:
        hand = state.current_hand
        piles = hand.piles
        left = len(piles.stock) + len(piles.discards) + len(piles.pile)
        is_spare = left > cards_needed(self.game.steps_ahead(hand), len(hand.live)) + len(piles.pile[-1:])
        may_gain = len(piles.held[who]) < MOST_HELD and (is_spare or not state.virtual)
        return ["gain", "stand"] if may_gain else ["stand"]

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        options = list(super().legal(position, who))
        if not self.why_not_double(position, who):
            options.insert(2, Option(DOUBLE, cost=position.hand.total_of(who)))
        return options

    def why_not_double(self, position: Position, who: PersonId) -> str:
        """It is empty if they may."""
        if not self.step.terms.double or GAIN not in self.choices(position.state, who):
            return _("{name} cannot `{move}` on this turn.", name=position.name(who), move=local(DOUBLE))
        if who == position.hand.dealer:
            return _("The banker has no stake to double.")
        if who in position.state.part(Progress).have_hit:
            return _("{name} has taken a card, and only a first choice can be `double`.", name=position.name(who))
        return banker.why_not_doubled(position, who)

    def question(self, position: Position, who: PersonId) -> str:
        name = position.name(who)
        if self._plays_by_rule(position.state, who):
            asked = _("{name} takes cards below {total}.", name=name, total=self.game.banker_rules.stands)
        elif self.why_not_double(position, who):
            asked = _("{name} to take a card or stand.", name=name)
        else:
            asked = _("{name} to take a card, stand or double.", name=name)
        return self.or_go_on(position, asked)


class Double(WithCard, frozen=True):
    word = DOUBLE
    amount: int | None = None
    """The prompt says `double 10`, so that can be typed too, as long as the figure is right."""

    def make(self, draft: Draft, phase: Choosing[Any], who: PersonId) -> None:
        if not isinstance(phase, Hitting):
            raise flow.not_now(draft, _("That move does not belong in this step: {phase}.", phase=_(phase.title)))
        if reason := phase.why_not_double(draft, who):
            raise flow.not_now(draft, reason)
        stake = draft.hand.total_of(who)
        if self.amount not in (None, stake, 2 * stake):
            raise Illegal(_("Doubling adds {amount}. Write a plain `double`.", amount=draft.amount(stake)))
        is_all_in = not draft.hand.for_wishes and stake == stack_of(draft.state, who)
        draft.emit(Doubled(who, stake, is_all_in))
        replenish(draft, who, 1)
        phase.after_card(draft, who)


def read_double(draft: Draft, words: Words) -> Double:
    amount = words.number(_("an amount")) if words else None
    words.finish()
    return Double(amount=amount)


DOUBLE_COMMAND = Command(
    DOUBLE,
    read_double,
    Topic.HAND,
    mark("[NAME:] double"),
    mark("As a first choice against a banker, double the stake for exactly one more card."),
    mark("double"),
    kind=Kind.MOVE,
)


class HitTerms(Struct, frozen=True, omit_defaults=True):
    double: Annotated[
        bool, Meta(description=mark("Whether a player's first choice may be to double the stake for one more card"))
    ] = False


HitKey = Annotated[
    HitTerms | None, Meta(description=mark("Each player takes cards one by one"), examples=[{"double": True}])
]


class HitStep(Step, frozen=True):
    kind = "hit"
    commands = (STAND_COMMAND, GAIN_COMMAND, DOUBLE_COMMAND)
    changes_hand = True
    terms: HitTerms = HitTerms()
    stands: int | None = None
    """The total at which this player must stop, and not before. Only the banker's copy of the step has one."""

    def phase(self, game: Stepped) -> Phase:
        return Hitting(game, self)

    @property
    def commands_in_use(self) -> tuple[Command, ...]:
        return self.commands if self.terms.double else (STAND_COMMAND, GAIN_COMMAND)

    def guide(self, game: Stepped) -> Iterator[Entry]:
        text, stands = _("In turn, take cards one by one until you stand or are bust."), game.banker_rules.stands
        if game.has_banker and stands is None:
            text += " " + _("The banker goes last.")
        yield Entry(_p("step", "More cards"), text, keys=self.guide_keys)
        if self.terms.double:
            text = _("As your first choice, you may double your stake and take exactly one more card.")
            yield Entry(_p("step", "Doubling"), text, keys=self.guide_keys)
        if stands is not None:
            text = _("Goes last, takes cards below {total}, and stands on {total} or more.", total=stands)
            yield Entry(_("The banker"), text, keys=("banker",))

    def problems(self, rules: CardRules, plan: Plan, before: Plan) -> Iterator[str]:
        if not adds_up(rules.ranking):
            yield _("`hit` needs a ranking by total. Give `ranking` a `target`, or use `draw`.")
        if not self.terms.double:
            return
        if not rules.banker:
            yield _("Only a stake against a banker can be doubled. Add `banker: true`, or remove `double`.")
        elif not has_step(before, "bet"):
            yield _("There is no stake to double yet. Put `bet` before this step.")
        elif any(step.changes_hand for step in plan[len(before) + 1 :]):
            yield _("A player who doubles gets exactly one more card. Move the later steps with cards before this one.")

    @property
    def cards_on_offer(self) -> int:
        return MOST_HELD

    @property
    def cards_reserved(self) -> int:
        """A player takes only cards that are spare."""
        return 0

    def held_after(self, fewest: int, most: int) -> tuple[int, int]:
        return fewest, max(most, MOST_HELD)

    def for_banker(self, rules: CardRules) -> Self:
        return replace(self, stands=rules.banker_rules.stands)

    def wants_another(self, heuristic: Heuristic, cards: Cards, board: Cards) -> bool:
        if self.stands is None:
            return heuristic.wants_another(cards, board)
        return heuristic.ranking.is_below(self.stands, cards, board, heuristic.dice)

    def play_out(self, holding: Holding, stock: Stock, playout: Playout) -> Holding:
        while len(holding.cards) < MOST_HELD and self.wants_another(playout.heuristic, holding.cards, playout.seen):
            if not (card := take(stock, 1)):
                break
            holding = Holding(holding.loose + card, holding.fixed)
        return holding

    def candidates(self, situation: Situation) -> Iterator[Candidate]:
        own, heuristic = situation.own, situation.heuristic
        offered = {option.move for option in situation.options}

        def with_one_more(_playout: Playout, stock: Stock) -> Holding:
            return without_cards(own, (), take(stock, 1))

        stand = certain(Stand(), own)
        if GAIN not in offered or heuristic.ranking.is_bust(own.cards, situation.board, heuristic.dice):
            yield stand
            return
        gain = Candidate(Gain(), lambda playout, stock: self.play_out(with_one_more(playout, stock), stock, playout))
        usual, other = (gain, stand) if self.wants_another(heuristic, own.cards, situation.board) else (stand, gain)
        yield usual
        if self.stands is None:
            yield other
        if DOUBLE in offered:
            yield Candidate(Double(), with_one_more, stakes=2)

    def may_change_untold(self, state: State, who: PersonId) -> bool:
        return True
