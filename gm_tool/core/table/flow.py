"""Moving a hand on after each move, and saying whose move it may be."""

from collections.abc import Callable
from typing import TypeVar

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.game import Phase
from gm_tool.core.model.hand import SHOWDOWN, PersonId
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Prompt
from gm_tool.core.table import banker
from gm_tool.core.table.bet_range import FOLD, SHOW
from gm_tool.core.table.hand_events import PhaseBegan, TurnPassed
from gm_tool.core.table.payout import open_claims
from gm_tool.core.table.phases import Skippable, close_round
from gm_tool.core.table.showdown import settle_by_cards, settle_by_folds, shown_bust, shown_so_far

P = TypeVar("P", bound=Phase)


def current_phase(position: Position) -> Phase:
    return position.table_game.phase(position.hand.phase)


def current_turn(position: Position) -> PersonId:
    assert position.hand.turn is not None
    return position.hand.turn


def prompt(position: Position) -> Prompt:
    return current_phase(position).prompt(position, current_turn(position))


def legal(position: Position, who: PersonId) -> list[Option]:
    """What this player may do by themselves just now. Anyone who is still in may fold."""
    if not position.state.is_playing(who):
        return []
    options = awaited_moves(position, who)
    if not position.state.virtual and isinstance(current_phase(position), Skippable):
        ahead = Draft(position.state, position.find_game, None)
        pass_over(ahead, lambda phase: False)
        options += awaited_moves(ahead, who) if ahead.state.hand else []
    elif not position.state.virtual and _waits_for_an_idle_call(position):
        options.append(Option(SHOW, "cards"))
    return options if Option(FOLD) in options else [*options, Option(FOLD)]


def _waits_for_an_idle_call(position: Position) -> bool:
    """A blind was all-in for less than its last rival has bet, so that nobody has anything left to decide."""
    hand, turn = position.hand, current_turn(position)
    return hand.round.owed_by(turn) > 0 and hand.covers_the_rest(turn)


def _is_in_any_order(position: Position) -> bool:
    return current_phase(position).in_any_order or position.hand.round.is_order_open


def awaited_moves(position: Position, who: PersonId) -> list[Option]:
    """The moves that the current step asks of this player. None of them passes over anyone else's."""
    phase = current_phase(position)
    if who == position.hand.turn or (_is_in_any_order(position) and who in phase.waiting(position.state)):
        return [option for option in phase.legal(position, who) if not option.is_for_gm]
    return []


def enter(draft: Draft, phase: Phase) -> None:
    draft.emit(PhaseBegan(phase.id))
    phase.begin(draft)


def advance(draft: Draft) -> None:
    """Go on until the hand waits for someone, or is over."""
    while draft.state.hand:
        hand, phase = draft.hand, current_phase(draft)
        waiting = phase.waiting(draft.state)
        if hand.has_banker and (len(hand.live) == 1 or hand.dealer in hand.folded):
            bust = {*hand.bust, *shown_bust(draft)}
            standing = [who for who in banker.players_against(hand) if who not in bust]
            banker.rule_against_bank(draft, standing, shown_so_far(draft))
        elif len(hand.live) == 1 or _has_uncontested_pot(draft):
            close_round(draft)
            settle_by_folds(draft)
        elif phase.id == SHOWDOWN and (not waiting or (draft.state.virtual and not hand.pots)):
            settle_by_cards(draft)
        elif not waiting:
            _leave(draft, phase)
        else:
            if waiting[0] != hand.turn:
                draft.emit(TurnPassed(waiting[0]))
            return


def _has_uncontested_pot(draft: Draft) -> bool:
    """After a ruling, a fold may leave a waiting pot with one claimant."""
    return bool(draft.hand.pots) and any(len(claimants) == 1 for claimants in open_claims(draft.hand).values())


def _leave(draft: Draft, phase: Phase) -> None:
    phase.end(draft)
    phases = draft.table_game.phases
    enter(draft, phases[phases.index(phase) + 1])


def pass_over(draft: Draft, until: Callable[[Phase], bool]) -> None:
    """With real cards, skip the steps that the GM did not type."""
    while not draft.state.virtual and not until(phase := current_phase(draft)) and isinstance(phase, Skippable):
        phase.skip(draft)
        _leave(draft, phase)
        advance(draft)


def not_now(position: Position, *cause: str) -> Illegal:
    """A refusal that ends with what the table is waiting for."""
    waiting = prompt(position)
    moves = ", ".join(f"`{offer.label}`" for offer in waiting.offers[:4])
    return Illegal(*cause, waiting.text, _("Possible: {moves}.", moves=moves))


def reach(draft: Draft, kind: type[P]) -> P:
    """Bring the hand to the phase that a move belongs in, or refuse the move."""
    pass_over(draft, lambda phase: isinstance(phase, kind))
    if not isinstance(phase := current_phase(draft), kind):
        raise not_now(draft, _("That move does not belong in this step: {phase}.", phase=_(phase.title)))
    return phase


def player(draft: Draft) -> PersonId:
    """Who makes the move: the one named, who must have been dealt in, or the one whose turn it is."""
    turn = current_turn(draft)
    who = turn if draft.mover is None else draft.mover
    check_dealt_in(draft, who)
    return who


def check_dealt_in(position: Position, who: PersonId) -> None:
    if who not in position.hand.players:
        raise Illegal(_("{name} was not dealt into this hand.", name=position.name(who)))


def check_not_folded(position: Position, who: PersonId) -> None:
    if who in position.hand.folded:
        raise Illegal(_("{name} has folded. If that was a slip, take it back with `undo`.", name=position.name(who)))


def mover(draft: Draft) -> PersonId:
    """Who makes a move of the current phase. With real cards it may come out of turn."""
    who = player(draft)
    check_not_folded(draft, who)
    if who not in current_phase(draft).waiting(draft.state):
        raise not_now(draft, _("{name} has no move to make now.", name=draft.name(who)))
    if who != draft.hand.turn and not _is_in_any_order(draft):
        if draft.state.virtual:
            raise not_now(draft, _("With virtual cards, moves come in turn."))
        draft.answer(_("{name} acts out of turn.", name=draft.name(who)))
    set_order(draft, who)
    return who


def awaited(position: Position) -> list[PersonId]:
    """Those whose moves are yet to be typed. With virtual cards NPCs make their own."""
    state = position.state
    return [who for who in current_phase(position).waiting(state) if not (state.virtual and state.people[who].npc)]


def everyone(draft: Draft) -> list[PersonId]:
    """Whom `all` means. A preview must not show which of them are NPCs."""
    state = draft.state
    if state.virtual and any(state.people[who].npc for who in draft.hand.players):
        draft.end_preview(_("The rest comes after Enter."))
    return awaited(draft)


def set_order(draft: Draft, who: PersonId) -> None:
    """Where real cards decide who speaks first, it is the first who is named."""
    if draft.hand.round.is_order_open and who != draft.hand.turn and draft.hand.can_bet(who):
        draft.emit(TurnPassed(who))
