"""The betting moves, with chips, wishes or a thing."""

from collections.abc import Callable, Iterable, Iterator

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ALL, BY, POT, WORTH
from gm_tool.core.language.limits import check_amount
from gm_tool.core.language.refusal import Illegal, Incomplete
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.model.move import Move
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.people.names import same_text
from gm_tool.core.table import banker, flow
from gm_tool.core.table.bet_range import ALL_IN, BET, CALL, CHECK, FOLD, RAISE, BetRange, bet_range
from gm_tool.core.table.hand_events import Folded
from gm_tool.core.table.phases import Betting
from gm_tool.core.table.stake_events import Acted, Action

HALF = keyword("half")
# Translators: the smallest bet or raise, as in `raise min`.
MIN = keyword("min")
SIZES = (POT, HALF, MIN)
"""The words that may stand for a bet's amount. `half` is half the pot."""


def as_staked(position: Position, who: PersonId, thing: Thing, taken_back: Thing | None = None) -> Thing:
    """An item is spelled as the inventory has it. It need not be there, but it cannot be staked twice."""
    if position.state.table.match:
        raise Illegal(_("The hands of a match are played for the score alone, so no thing can be staked."))
    if thing.wish:
        return thing
    if owned := same_text(thing.text, position.state.people[who].items):
        return Thing(owned)
    for owner, lying in _not_to_stake(position.state, who):
        if not lying.wish and (owner, lying) != (who, taken_back) and same_text(thing.text, [lying.text]):
            raise Illegal(
                _("{name} has staked {thing} already.", name=position.name(owner), thing=lying.label),
                _("If there is a second one, `give` it to its owner first."),
            )
    return thing


def _not_to_stake(state: State, who: PersonId) -> Iterator[tuple[PersonId, Thing]]:
    """Their own things on any table, and others' listed ones here: two people may each have an unlisted ring."""
    for table in state.tables.values():
        yield from ((owner, thing) for owner, thing in (table.hand.things if table.hand else ()) if owner == who)
    yield from ((who, each.thing) for each in state.unawarded if each.owner == who)
    if hand := state.hand:
        yield from ((owner, thing) for owner, thing in hand.things if thing.text in hand.listed_items)


def _bettor(draft: Draft) -> PersonId:
    flow.reach(draft, Betting)
    return flow.mover(draft)


def _check_no_banker(draft: Draft) -> None:
    if draft.hand.has_banker:
        raise flow.not_now(draft, _("Against a banker, each player only stakes, with `bet N`."))


def _one_or_all(draft: Draft, everyone: bool, act: Callable[[Draft, PersonId], None]) -> None:
    _check_no_banker(draft)
    flow.reach(draft, Betting)
    for who in flow.everyone(draft) if everyone else [flow.mover(draft)]:
        act(draft, who)
    flow.advance(draft)


def _check(draft: Draft, who: PersonId) -> None:
    may = bet_range(draft, who)
    if may.bring_in:
        amount = draft.amount(may.bring_in)
        raise Illegal(_("{name} must bring in {amount}. Write `call`, or `bet`.", name=draft.name(who), amount=amount))
    if owed := may.owed:
        moves = (CALL, RAISE, FOLD) if may.can_raise else (CALL, FOLD)
        raise Illegal(
            _("{name} cannot check, with {amount} to call.", name=draft.name(who), amount=draft.amount(owed)),
            _("Possible: {moves}.", moves=", ".join(f"`{local(move)}`" for move in moves)),
        )
    draft.emit(Acted(who, "check"))


def _call(draft: Draft, who: PersonId) -> None:
    may = bet_range(draft, who)
    draft.emit(Acted(who, _calling(may), may.call, all_in=may.bet + may.call == may.most))


def _calling(may: BetRange) -> Action:
    if may.bring_in:
        return "bring-in"
    return "call" if may.owed else "check"


def _check_limit(draft: Draft, may: BetRange, target: int) -> None:
    if may.cap is None or (may.least <= target <= may.cap):
        return
    if draft.table_game.bet_limit == "fixed" and may.other_sizes:
        sizes = ", ".join(map(str, sorted((may.least, *may.other_sizes))))
        raise Illegal(_("The limit is fixed: a bet or raise now is to one of these: {amounts}.", amounts=sizes))
    if draft.table_game.bet_limit == "fixed":
        raise Illegal(_("The limit is fixed: the only bet or raise now is to {amount}.", amount=may.least))
    if target > may.cap:
        raise Illegal(_("The limit is the pot: the most is {amount}. Write `raise pot` for that.", amount=may.cap))


def _check_size(draft: Draft, who: PersonId, may: BetRange, target: int, thing: Thing | None) -> None:
    least = may.full_raise if thing else may.least
    if thing or (may.can_raise and may.top == may.cap):
        _check_limit(draft, may, target)
    if not thing and may.most is not None and (target > may.most or not may.can_raise):
        cure = _("Write `allin` for that.") if may.can_raise else _("Write `call` to go all-in.")
        raise Illegal(_("{name} can bet at most {amount}.", name=draft.name(who), amount=may.most), cure)
    if target >= least:
        return
    if may.bring_in:
        raise Illegal(
            _("The bring-in is {amount}, and a whole bet at least {least}.", amount=may.bring_in, least=least)
        )
    if not may.high:
        raise Illegal(_("The smallest bet is {least}. To bet nothing, `check`.", least=least))
    raise Illegal(
        _("The bet stands at {high}, and the smallest raise is to {least}.", high=may.high, least=least),
        _("To match it, `call`."),
    )


def _raise_to(draft: Draft, who: PersonId, may: BetRange, target: int, thing: Thing | None = None) -> None:
    if not may.may_raise:
        name = draft.name(who)
        raise Illegal(
            _("{name} has acted, and a short all-in does not reopen the betting. Possible: `call`, `fold`.", name=name)
        )
    if target not in may.other_sizes:
        _check_size(draft, who, may, target, thing)
    action: Action = "raise" if may.high else "bet"
    is_all_in = not thing and target == may.most
    draft.emit(Acted(who, action, target - may.bet, thing, is_all_in, is_full_raise=target >= may.reopening))


class Check(Move, frozen=True):
    word = CHECK
    everyone: bool = False

    def play(self, draft: Draft) -> None:
        _one_or_all(draft, self.everyone, _check)

    def arguments(self) -> Iterable[object]:
        return [local(ALL)] if self.everyone else []

    @property
    def is_for_gm(self) -> bool:
        return self.everyone


class Call(Move, frozen=True):
    word = CALL
    everyone: bool = False
    amount: int | None = None
    """The prompt says `call 20`, so that can be typed too, as long as the figure is right."""
    thing: Thing | None = None

    def play(self, draft: Draft) -> None:
        if self.everyone:
            _one_or_all(draft, True, _call)
            return
        _check_no_banker(draft)
        who = _bettor(draft)
        may = bet_range(draft, who)
        if self.amount not in (None, may.call, may.owed, may.high):
            raise Illegal(_("The call is {amount}. Write a plain `call`, or `raise`.", amount=draft.amount(may.call)))
        if not self.thing:
            if not may.owed:
                draft.answer(_("There is nothing to call."))
            _call(draft, who)
        elif may.owed:
            draft.emit(Acted(who, _calling(may), may.owed, as_staked(draft, who, self.thing)))
        else:
            raise Illegal(_("There is nothing to call. Stake the thing with `bet … worth N`, or with `put`."))
        flow.advance(draft)

    def arguments(self) -> Iterator[object]:
        if self.everyone:
            yield local(ALL)
        if self.thing:
            yield self.thing.typed

    @property
    def is_for_gm(self) -> bool:
        return self.everyone

    @property
    def needs_leave(self) -> bool:
        return self.thing is not None


class Bet(Move, frozen=True):
    """A bet or a raise. With no `amount` or `size`, it is a thing's standing worth, or else the smallest."""

    word = BET
    amount: int | None
    thing: Thing | None = None
    is_relative: bool = False
    size: str | None = None

    def play(self, draft: Draft) -> None:
        who = _bettor(draft)
        may, thing = bet_range(draft, who), self.thing and as_staked(draft, who, self.thing)
        target = check_amount(self._target(draft, who, may, thing))
        if draft.hand.has_banker:
            banker.stake(draft, who, target, thing)
        elif thing and may.owed and target == may.bet + may.owed and (may.bring_in or self.amount is None):
            draft.emit(Acted(who, _calling(may), may.owed, thing))
        elif may.bring_in and target == may.call:
            _call(draft, who)
        else:
            _raise_to(draft, who, may, target, thing)
        flow.advance(draft)

    def _target(self, draft: Draft, who: PersonId, may: BetRange, thing: Thing | None) -> int:
        if self.amount is not None:
            return may.high + self.amount if self.is_relative else self.amount
        if self.size in (POT, HALF):
            _check_no_banker(draft)
            return may.within_means(may.pot_sized if self.size == POT else may.high + may.pot // 2)
        if not thing:
            return may.least
        if draft.table_game.bet_limit == "fixed":
            return may.full_raise
        if not thing.wish and (worth := draft.state.people[who].worth.get(thing.text)):
            return may.bet + worth
        if draft.hand.for_wishes:
            return may.full_raise
        raise Incomplete(_("Say what the thing is worth, as in `worth {amount}`.", amount=may.full_raise))

    def arguments(self) -> Iterator[object]:
        if self.size:
            yield local(self.size)
        if self.is_relative:
            yield local(BY)
        if self.thing:
            yield self.thing.typed
        if self.amount is not None:
            yield f"{local(WORTH)} {self.amount}" if self.thing else self.amount

    @property
    def needs_leave(self) -> bool:
        return self.thing is not None


class Raise(Bet, frozen=True):
    word = RAISE


class AllIn(Move, frozen=True):
    word = ALL_IN

    def play(self, draft: Draft) -> None:
        who = _bettor(draft)
        may = bet_range(draft, who)
        if may.most is None:
            raise Illegal(_("Wishes never run out, so nobody goes all-in. Name a number with `raise`."))
        if draft.hand.has_banker:
            banker.stake(draft, who, may.most)
        elif may.most <= max(may.high, may.bring_in):
            _call(draft, who)
        else:
            _raise_to(draft, who, may, may.most)
        flow.advance(draft)


class Fold(Move, frozen=True):
    word = FOLD

    def play(self, draft: Draft) -> None:
        if draft.mover is None:
            flow.pass_over(draft, lambda phase: isinstance(phase, Betting))
        who = flow.player(draft)
        flow.check_not_folded(draft, who)
        if not draft.hand.round.bring_in_due:
            flow.set_order(draft, who)
        elif who == draft.hand.turn and not draft.hand.round.is_order_open:
            _call(draft, who)  # Folding is no way round a bring-in.
        draft.emit(Folded(who))
        flow.advance(draft)
