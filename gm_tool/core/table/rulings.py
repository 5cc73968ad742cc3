"""The GM's overrides: naming the winner, calling a misdeal, and letting someone leave."""

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import MISDEAL, OUT
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import SHOWDOWN, PersonId
from gm_tool.core.people.events import Left
from gm_tool.core.people.names import read_people
from gm_tool.core.table import banker, carry, flow
from gm_tool.core.table.bet_range import WIN
from gm_tool.core.table.hand_events import Folded, Misdealt
from gm_tool.core.table.payout import end_hand, open_claims
from gm_tool.core.table.payout_events import CARRY, Ruled
from gm_tool.core.table.phases import close_round, contenders
from gm_tool.core.table.showdown import settle_unseen, shown_so_far
from gm_tool.core.table.stake_events import REFUND, NextAnteNamed, Refunded, StakesReturned


def check_no_ruling(draft: Draft) -> None:
    if draft.hand.pots:
        raise Illegal(_("Part of the pot has been paid. Finish with `win`, or take the ruling back with `undo`."))


def win(draft: Draft, words: Words) -> None:
    with_carry = len(words.left) > 1 and words.left[-1].means(CARRY) and not words.left[-2].is_punctuation
    if with_carry:
        words.left.pop()
    named = read_people(draft.state, words)
    with draft.at(draft.state.table_of(named[0])):
        _rule(draft, named, with_carry)


def _rule(draft: Draft, named: list[PersonId], with_carry: bool) -> None:
    close_round(draft)
    for who in named:
        flow.check_dealt_in(draft, who)
        flow.check_not_folded(draft, who)
    rivals = contenders(draft.hand)
    if not set(named) & set(rivals):
        raise Illegal(_("Only these can win what is left: {names}.", names=draft.names(rivals)))
    if with_carry and not carry.carry_of(draft.state):
        raise Illegal(_("No carry waits at this table."))
    draft.emit(Ruled(tuple(named)))
    if draft.hand.has_banker:
        banker.rule_against_bank(draft, named, shown_so_far(draft))
        return
    claims = {number: set(named) & set(claimants) for number, claimants in open_claims(draft.hand).items()}
    settle_unseen(draft, {number: winners for number, winners in claims.items() if winners}, with_carry)
    if draft.state.hand and draft.hand.phase != SHOWDOWN:
        flow.enter(draft, draft.table_game.phases[-1])
    flow.advance(draft)


def misdeal(draft: Draft, words: Words) -> None:
    words.finish()
    call_off(draft)


def call_off(draft: Draft) -> None:
    """End the hand as a misdeal."""
    check_no_ruling(draft)
    hand = draft.hand
    draft.emit(StakesReturned())
    carry.return_carry(draft, hand.carried)
    end_hand(draft, Misdealt())
    # Without their thing, a player who has no chips would be left out of the new deal.
    for stake in hand.stakes:
        if stake.kind == "ante" and stake.thing and not (hand.for_wishes or draft.state.people[stake.owner].chips):
            draft.emit(NextAnteNamed(stake.owner, stake.thing))


def out(draft: Draft, words: Words) -> None:
    with_refund = len(words.left) > 1 and words.left[-1].means(REFUND)
    if with_refund:
        words.left.pop()
    for who in read_people(draft.state, words):
        with draft.at(draft.state.table_of(who)):
            send_out(draft, who, with_refund)


def send_out(draft: Draft, who: PersonId, with_refund: bool) -> None:
    hand = draft.state.hand
    is_refunded = with_refund and hand is not None and who in hand.players
    if draft.state.people[who].seated:
        draft.emit(Left(who))
    elif not is_refunded:
        raise Illegal(_("{name} is away from the table already. `in` brings them back.", name=draft.name(who)))
    if hand and is_refunded and hand.has_banker and who == hand.dealer:
        call_off(draft)
        return
    if draft.state.is_playing(who) and (is_refunded or draft.hand.can_bet(who)):
        draft.emit(Folded(who))
    if is_refunded:
        _refund(draft, who)
    flow.advance(draft)


def _refund(draft: Draft, who: PersonId) -> None:
    check_no_ruling(draft)
    hand = draft.hand
    remaining = {other: bet for other, bet in hand.round.bets.items() if other != who}
    # The largest blind is owed in full while its owner's stake remains, even if they were short.
    blind = hand.round.raises[0][1] if hand.round.last_blind in remaining else 0
    things = tuple(thing for owner, thing in hand.things if owner == who)
    high = 0 if hand.has_banker else max([blind, *remaining.values()])
    draft.emit(Refunded(who, hand.unpaid_by(who), things, high))
    carry.return_carry(draft, {who: hand.carried.get(who, 0)})


COMMANDS = (
    Command(
        WIN,
        win,
        Topic.RULINGS,
        mark("win NAME[, NAME…] [carry]"),
        mark(
            "Rule on the winner, at any moment. Each pot goes to those named who can win it, and with `carry` so "
            "does the carry. Against a banker, name all who win."
        ),
        mark("win Anna"),
        takes=("name",),
    ),
    Command(
        MISDEAL,
        misdeal,
        Topic.RULINGS,
        mark("misdeal"),
        mark("Give everything back. The same dealer deals again."),
        mark("misdeal"),
    ),
    Command(
        OUT,
        out,
        Topic.PEOPLE,
        mark("out NAME [refund]"),
        mark("Leave the table, folding unless all-in. `refund` always folds, and gives their stakes back."),
        mark("out Boris refund"),
        keywords=(REFUND,),
        takes=("name",),
    ),
)
