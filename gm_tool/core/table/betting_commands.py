"""Reading the betting moves from their words."""

from functools import partial

from gm_tool.core.command import Command, Kind, Topic, plain
from gm_tool.core.draft import Draft
from gm_tool.core.language import _, mark
from gm_tool.core.people.names import at_thing, read_thing
from gm_tool.core.refusal import Illegal, Malformed
from gm_tool.core.state import GM
from gm_tool.core.table.betting import BY, POT, WORTH, AllIn, Bet, Call, Check, Fold, Raise
from gm_tool.core.table.moves import ALL_IN, BET, CALL, CHECK, FOLD, RAISE
from gm_tool.core.table.putting import AnteThing, Post, PutIn
from gm_tool.core.vocabulary import ALL, WISH, keyword
from gm_tool.core.words import Words

TO = keyword("to")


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
    if words.accept(POT):
        return kind(None, is_pot=True)
    if not words and draft.table_game.bet_limit == "fixed":
        return kind(None)
    thing = read_thing(words) if at_thing(words) else None
    amount = words.number(_("an amount")) if not thing or words.accept(WORTH) else None
    return kind(amount, thing, is_relative)


def read_ante(draft: Draft, words: Words) -> AnteThing:
    if words.at_number():
        raise Illegal(_("`deal` takes the antes. To change their size, write `set ante N` between hands."))
    return AnteThing(read_thing(words))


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
        mark("[NAME:] bet N | THING worth N"),
        mark("Make this player's bet for the round N. A thing makes up the difference."),
        mark("bet 10"),
        short="b",
        keywords=(WORTH, WISH),
        kind=Kind.MOVE,
        takes=("thing",),
    ),
    Command(
        RAISE,
        partial(read_bet, Raise),
        Topic.HAND,
        mark("[NAME:] raise [to] N | by N | THING worth N"),
        mark("Raise the bet for the round to N, or by N above the highest bet. `raise pot` raises by the pot."),
        mark("raise 30"),
        short="r",
        keywords=(TO, BY, WORTH, WISH, POT),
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
        mark("NAME: ante THING"),
        mark("Stake a thing in place of the ante, until the first betting move."),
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
