"""`holds`, `advice` and `auto`. They serve any seat, so that neither an answer nor a refusal tells who is an NPC."""

from typing import NamedTuple

from gm_tool.core.language.catalog import _, _n, speaking
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.text import typable
from gm_tool.core.model.cards import Cards, Holding, without
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Move, Pick
from gm_tool.core.model.person import Persona
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Report, Result
from gm_tool.core.model.state import GM
from gm_tool.core.table import flow
from gm_tool.npc import real_cards
from gm_tool.npc.knowledge import play_of
from gm_tool.npc.policy import routine_move
from gm_tool.npc.seat import Decision
from gm_tool.session.npcs.events import HandTold, RealHand, RealHands
from gm_tool.session.npcs.moves import decision_of, options_of, play_as
from gm_tool.session.npcs.styles import DEFAULT_STYLE, shipped_style


class Advice(NamedTuple):
    decision: Decision
    told: Holding | None
    """A real hand."""
    doubts: list[str]


def _whole_hand(position: Position, who: PersonId, earlier: RealHand, typed: Cards) -> Cards:
    """The new cards alone will do, where the app knows the others."""
    piles, selected = position.hand.piles, earlier.selected
    count = len(piles.held[who])
    if selected and len(selected + typed) == count and without(selected, typed):
        return selected + typed
    fills_it = len(earlier.cards + typed) == count if piles.counted else len(typed) == earlier.lacking
    return earlier.cards + typed if fills_it and not real_cards.has_drawn_since(position, who, earlier.step) else typed


def tell_hand(draft: Draft, who: PersonId, typed: Cards) -> None:
    earlier = draft.state.part(RealHands).of.get(who, RealHand(()))
    cards, selected = _whole_hand(draft, who, earlier, typed), earlier.selected
    if len(cards) not in real_cards.sizes_to_come(draft, who):
        raise Illegal(_wrong_size(real_cards.sizes_now(draft, who)[0], len(cards)))
    draft.table_game.check_cards(draft.table_rules, cards)
    _check_against_board(draft, cards)
    draft.emit(HandTold(who, RealHand(cards, len(real_cards.steps_done(draft, who)), selected)))


def _check_against_board(position: Position, cards: Cards) -> None:
    """`board` accepts a card that was typed with `holds`, since a public refusal would give that hand away."""
    try:
        position.table_game.check_cards(position.table_rules, (*cards, *position.hand.piles.board))
    except Illegal as refusal:
        cure = _("This hand clashes with the board. Type `holds` again, or `undo` the board.")
        raise Illegal(str(refusal), cure) from None


def _wrong_size(count: int, given: int) -> str:
    return _n(
        "A hand has {count} card here, not {given}.", "A hand has {count} cards here, not {given}.", count, given=given
    )


def _real_hand(position: Position, who: PersonId) -> tuple[Holding, list[str]]:
    name, sizes = position.name(who), real_cards.sizes_now(position, who)
    hand = position.state.part(RealHands).of.get(who, RealHand(()))
    cure = _("Type them first: `{name}: holds CARDS`.", name=typable(name))
    if not hand.cards and not hand.lacking and 0 not in sizes:
        raise Illegal(_("The app does not know these cards: {name}.", name=name), cure)
    if hand.lacking or real_cards.has_drawn_since(position, who, hand.step):
        raise Illegal(_("{name} has new cards.", name=name), cure)
    if len(hand.cards) < sizes[0]:
        raise Illegal(_wrong_size(sizes[0], len(hand.cards)), cure)
    _check_against_board(position, hand.cards)
    doubts = []
    if real_cards.may_have_drawn_since(position, who, hand.step):
        doubts.append(_("If the cards have changed, type `holds` again."))
    if real_cards.lacks_board(position):
        doubts.append(_("Name the `board` for better advice."))
    if real_cards.lacks_dice(position):
        doubts.append(_("Name the dice with `roll` for better advice."))
    return real_cards.holding_of(position, who, hand.cards, hand.selected), doubts


def _check_awaited(draft: Draft, who: PersonId) -> None:
    flow.check_dealt_in(draft, who)
    flow.check_not_folded(draft, who)
    phase = flow.current_phase(draft)
    is_early = draft.state.virtual and not phase.in_any_order and who != draft.hand.turn
    if is_early or who not in phase.waiting(draft.state) or not options_of(draft, who):
        raise flow.not_now(draft, _("{name} has no move to make now.", name=draft.name(who)))


def _advice(draft: Draft, who: PersonId) -> Advice:
    told, doubts = (None, []) if draft.state.virtual else _real_hand(draft, who)
    persona = draft.state.people[who].npc or Persona(DEFAULT_STYLE, numbers=shipped_style(DEFAULT_STYLE))
    decision = decision_of(draft, who, persona, told)
    if decision is None:
        raise flow.not_now(draft, _("The app cannot choose a move here."))
    return Advice(decision, told, doubts)


def _in_words(position: Position, move: Move) -> str:
    """The line, and which real cards it means."""
    public = move if position.state.virtual else real_cards.face_down(move)
    if isinstance(move, Pick) and public != move:
        return f"`{public.line()}` ({position.table_game.spell(move.cards or ())})"
    return f"`{public.line()}`"


def _narration(position: Position, who: PersonId, advice: Advice) -> Narration:
    move, reason, estimate, price = advice.decision
    name, chance = position.name(who), estimate()
    why = _(reason.value, chance=f"{chance:.0%}", price=f"{price:.0%}")
    headline = " ".join([f"{name}: {_in_words(position, move)}.", why, *advice.doubts])
    with speaking("en"):
        line = (move if position.state.virtual else real_cards.face_down(move)).line()
    data: dict[str, object] = {"name": name, "line": line, "chance": round(chance, 3), "why": why}
    if isinstance(move, Pick):
        data["cards"] = list(move.cards or ())
    return Narration(aside=headline, result=Result("advice", data, Report(headline), owner=GM))


def advise(draft: Draft, who: PersonId) -> None:
    _check_awaited(draft, who)
    draft.end_preview(_("The advice comes after Enter."))
    draft.answer(_narration(draft, who, _advice(draft, who)))


def move_for(draft: Draft, who: PersonId) -> None:
    _check_awaited(draft, who)
    draft.end_preview(_("The move comes after Enter."))
    if routine := routine_move(options_of(draft, who)):
        play_as(draft, who, routine)
        return
    advice = _advice(draft, who)
    move = advice.decision.move
    if advice.told is None:
        play_as(draft, who, move)
        return
    if real_cards.is_about_cards(move):
        _follow(draft, who, advice.told, move)
    if advice.doubts:
        draft.answer(Narration(aside=" ".join(advice.doubts)))
    play_as(draft, who, real_cards.face_down(move))


def _follow(draft: Draft, who: PersonId, told: Holding, move: Move) -> None:
    """The GM must move the real cards, and so is told which."""
    cards, selected, lacking = real_cards.after_move(told, move)
    hand = RealHand(cards, play_of(draft).place + 1, selected, lacking)
    draft.emit(HandTold(who, hand, is_typed=False))
    said = f"{draft.name(who)}: {_in_words(draft, move)}."
    draft.answer(Narration(aside=f"{said} {_('Type the new cards with `holds`.')}" if lacking else said))
