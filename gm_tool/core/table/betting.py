"""The betting commands."""

from collections.abc import Callable

from gm_tool.core.command import Command, Topic
from gm_tool.core.draft import Draft
from gm_tool.core.hand import PersonId, Thing
from gm_tool.core.language import _, mark
from gm_tool.core.limits import check_amount
from gm_tool.core.people.belongings import check_has_chips
from gm_tool.core.people.names import at_thing, read_thing, same_text
from gm_tool.core.refusal import Illegal, Incomplete, Malformed
from gm_tool.core.table import flow
from gm_tool.core.table.hand_events import Folded
from gm_tool.core.table.moves import ALL_IN, BET, CALL, CHECK, FOLD, RAISE, Options, options
from gm_tool.core.table.phases import Betting
from gm_tool.core.table.rulings import check_no_ruling
from gm_tool.core.table.stake_events import Acted, AnteReplaced, Move, Put
from gm_tool.core.vocabulary import ALL, WISH, keyword, local
from gm_tool.core.words import Words

TO = keyword("to")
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


def _one_or_all(draft: Draft, words: Words, move: Callable[[Draft, PersonId], None]) -> None:
    is_all = words.accept(ALL)
    words.finish()
    if is_all and draft.speaker:
        raise Malformed(_("`all` means everyone, so it takes no name."))
    if is_all:
        _reach_betting(draft)
    for who in flow.current_phase(draft).waiting(draft.state) if is_all else [_bettor(draft)]:
        move(draft, who)
    flow.advance(draft)


def _check(draft: Draft, who: PersonId) -> None:
    if owed := draft.hand.round.owed_by(who):
        moves = (CALL, RAISE, FOLD) if options(draft, who).can_raise else (CALL, FOLD)
        raise Illegal(
            _("{name} cannot check, with {amount} to call.", name=draft.name(who), amount=draft.amount(owed)),
            _("Possible: {moves}.", moves=", ".join(f"`{local(move)}`" for move in moves)),
        )
    draft.emit(Acted(who, "check"))


def _call(draft: Draft, who: PersonId) -> None:
    may = options(draft, who)
    draft.emit(Acted(who, "call" if may.owed else "check", may.call, all_in=may.bet + may.call == may.most))


def check(draft: Draft, words: Words) -> None:
    _one_or_all(draft, words, _check)


def call(draft: Draft, words: Words) -> None:
    if words.at_number():
        _call_amount(draft, words)
    elif at_thing(words):
        _call_with_thing(draft, words)
    else:
        _one_or_all(draft, words, _call)


def _call_amount(draft: Draft, words: Words) -> None:
    """The prompt says `call 20`, so that can be typed too, as long as the figure is right."""
    amount = words.number(_("an amount"))
    words.finish()
    who = _bettor(draft)
    may = options(draft, who)
    if amount not in (may.call, may.owed, may.high):
        raise Illegal(_("The call is {amount}. Write a plain `call`, or `raise`.", amount=draft.amount(may.call)))
    _call(draft, who)
    flow.advance(draft)


def _call_with_thing(draft: Draft, words: Words) -> None:
    thing = read_thing(words)
    words.finish()
    who = _bettor(draft)
    owed = draft.hand.round.owed_by(who)
    if not owed:
        raise Illegal(_("There is nothing to call. Stake the thing with `bet … worth N`, or with `put`."))
    draft.emit(Acted(who, "call", owed, _as_owned(draft, who, thing)))
    flow.advance(draft)


def bet(draft: Draft, words: Words) -> None:
    is_relative = words.accept(TO, BY) == BY
    thing = read_thing(words) if at_thing(words) else None
    amount = words.number(_("an amount")) if not thing or words.accept(WORTH) else None
    words.finish()
    who = _bettor(draft)
    may = options(draft, who)
    if amount is None and not draft.hand.for_wishes:
        raise Incomplete(_("Say what the thing is worth, as in `worth {amount}`.", amount=may.full_raise))
    target = may.high + 1 if amount is None else check_amount(amount + may.high * is_relative)
    _raise_to(draft, who, may, target, thing and _as_owned(draft, who, thing))
    flow.advance(draft)


def _raise_to(draft: Draft, who: PersonId, may: Options, target: int, thing: Thing | None = None) -> None:
    name, least = draft.name(who), may.full_raise if thing else may.least
    if not may.may_raise:
        raise Illegal(
            _(
                "{name} has acted, and a short all-in does not reopen the betting. Possible: `call`, `fold`.",
                name=name,
            )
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
    move: Move = "raise" if may.high else "bet"
    is_all_in = not thing and target == may.most
    draft.emit(Acted(who, move, target - may.bet, thing, is_all_in, is_full_raise=target >= may.full_raise))


def all_in(draft: Draft, words: Words) -> None:
    words.finish()
    who = _bettor(draft)
    may = options(draft, who)
    if may.most is None:
        raise Illegal(_("Wishes never run out, so nobody goes all-in. Name a number with `raise`."))
    if may.most <= may.high:
        _call(draft, who)
    else:
        _raise_to(draft, who, may, may.most)
    flow.advance(draft)


def fold(draft: Draft, words: Words) -> None:
    words.finish()
    if draft.speaker is None:
        flow.pass_over(draft, lambda phase: isinstance(phase, Betting))
    who = flow.player(draft)
    flow.check_not_folded(draft, who)
    draft.emit(Folded(who))
    flow.advance(draft)


def ante(draft: Draft, words: Words) -> None:
    if words.at_number():
        raise Illegal(_("`deal` takes the antes. To change their size, write `set ante N` between hands."))
    thing = read_thing(words)
    words.finish()
    who = flow.player(draft)
    flow.check_not_folded(draft, who)
    check_no_ruling(draft)
    if draft.hand.betting_began:
        raise Illegal(_("The betting has begun, so the antes stand. Add the thing with `put`."))
    earlier = next((stake.thing for stake in draft.hand.stakes if stake.owner == who and stake.kind == "ante"), None)
    draft.emit(AnteReplaced(who, _as_owned(draft, who, thing), earlier))


def put(draft: Draft, words: Words) -> None:
    thing = read_thing(words) if at_thing(words) else None
    amount = 0 if thing else words.amount(_("an amount"))
    words.finish()
    who = flow.player(draft)
    check_no_ruling(draft)
    if thing:
        draft.emit(Put(who, thing=_as_owned(draft, who, thing)))
    elif draft.hand.for_wishes:
        draft.emit(Put(who, amount))
    else:
        check_has_chips(draft, who, amount)
        draft.emit(Put(who, amount, all_in=draft.hand.can_bet(who) and amount == draft.state.people[who].chips))
    flow.advance(draft)


COMMANDS = (
    Command(
        CHECK,
        check,
        Topic.HAND,
        mark("[NAME:] check [all]"),
        mark("Bet nothing. With `all`, everyone still to act does so."),
        mark("check all"),
        short="x",
        keywords=(ALL,),
        is_move=True,
    ),
    Command(
        CALL,
        call,
        Topic.HAND,
        mark("[NAME:] call [all | THING]"),
        mark("Match the highest bet, with chips or with a thing that the table accepts."),
        mark('call "pistol"'),
        short="c",
        keywords=(ALL, WISH),
        is_move=True,
    ),
    Command(
        BET,
        bet,
        Topic.HAND,
        mark("[NAME:] bet N | THING worth N"),
        mark("Make this player's bet for the round N. A thing makes up the difference."),
        mark("bet 10"),
        short="b",
        keywords=(WORTH, WISH),
        is_move=True,
    ),
    Command(
        RAISE,
        bet,
        Topic.HAND,
        mark("[NAME:] raise [to] N | by N | THING worth N"),
        mark("Raise the bet for the round to N, or by N above the highest bet."),
        mark("raise 30"),
        short="r",
        keywords=(TO, BY, WORTH, WISH),
        is_move=True,
    ),
    Command(
        ALL_IN,
        all_in,
        Topic.HAND,
        mark("[NAME:] allin"),
        mark("Bet every chip."),
        mark("allin"),
        is_move=True,
    ),
    Command(
        FOLD,
        fold,
        Topic.HAND,
        mark("[NAME:] fold"),
        mark("Give up the hand. With a name, at any moment."),
        mark("Boris: fold"),
        short="f",
        is_move=True,
    ),
    Command(
        keyword("ante"),
        ante,
        Topic.HAND,
        mark("NAME: ante THING"),
        mark("Stake a thing in place of the ante, until the first betting move."),
        mark('Anna: ante "ring"'),
        keywords=(WISH,),
        is_move=True,
    ),
    Command(
        keyword("put"),
        put,
        Topic.HAND,
        mark("NAME: put N | THING"),
        mark("Put it straight into the pot, at any moment. The turn and the call stay as they are."),
        mark("Anna: put 20"),
        keywords=(WISH,),
        is_move=True,
    ),
)
