"""The betting moves."""

from collections.abc import Callable, Iterable, Iterator

from gm_tool.core.draft import Draft
from gm_tool.core.hand import PersonId, Thing
from gm_tool.core.language import _
from gm_tool.core.limits import check_amount
from gm_tool.core.move import Move
from gm_tool.core.people.belongings import check_has_chips
from gm_tool.core.people.names import same_text
from gm_tool.core.refusal import Illegal, Incomplete
from gm_tool.core.table import flow
from gm_tool.core.table.hand_events import Folded
from gm_tool.core.table.moves import ALL_IN, BET, CALL, CHECK, FOLD, RAISE, Leeway, leeway
from gm_tool.core.table.phases import Betting
from gm_tool.core.table.rulings import check_no_ruling
from gm_tool.core.table.stake_events import Acted, Action, AnteReplaced, Put
from gm_tool.core.text import quoted
from gm_tool.core.vocabulary import ALL, WISH, keyword, local

BY = keyword("by")
WORTH = keyword("worth")


def _reach_betting(draft: Draft) -> None:
    flow.check_phase(draft, lambda phase: isinstance(phase, Betting))


def _bettor(draft: Draft) -> PersonId:
    _reach_betting(draft)
    return flow.mover(draft)


def _as_owned(draft: Draft, who: PersonId, thing: Thing) -> Thing:
    """The item as the inventory spells it, if it is there."""
    owned = None if thing.wish else same_text(thing.text, draft.state.people[who].items)
    return Thing(owned) if owned else thing


def _as_typed(thing: Thing) -> str:
    return f"{local(WISH)} {quoted(thing.text)}" if thing.wish else quoted(thing.text)


def _one_or_all(draft: Draft, everyone: bool, act: Callable[[Draft, PersonId], None]) -> None:
    _reach_betting(draft)
    for who in flow.current_phase(draft).waiting(draft.state) if everyone else [flow.mover(draft)]:
        act(draft, who)
    flow.advance(draft)


def _check(draft: Draft, who: PersonId) -> None:
    if owed := draft.hand.round.owed_by(who):
        moves = (CALL, RAISE, FOLD) if leeway(draft, who).can_raise else (CALL, FOLD)
        raise Illegal(
            _("{name} cannot check, with {amount} to call.", name=draft.name(who), amount=draft.amount(owed)),
            _("Possible: {moves}.", moves=", ".join(f"`{local(move)}`" for move in moves)),
        )
    draft.emit(Acted(who, "check"))


def _call(draft: Draft, who: PersonId) -> None:
    may = leeway(draft, who)
    draft.emit(Acted(who, "call" if may.owed else "check", may.call, all_in=may.bet + may.call == may.most))


def _raise_to(draft: Draft, who: PersonId, may: Leeway, target: int, thing: Thing | None = None) -> None:
    name, least = draft.name(who), may.full_raise if thing else may.least
    if not may.may_raise:
        raise Illegal(
            _("{name} has acted, and a short all-in does not reopen the betting. Possible: `call`, `fold`.", name=name)
        )
    if not thing and may.most is not None and (target > may.most or not may.can_raise):
        cure = _("Write `allin` for that.") if may.can_raise else _("Write `call` to go all-in.")
        raise Illegal(_("{name} can bet at most {amount}.", name=name, amount=may.most), cure)
    if target < least:
        if not may.high:
            raise Illegal(_("The smallest bet is {least}. To bet nothing, `check`.", least=least))
        raise Illegal(
            _("The bet stands at {high}, and the smallest raise is to {least}.", high=may.high, least=least),
            _("To match it, `call`."),
        )
    action: Action = "raise" if may.high else "bet"
    is_all_in = not thing and target == may.most
    draft.emit(Acted(who, action, target - may.bet, thing, is_all_in, is_full_raise=target >= may.full_raise))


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
        who = _bettor(draft)
        may = leeway(draft, who)
        if self.amount not in (None, may.call, may.owed, may.high):
            raise Illegal(_("The call is {amount}. Write a plain `call`, or `raise`.", amount=draft.amount(may.call)))
        if not self.thing:
            _call(draft, who)
        elif may.owed:
            draft.emit(Acted(who, "call", may.owed, _as_owned(draft, who, self.thing)))
        else:
            raise Illegal(_("There is nothing to call. Stake the thing with `bet … worth N`, or with `put`."))
        flow.advance(draft)

    def arguments(self) -> Iterator[object]:
        if self.everyone:
            yield local(ALL)
        if self.thing:
            yield _as_typed(self.thing)

    @property
    def is_for_gm(self) -> bool:
        return self.everyone

    @property
    def needs_leave(self) -> bool:
        return self.thing is not None


class Bet(Move, frozen=True):
    """A bet or a raise. Only in play for wishes may a thing come with no `amount`."""

    word = BET
    amount: int | None
    thing: Thing | None = None
    is_relative: bool = False

    def play(self, draft: Draft) -> None:
        who = _bettor(draft)
        may = leeway(draft, who)
        if self.amount is not None:
            target = check_amount(may.high + self.amount if self.is_relative else self.amount)
        elif draft.hand.for_wishes:
            target = may.high + 1
        else:
            raise Incomplete(_("Say what the thing is worth, as in `worth {amount}`.", amount=may.full_raise))
        _raise_to(draft, who, may, target, self.thing and _as_owned(draft, who, self.thing))
        flow.advance(draft)

    def arguments(self) -> Iterator[object]:
        if self.is_relative:
            yield local(BY)
        if self.thing:
            yield _as_typed(self.thing)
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
        may = leeway(draft, who)
        if may.most is None:
            raise Illegal(_("Wishes never run out, so nobody goes all-in. Name a number with `raise`."))
        if may.most <= may.high:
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
        draft.emit(Folded(who))
        flow.advance(draft)


class AnteThing(Move, frozen=True):
    word = keyword("ante")
    thing: Thing

    def play(self, draft: Draft) -> None:
        who = flow.player(draft)
        flow.check_not_folded(draft, who)
        check_no_ruling(draft)
        if draft.hand.betting_began:
            raise Illegal(_("The betting has begun, so the antes stand. Add the thing with `put`."))
        antes = (stake.thing for stake in draft.hand.stakes if stake.owner == who and stake.kind == "ante")
        draft.emit(AnteReplaced(who, _as_owned(draft, who, self.thing), next(antes, None)))

    def arguments(self) -> Iterable[object]:
        return [_as_typed(self.thing)]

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
        if self.thing:
            draft.emit(Put(who, thing=_as_owned(draft, who, self.thing)))
        elif draft.hand.for_wishes:
            draft.emit(Put(who, self.amount))
        else:
            check_has_chips(draft, who, self.amount)
            is_all_in = draft.hand.can_bet(who) and self.amount == draft.state.people[who].chips
            draft.emit(Put(who, self.amount, all_in=is_all_in))
        flow.advance(draft)

    def arguments(self) -> Iterable[object]:
        return [_as_typed(self.thing) if self.thing else self.amount]

    @property
    def needs_leave(self) -> bool:
        return True
