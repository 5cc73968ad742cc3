"""The commands for betting, and for putting something into the pot out of turn."""

from collections.abc import Iterable
from functools import partial

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import ALL, ANTE, BY, NONE, POST, POT, PUT, TO, WISH, WORTH
from gm_tool.core.language.refusal import Illegal, Malformed
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Kind, Topic, plain
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.model.move import Move
from gm_tool.core.model.position import chips
from gm_tool.core.model.state import GM
from gm_tool.core.people.events import ItemMoved
from gm_tool.core.people.names import at_thing, read_thing
from gm_tool.core.table import flow
from gm_tool.core.table.bet_range import ALL_IN, BET, CALL, CHECK, FOLD, RAISE, bet_range
from gm_tool.core.table.betting import HALF, SIZES, AllIn, Bet, Call, Check, Fold, Raise, as_staked
from gm_tool.core.table.rulings import check_no_ruling
from gm_tool.core.table.stacks import blinds_of, plays_for_wishes, stack_of
from gm_tool.core.table.stake_events import AnteReplaced, NextAnteNamed, Posted, Put


def _check_not_banker(draft: Draft, who: PersonId) -> None:
    if draft.hand.has_banker and who == draft.hand.dealer:
        raise Illegal(_("The banker stakes nothing, and only matches the stakes that win."))


class AnteThing(Move, frozen=True):
    """For the hand that the player is dealt into, or else for the next one."""

    word = ANTE
    thing: Thing | None
    """None withdraws the thing that was named for the next deal."""

    def play(self, draft: Draft) -> None:
        hand, who = draft.state.hand, draft.mover
        if self.thing and hand and (who is None or who in hand.players):
            _replace_ante(draft, flow.player(draft), self.thing)
        elif who is None:
            raise Illegal(_("Say whose ante it is, with their name and a colon before it."))
        elif self.thing:
            _name_next_ante(draft, who, self.thing)
        elif who in draft.state.table.next_antes:
            draft.emit(NextAnteNamed(who))
        else:
            raise Illegal(_("{name} stakes no thing at the next deal.", name=draft.name(who)))

    def arguments(self) -> Iterable[object]:
        return [self.thing.typed if self.thing else local(NONE)]

    @property
    def needs_leave(self) -> bool:
        return True


def _replace_ante(draft: Draft, who: PersonId, thing: Thing) -> None:
    flow.check_not_folded(draft, who)
    check_no_ruling(draft)
    _check_not_banker(draft, who)
    if draft.hand.betting_began:
        raise Illegal(_("The betting has begun, so the antes stand. Add the thing with `put`."))
    antes = (stake.thing for stake in draft.hand.stakes if stake.owner == who and stake.kind == "ante")
    earlier = next(antes, None)
    draft.emit(AnteReplaced(who, as_staked(draft, who, thing, taken_back=earlier), earlier))


def _name_next_ante(draft: Draft, who: PersonId, typed: Thing) -> None:
    person = draft.state.people[who]
    if not draft.state.is_present(who):
        raise Illegal(_("{name} is away from the table. Seat them with `in` first.", name=person.name))
    if draft.table_game.has_banker:
        raise Illegal(_("Against a banker there is no ante. `sell` turns a thing into chips."))
    thing = as_staked(draft, who, typed)
    if not thing.wish and thing.text not in person.items:
        # Once it is on their list, the deal can tell whether they have parted with it in the meantime.
        draft.emit(ItemMoved(thing.text, taker=who))
    draft.emit(NextAnteNamed(who, thing))
    if not (draft.table_rules.ante or person.chips or plays_for_wishes(draft)):
        draft.answer(_("This game has no ante, so that can win no chips. `sell` turns a thing into chips."))


class PutIn(Move, frozen=True):
    word = PUT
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
            if self.amount > (stack := stack_of(draft.state, who)):
                raise Illegal(_("{name} has only {chips}.", name=draft.name(who), chips=chips(stack)))
            is_all_in = draft.hand.can_bet(who) and self.amount == stack
            draft.emit(Put(who, self.amount, all_in=is_all_in))
        flow.advance(draft)

    def arguments(self) -> Iterable[object]:
        return [self.thing.typed if self.thing else self.amount]

    @property
    def needs_leave(self) -> bool:
        return True


class Post(Move, frozen=True):
    word = POST

    def play(self, draft: Draft) -> None:
        who, rules, bets = flow.player(draft), draft.table_rules, draft.hand.round
        flow.check_not_folded(draft, who)
        if rules.betting != "casino" or not rules.blinds:
            raise Illegal(_("A newcomer's blind needs blinds and `set betting casino`. Otherwise use `put`."))
        if bets.last_blind is None or who in bets.acted:
            raise Illegal(_("A blind is posted in the first round, before that player speaks."))
        if bets.bet_of(who) or not draft.hand.can_bet(who):
            raise Illegal(_("{name} has a blind in already, or no chips for one.", name=draft.name(who)))
        most, blind = bet_range(draft, who).most, min(max(blinds_of(draft)), bets.high)
        amount = blind if most is None else min(blind, most)
        draft.emit(Posted(who, amount, all_in=amount == most))
        flow.advance(draft)

    @property
    def needs_leave(self) -> bool:
        return True


def is_for_all(draft: Draft, words: Words) -> bool:
    if not words.accept(ALL):
        return False
    if draft.mover is not None and draft.actor.who == GM:
        raise Malformed(_("`all` means everyone, so it takes no name."))
    return True


def read_check(draft: Draft, words: Words) -> Check:
    return Check(is_for_all(draft, words))


def read_call(draft: Draft, words: Words) -> Call:
    if words.at_number():
        return Call(amount=words.number(_("an amount")))
    if at_thing(words):
        return Call(thing=read_thing(words))
    return Call(is_for_all(draft, words))


def read_bet(kind: type[Bet], draft: Draft, words: Words) -> Bet:
    is_relative = words.accept(TO, BY) == BY
    if size := words.accept(*SIZES):
        if size == HALF:
            words.accept(POT)
        return kind(None, size=size)
    if not words and draft.table_game.bet_limit == "fixed":
        return kind(None)
    thing = read_thing(words) if at_thing(words) else None
    amount = words.number(_("an amount")) if not thing or words.accept(WORTH) else None
    return kind(amount, thing, is_relative)


def read_ante(draft: Draft, words: Words) -> AnteThing:
    if words.at_number():
        raise Illegal(_("`deal` takes the antes. To change their size, write `set ante N` between hands."))
    return AnteThing(None if words.accept(NONE) else read_thing(words))


def read_put(draft: Draft, words: Words) -> PutIn:
    return PutIn(thing=read_thing(words)) if at_thing(words) else PutIn(words.amount(_("an amount")))


COMMANDS = (
    Command(
        CHECK,
        read_check,
        Topic.HAND,
        mark("[NAME:] check [all]"),
        mark("Bet nothing. With `all`, everyone still to act does so."),
        mark("check all"),
        short="x",
        keywords=(ALL,),
        kind=Kind.MOVE,
    ),
    Command(
        CALL,
        read_call,
        Topic.HAND,
        mark("[NAME:] call [all | THING]"),
        mark("Match the highest bet, with chips or with a thing that the table accepts."),
        mark('call "pistol"'),
        short="c",
        keywords=(ALL, WISH),
        kind=Kind.MOVE,
        takes=("thing",),
    ),
    Command(
        BET,
        partial(read_bet, Bet),
        Topic.HAND,
        mark("[NAME:] bet N | [half] pot | min | THING [worth N]"),
        mark("Make this player's bet for the round N. A thing makes up the difference, or adds its standing worth."),
        mark("bet 10"),
        short="b",
        keywords=(WORTH, WISH, *SIZES),
        kind=Kind.MOVE,
        takes=("thing",),
    ),
    Command(
        RAISE,
        partial(read_bet, Raise),
        Topic.HAND,
        mark("[NAME:] raise [to] N | by N | [half] pot | min | THING [worth N]"),
        mark("Raise the bet for the round to N, or by N above the highest bet. `raise pot` raises by the pot."),
        mark("raise 30"),
        short="r",
        keywords=(TO, BY, WORTH, WISH, *SIZES),
        kind=Kind.MOVE,
        takes=("thing",),
    ),
    Command(
        ALL_IN,
        plain(AllIn()),
        Topic.HAND,
        mark("[NAME:] allin"),
        mark("Bet every chip."),
        mark("allin"),
        kind=Kind.MOVE,
    ),
    Command(
        FOLD,
        plain(Fold()),
        Topic.HAND,
        mark("[NAME:] fold"),
        mark("Give up the hand. With a name, at any moment."),
        mark("Boris: fold"),
        short="f",
        kind=Kind.MOVE,
    ),
    Command(
        AnteThing.word,
        read_ante,
        Topic.HAND,
        mark("NAME: ante THING | none"),
        mark(
            "Stake a thing in place of the ante, until the first betting move. Between hands it is for the next "
            "deal, which takes in even a player with no chips."
        ),
        mark('Anna: ante "ring"'),
        keywords=(WISH,),
        kind=Kind.MOVE,
        takes=("thing",),
    ),
    Command(
        Post.word,
        plain(Post()),
        Topic.HAND,
        mark("NAME: post"),
        mark("Under casino betting, pay a newcomer's live blind."),
        mark("Anna: post"),
        kind=Kind.MOVE,
    ),
    Command(
        PutIn.word,
        read_put,
        Topic.HAND,
        mark("NAME: put N | THING"),
        mark("Put it straight into the pot, at any moment. The turn and the call stay as they are."),
        mark("Anna: put 20"),
        keywords=(WISH,),
        kind=Kind.MOVE,
        takes=("thing",),
    ),
)
