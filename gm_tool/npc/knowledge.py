"""Taking what one seat may know out of a position. No other module of the package looks at the state."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.cards import UNSEEN, Cards, Holding, without
from gm_tool.core.model.game import TableGame
from gm_tool.core.model.hand import Hand, PersonId, Piles
from gm_tool.core.model.person import Persona
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table.stacks import stack_of
from gm_tool.games.rankings.judge import Dice, Score
from gm_tool.games.steps.kinds.bet import BetStep
from gm_tool.games.steps.progress import Progress
from gm_tool.games.steps.step import Stepped, first_step
from gm_tool.npc.seat import Play, Purse, Rival, Seat, Wager


def seat_of(position: Position, who: PersonId, persona: Persona, told: Holding | None = None) -> Seat:
    """`told` is a real hand, as the GM typed it."""
    state, hand, play = position.state, position.hand, play_of(position)
    progress, peeks = state.part(Progress), persona.numbers.cheats and state.virtual
    faces_banker = hand.has_banker and who != hand.dealer
    others = [hand.dealer] if faces_banker else [each for each in hand.live if each not in (who, *hand.bust)]
    wagers = _wagers(hand)
    game, is_banker = position.table_game, hand.has_banker and not faces_banker
    bankers_plan = tuple(step.for_banker(game.rules) for step in game.plan) if isinstance(game, Stepped) else ()
    return Seat(
        play=replace(play, plan=bankers_plan) if is_banker else play,
        own=_holding(state, who) if told is None else told,
        rivals=tuple(_rival(state, each, wagers.get(each, []), peeks) for each in others),
        purse=_purse(state, who, persona, play),
        board=hand.piles.board,
        pile=_named(hand.piles.pile),
        dice=progress.roll.dice if progress.roll else None,
        were_doubles=len(set(progress.pips)) == 1,
        is_banker=is_banker,
        faces_banker=faces_banker,
        stock=hand.piles.stock if peeks else (),
        rivals_plan=bankers_plan if faces_banker else play.plan,
        ties_push=game.banker_rules.ties == "push",
    )


def play_of(position: Position) -> Play:
    game = position.table_game
    if not isinstance(game, Stepped):
        return _written_in_python(position, game)
    place = len(game.plan) - len(game.steps_ahead(position.hand))
    return Play(game.ranking.deck.cards, game.ranking.strength, game.ranking, game.plan, place)


def _written_in_python(position: Position, game: TableGame[Any]) -> Play:
    blind = Position(position.state.with_hand(piles=Piles()).with_table(rigged=(), parts={}), position.find_game)

    def strength(cards: Sequence[str], _board: Sequence[str], _dice: Dice | None) -> Score:
        try:
            return game.read_hand(blind, "", tuple(cards)).score
        except Refusal:
            return ()

    return Play(game.deck(position.table_rules), strength)


def _named(cards: Cards) -> Cards:
    return tuple(card for card in cards if card != UNSEEN)


def _holding(state: State, who: PersonId) -> Holding:
    piles, selected = state.current_hand.piles, state.part(Progress).selected.get(who)
    if selected is None:
        return Holding(piles.hidden(who), piles.up.get(who, ()))
    return Holding(without(piles.held[who], selected), selected, has_selected=True)


def _rival(state: State, who: PersonId, wagers: list[Wager], peeks: bool) -> Rival:
    hand, progress = state.current_hand, state.part(Progress)
    up = _named(hand.piles.up.get(who, ()))
    return Rival(
        up=up,
        hidden=len(hand.piles.held[who]) - len(up),
        wagers=tuple(wagers),
        has_moved=who in hand.moved,
        drew=progress.drew.get(who),
        selected=len(progress.selected[who]) if who in progress.selected else None,
        is_counted=hand.piles.counted,
        peeked=_holding(state, who) if peeks else _shown(hand, who),
    )


def _shown(hand: Hand, who: PersonId) -> Holding | None:
    cards = hand.piles.shown.get(who)
    return Holding(cards) if cards else None


def _wagers(hand: Hand) -> dict[PersonId, list[Wager]]:
    """A stake against a banker is no challenge to anyone, and so tells nothing."""
    wagers: dict[PersonId, list[Wager]] = {}
    totals, pot = dict.fromkeys(hand.players, 0), 0
    before_round = sum(stake.amount for stake in hand.stakes) - sum(hand.round.bets.values())
    for stake in () if hand.has_banker else hand.stakes:
        if stake.kind == "bet":
            owed = max(totals.values()) - totals[stake.owner]
            more = stake.amount - owed
            size = more / max(pot + owed, 1) if more > 0 else stake.amount / max(pot, 1)
            wagers.setdefault(stake.owner, []).append(Wager(more > 0, size, is_old=pot < before_round))
        if stake.kind in ("bet", "blind"):
            totals[stake.owner] += stake.amount
        pot += stake.amount
    return wagers


def _purse(state: State, who: PersonId, persona: Persona, play: Play) -> Purse:
    hand, limit = state.current_hand, persona.limit_for(state.current_hand.for_wishes)
    chips = None if hand.for_wishes else stack_of(state, who)
    totals = [hand.total_of(each) for each in hand.players]
    reach = max(totals) if chips is None else hand.total_of(who) + chips
    return Purse(
        pot=sum(min(total, reach) for total in totals),
        bet=hand.round.bet_of(who),
        high=hand.round.high,
        chips=chips,
        room=None if limit is None else max(0, limit - _staked_freely(hand, who, play)),
        raises=len(hand.round.raises),
        must_bring_in=hand.round.bring_in_due > 0,
    )


def _staked_freely(hand: Hand, who: PersonId, play: Play) -> int:
    """Antes, blinds and the bring-in that opens a hand's betting are forced."""
    staked = sum(stake.amount for stake in hand.stakes if stake.owner == who and stake.kind in ("bet", "put"))
    opening = next((stake for stake in hand.stakes if stake.kind == "bet"), None)
    first_round = first_step(play.plan, BetStep)
    if opening and opening.owner == who and first_round:
        return staked - min(opening.amount, first_round.bet.bring_in)
    return staked


def rank_names(game: TableGame[Any]) -> dict[str, str]:
    """A game's named hands by what JSON calls them, the best first."""
    return game.ranking.ranks if isinstance(game, Stepped) else {}
