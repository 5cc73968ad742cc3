"""Deciding a hand by its cards."""

from collections.abc import Iterable
from contextlib import suppress

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.table import banker, carry
from gm_tool.core.table.payout import Decisions, finish_hand, open_claims, pay_out
from gm_tool.core.table.payout_events import Judged, MoreAsked, Shown
from gm_tool.core.table.phases import contenders
from gm_tool.core.table.verdict import best_of, must_tell_more


def reading_of(position: Position, who: PersonId) -> ScoredHand:
    """Of what this player has shown or announced."""
    game, piles, name = position.table_game, position.hand.piles, position.name(who)
    if announced := piles.announced.get(who):
        return game.read_announced(position, name, announced)
    return game.read_hand(position, name, piles.shown[who])


def settle_by_cards(draft: Draft) -> None:
    """Pay the hand, or ask for more of an announced hand if a winner depends on it."""
    game, hand, rivals = draft.table_game, draft.hand, contenders(draft.hand)
    if draft.state.virtual:
        draft.end_preview(_("The showdown comes after Enter."))
        for who in rivals:
            draft.emit(Shown(who, game.cards_to_show(draft.state, who)))
    readings = {who: reading_of(draft, who) for who in rivals}
    contested = {number: claimants for number, claimants in open_claims(hand).items() if len(claimants) > 1}
    fields = [[who, hand.dealer] for who in banker.players_against(hand)] if hand.has_banker else contested.values()
    if (who_next := _least_told(readings, fields)) is not None:
        draft.emit(MoreAsked(who_next))
    elif hand.has_banker:
        banker.judge_against_bank(draft, readings)
    else:
        _judge(draft, readings, contested)


def shown_so_far(position: Position) -> dict[PersonId, ScoredHand]:
    """Those who have folded since are among them. A hand that still waits for the board is not."""
    readings = {}
    for who in position.hand.piles.shown:
        with suppress(Refusal):
            readings[who] = reading_of(position, who)
    return readings


def shown_bust(position: Position) -> list[PersonId]:
    return [who for who, reading in shown_so_far(position).items() if reading.facts.get("bust")]


def settle_by_folds(draft: Draft) -> None:
    """A hand that has been shown bust pays its fine, and does not win by being the last."""
    bust = shown_bust(draft) if len(draft.hand.live) == 1 and not draft.hand.pots else []
    carry.fine_the_bust(draft, bust)
    if draft.hand.live[0] not in bust:
        settle_unseen(draft, {})
        return
    void = [number for number, claimants in open_claims(draft.hand).items() if claimants == draft.hand.live]
    pay_out(draft, dict.fromkeys(void, ()), void if draft.table_game.carry_rules.all_bust else ())
    finish_hand(draft)


def settle_unseen(draft: Draft, decided: Decisions, with_carry: bool = False) -> None:
    """Pay what a ruling or folds have decided. A carry that needs certain cards stays, unless they were shown."""
    is_main_open, terms, shown = 0 in open_claims(draft.hand), draft.table_game.carry_rules, shown_so_far(draft)
    pay_out(draft, decided)
    winners = draft.hand.pots[0].winners
    if with_carry or (is_main_open and terms.goes_to_any_winner):
        carry.award_carry(draft, winners)
    elif is_main_open:
        carry.award_carry(draft, [who for who in winners if who in shown and terms.is_won_by(shown[who].facts)])
    if not draft.hand.open_pots:
        finish_hand(draft)


def _least_told(readings: dict[PersonId, ScoredHand], fields: Iterable[list[PersonId]]) -> PersonId | None:
    for field in fields:
        if unsure := must_tell_more([reading for who, reading in readings.items() if who in field]):
            return next(who for who, reading in readings.items() if reading is unsure)
    return None


def _judge(draft: Draft, readings: dict[PersonId, ScoredHand], contested: dict[int, list[PersonId]]) -> None:
    rivals, terms = list(readings), draft.table_game.carry_rules
    contests = tuple(tuple(map(rivals.index, claimants)) for claimants in contested.values())
    draft.emit(Judged(tuple(readings.values()), contests))
    bust = shown_bust(draft)
    winners, to_carry = {}, set()
    for number, claimants in contested.items():
        best = best_of([readings[who] for who in claimants])
        standing = [who for who in claimants if readings[who] in best and who not in bust]
        if (terms.ties and len(standing) > 1) or (terms.all_bust and not standing):
            to_carry.add(number)
        winners[number] = [] if number in to_carry else standing
    carry.fine_the_bust(draft, bust)
    # The carry is won first, since a side pot that joins it waits for a later hand.
    carry.award_carry(draft, [who for who in winners.get(0, ()) if terms.is_won_by(readings[who].facts)])
    pay_out(draft, winners, to_carry)
    finish_hand(draft)
