"""Moves that put something into the pot, and leave the turn where it is."""

from collections.abc import Iterable

from gm_tool.core.draft import Draft
from gm_tool.core.hand import PersonId, Thing
from gm_tool.core.language import _
from gm_tool.core.move import Move
from gm_tool.core.people.belongings import check_has_chips
from gm_tool.core.refusal import Illegal
from gm_tool.core.table import flow
from gm_tool.core.table.moves import leeway
from gm_tool.core.table.rulings import check_no_ruling
from gm_tool.core.table.stake_events import AnteReplaced, Posted, Put
from gm_tool.core.table.things import as_staked, as_typed
from gm_tool.core.vocabulary import keyword


def _check_not_banker(draft: Draft, who: PersonId) -> None:
    if draft.hand.has_banker and who == draft.hand.dealer:
        raise Illegal(_("The banker stakes nothing, and only matches the stakes that win."))


class AnteThing(Move, frozen=True):
    word = keyword("ante")
    thing: Thing

    def play(self, draft: Draft) -> None:
        who = flow.player(draft)
        flow.check_not_folded(draft, who)
        check_no_ruling(draft)
        _check_not_banker(draft, who)
        if draft.hand.betting_began:
            raise Illegal(_("The betting has begun, so the antes stand. Add the thing with `put`."))
        antes = (stake.thing for stake in draft.hand.stakes if stake.owner == who and stake.kind == "ante")
        earlier = next(antes, None)
        draft.emit(AnteReplaced(who, as_staked(draft, who, self.thing, taken_back=earlier), earlier))

    def arguments(self) -> Iterable[object]:
        return [as_typed(self.thing)]

    @property
    def needs_leave(self) -> bool:
        return True


class PutIn(Move, frozen=True):
    word = keyword("put")
    amount: int = 0
    thing: Thing | None = None

    def play(self, draft: Draft) -> None:
        who = flow.player(draft)
        check_no_ruling(draft)
        _check_not_banker(draft, who)
        if self.thing:
            draft.emit(Put(who, thing=as_staked(draft, who, self.thing)))
        elif draft.hand.has_banker:
            raise Illegal(_("Against a banker, each player only stakes, with `bet N`."))
        elif draft.hand.for_wishes:
            draft.emit(Put(who, self.amount))
        else:
            check_has_chips(draft, who, self.amount)
            is_all_in = draft.hand.can_bet(who) and self.amount == draft.state.people[who].chips
            draft.emit(Put(who, self.amount, all_in=is_all_in))
        flow.advance(draft)

    def arguments(self) -> Iterable[object]:
        return [as_typed(self.thing) if self.thing else self.amount]

    @property
    def needs_leave(self) -> bool:
        return True


class Post(Move, frozen=True):
    word = keyword("post")

    def play(self, draft: Draft) -> None:
        who, rules, bets = flow.player(draft), draft.table_rules, draft.hand.round
        flow.check_not_folded(draft, who)
        if rules.betting != "casino" or not rules.blinds:
            raise Illegal(_("A newcomer's blind needs blinds and `set betting casino`. Otherwise use `put`."))
        if bets.last_blind is None or who in bets.acted:
            raise Illegal(_("A blind is posted in the first round, before that player speaks."))
        if bets.bet_of(who) or not draft.hand.can_bet(who):
            raise Illegal(_("{name} has a blind in already, or no chips for one.", name=draft.name(who)))
        most, blind = leeway(draft, who).most, min(max(rules.blinds), bets.high)
        amount = blind if most is None else min(blind, most)
        draft.emit(Posted(who, amount, all_in=amount == most))
        flow.advance(draft)

    @property
    def needs_leave(self) -> bool:
        return True
