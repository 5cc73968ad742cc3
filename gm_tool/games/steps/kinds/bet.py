"""A betting round, or the stakes against a banker."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm_tool.core.language.catalog import _, _p, mark
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.game import Phase
from gm_tool.core.model.guide import Entry
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table.banker import Staking
from gm_tool.core.table.phases import FIRST_BETTING, SECOND_BETTING, Betting, betting_is_over
from gm_tool.core.table.stacks import at_level
from gm_tool.core.table.stake_events import RoundOpened
from gm_tool.games.rankings.ranking import Ranking
from gm_tool.games.steps.kinds.deal import NAMING_BOARD
from gm_tool.games.steps.rules import Amount, CardRules
from gm_tool.games.steps.step import Plan, Step, Stepped, board_size, has_step

First = Literal["left", "lowest-card", "highest-card", "best-hand"]


class BetTerms(Struct, frozen=True, omit_defaults=True):
    size: Annotated[Amount, Meta(description=mark("Each bet and raise under `limit: fixed`; else the smallest"))] = 0
    bring_in: Annotated[Amount, Meta(description=mark("What the first to speak must bet"))] = 0
    first: Annotated[
        First, Meta(description=mark("Who speaks first: the dealer's left, the lowest card or the best hand showing"))
    ] = "left"
    open_pair: Annotated[
        Amount, Meta(description=mark("Under `limit: fixed`, a larger size that may be bet while a pair is showing"))
    ] = 0


_ROUNDS = (
    FIRST_BETTING.title,
    SECOND_BETTING.title,
    mark("third betting round"),
    mark("fourth betting round"),
    mark("fifth betting round"),
)


class BettingRound(Betting):
    def __init__(self, game: Stepped, step: "BetStep") -> None:
        title = _ROUNDS[step.number - 1] if step.number <= len(_ROUNDS) else mark("a betting round")
        super().__init__(step.id, title)
        self.game, self.step = game, step

    def begin(self, draft: Draft) -> None:
        bet = self.step.bet
        is_by_cards = bet.first != "left"
        if (bet.size or bet.bring_in or is_by_cards) and not betting_is_over(draft.hand):
            first = self._first(draft.state) if is_by_cards and draft.state.virtual else None
            size, bring_in = (at_level(draft.state, amount) for amount in (bet.size, bet.bring_in))
            has_two_sizes = self.game.bet_limit == "fixed" and self._may_show_a_pair(draft.state)
            open_pair = at_level(draft.state, bet.open_pair) if has_two_sizes else 0
            draft.emit(RoundOpened(size, bring_in, first, is_by_cards and not draft.state.virtual, open_pair))

    def _may_show_a_pair(self, state: State) -> bool:
        """With real cards, the word of whoever bets is taken."""
        rank_of, showing = self.game.ranking.deck.rank_of, state.current_hand.piles.up.values()
        return not state.virtual or any(len(set(map(rank_of, cards))) < len(cards) for cards in showing)

    def _first(self, state: State) -> PersonId | None:
        """Between equals, the one nearest to the dealer's left."""
        hand, ranking = state.current_hand, self.game.ranking
        up = {who: cards for who in hand.live if (cards := hand.piles.up.get(who))}
        if self.step.bet.first == "best-hand":
            return max(up, key=lambda who: ranking.face_up_strength(up[who]), default=None)
        return min(up, key=lambda who: min(map(ranking.bring_in_order, up[who])), default=None)

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        options = super().legal(position, who)
        plan = self.game.plan
        is_behind = len(position.hand.piles.board) < board_size(plan[: plan.index(self.step)])
        return (*options, NAMING_BOARD) if is_behind else options

    def question(self, position: Position, who: PersonId) -> str:
        if not position.hand.round.is_order_open:
            return super().question(position, who)
        if self.step.bet.first == "best-hand":
            asked = _("The best hand showing speaks first.")
        elif self.game.ranking.lowest_wins:
            asked = _("The highest card showing speaks first.")
        else:
            asked = _("The lowest card showing speaks first.")
        return f"{asked} {_('Put their name before the move, unless it is {name}.', name=position.name(who))}"


BetKey = Annotated[BetTerms | None, Meta(description=mark("A betting round"), examples=[{"size": 10}])]


class BetStep(Step, frozen=True):
    kind = "bet"
    bet: BetTerms = BetTerms()

    def phase(self, game: Stepped) -> Phase:
        return Staking(self.id, mark("the stakes")) if game.rules.banker else BettingRound(game, self)

    def guide(self, game: Stepped) -> Iterator[Entry]:
        if game.rules.banker:
            text = _("The dealer is the banker. Each of the others stakes, no more in all than the banker can pay.")
            yield Entry(_p("step", "Stakes"), text, keys=(*self.guide_keys, "banker"))
        else:
            yield Entry(_p("step", "Betting"), self._rule_text(game), keys=self.guide_keys)

    def _rule_text(self, game: Stepped) -> str:
        rules, bet = game.rules, self.bet
        if bet.first in ("lowest-card", "highest-card"):
            said = [
                _("From the highest card showing.") if game.ranking.lowest_wins else _("From the lowest card showing.")
            ]
            signs = [suit.sign for suit in game.ranking.deck.suits]
            if signs:
                order = " ".join(signs if game.ranking.lowest_wins else reversed(signs))
                said.append(_("If equal, by suit: {suits}.", suits=order))
        elif bet.first == "best-hand":
            said = [_("From the best hand showing.")]
        elif rules.blinds and self.number == 1:
            said = [_("From the left of the last blind.")]
        else:
            said = [_("From the dealer's left.")]
        if bet.bring_in:
            said.append(_("The first must bet {amount}.", amount=bet.bring_in))
        if bet.size:
            said.append(
                _("Bets of {amount}.", amount=bet.size)
                if rules.limit == "fixed"
                else _("At least {amount}.", amount=bet.size)
            )
        if bet.open_pair and rules.limit == "fixed":
            said.append(_("With a pair showing, also {amount}.", amount=bet.open_pair))
        return " ".join(said)

    def problems(self, rules: CardRules, plan: Plan, before: Plan) -> Iterator[str]:
        bet = self.bet
        if rules.banker:
            if self.number > 1 or bet != BetTerms():
                yield _("Against a banker each player stakes once. Keep one plain `bet`.")
        elif rules.limit == "fixed" and not (bet.size or rules.blinds):
            yield _("A fixed limit needs each round's size, as in `{line}`.", line="bet: {size: 10}")
        elif bet.bring_in and rules.blinds and self.number == 1:
            yield _("A round opens with blinds or with a bring-in. Remove one of them.")
        elif 0 < bet.size <= bet.bring_in:
            yield _("A bring-in is less than a whole bet. Make it less than {size}.", size=bet.size)
        elif bet.first != "left" and not has_step(before, "deal_up"):
            yield _("No card is showing yet. Put a `deal_up` before this round, or remove `first`.")
        elif bet.open_pair and not 0 < bet.size < bet.open_pair:
            yield _("`open_pair` is a second size under `limit: fixed`. Make it larger than `size`, or remove it.")
        elif bet.open_pair and not has_step(before, "deal_up"):
            yield _("No pair can be showing yet. Put a `deal_up` before this round, or remove `open_pair`.")

    def problem_with(self, ranking: Ranking) -> str:
        if self.bet.first == "highest-card" and not ranking.lowest_wins:
            return _("The highest card speaks first only where the lowest hand wins. Write `best-hand`.")
        return ""
