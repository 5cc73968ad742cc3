"""Moving a hand on after each move, and saying whose move it may be."""

from collections.abc import Callable

from gm_tool.core.game import Phase
from gm_tool.core.hand import SHOWDOWN, PersonId
from gm_tool.core.language import _
from gm_tool.core.people.names import find_person
from gm_tool.core.refusal import Illegal
from gm_tool.core.report import Prompt
from gm_tool.core.scene import Scene
from gm_tool.core.step import Step
from gm_tool.core.table.hand_events import PhaseBegan, TurnPassed
from gm_tool.core.table.payout import open_claims, pay_pots
from gm_tool.core.table.payout_events import Judged, Shown
from gm_tool.core.table.phases import Skippable, close_round, contenders
from gm_tool.core.table.verdict import best_of


def current_phase(scene: Scene) -> Phase:
    return scene.table_game.phase(scene.hand.phase)


def current_turn(scene: Scene) -> PersonId:
    assert scene.hand.turn is not None
    return scene.hand.turn


def prompt(scene: Scene) -> Prompt:
    return current_phase(scene).prompt(scene, current_turn(scene))


def enter(step: Step, phase: Phase) -> None:
    step.emit(PhaseBegan(phase.id))
    phase.begin(step)


def advance(step: Step) -> None:
    """Go on until the hand waits for someone, or is over."""
    while step.state.hand:
        hand, phase = step.hand, current_phase(step)
        waiting = phase.waiting(step.state)
        if len(hand.live) == 1 or _has_uncontested_pot(step):
            close_round(step)
            pay_pots(step, {})
        elif phase.id == SHOWDOWN and (not waiting or (step.state.virtual and not hand.pots)):
            _settle_by_cards(step)
        elif not waiting:
            _leave(step, phase)
        else:
            if waiting[0] != hand.turn:
                step.emit(TurnPassed(waiting[0]))
            return


def _has_uncontested_pot(step: Step) -> bool:
    """After a ruling, a fold may leave a waiting pot with one claimant."""
    return bool(step.hand.pots) and any(len(claimants) == 1 for claimants in open_claims(step.hand).values())


def _leave(step: Step, phase: Phase) -> None:
    phase.end(step)
    phases = step.table_game.phases
    enter(step, phases[phases.index(phase) + 1])


def _settle_by_cards(step: Step) -> None:
    game, rivals = step.table_game, contenders(step.hand)
    if step.state.virtual:
        step.curtain(_("The showdown comes after Enter."))
        for who in rivals:
            step.emit(Shown(who, game.cards_to_show(step.state, who)))
    readings = {who: game.read_hand(step, step.name(who), step.hand.piles.shown[who]) for who in rivals}
    contested = {number: claimants for number, claimants in open_claims(step.hand).items() if len(claimants) > 1}
    contests = tuple(tuple(map(rivals.index, claimants)) for claimants in contested.values())
    step.emit(Judged(tuple(readings.values()), contests))
    winners = {}
    for number, claimants in contested.items():
        best = best_of([readings[who] for who in claimants])
        winners[number] = [who for who in claimants if readings[who] in best]
    pay_pots(step, winners)


def pass_over(step: Step, until: Callable[[Phase], bool]) -> None:
    """With real cards, skip the steps that the GM did not type."""
    while not step.state.virtual and not until(phase := current_phase(step)) and isinstance(phase, Skippable):
        phase.skip(step)
        _leave(step, phase)
        advance(step)


def not_now(scene: Scene, *cause: str) -> Illegal:
    """A refusal that ends with what the table is waiting for."""
    waiting = prompt(scene)
    moves = ", ".join(f"`{offer.label}`" for offer in waiting.offers[:4])
    return Illegal(*cause, waiting.text, _("Possible: {moves}.", moves=moves))


def check_phase(step: Step, is_right: Callable[[Phase], bool]) -> None:
    """Bring the hand to the phase that a move belongs in, or refuse the move."""
    pass_over(step, is_right)
    if not is_right(phase := current_phase(step)):
        raise not_now(step, _("That move does not belong in this step: {phase}.", phase=_(phase.title)))


def player(step: Step) -> PersonId:
    """Who makes the move: the one named, who must have been dealt in, or the one whose turn it is."""
    turn = current_turn(step)
    who = turn if step.speaker is None else find_person(step.state, step.speaker)
    check_dealt_in(step, who)
    return who


def check_dealt_in(scene: Scene, who: PersonId) -> None:
    if who not in scene.hand.players:
        raise Illegal(_("{name} was not dealt into this hand.", name=scene.name(who)))


def check_not_folded(scene: Scene, who: PersonId) -> None:
    if who in scene.hand.folded:
        raise Illegal(_("{name} has folded. If that was a slip, take it back with `undo`.", name=scene.name(who)))


def mover(step: Step, in_any_order: bool = False) -> PersonId:
    """Who makes a move of the current phase. With real cards it may come out of turn."""
    who = player(step)
    check_not_folded(step, who)
    if who not in current_phase(step).waiting(step.state):
        raise not_now(step, _("{name} has no move to make now.", name=step.name(who)))
    if who != step.hand.turn and not in_any_order:
        if step.state.virtual:
            raise not_now(step, _("With virtual cards, moves come in turn."))
        step.answer(_("{name} acts out of turn.", name=step.name(who)))
    return who
