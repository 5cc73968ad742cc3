"""Sabacc's commands: `roll` and `keep`."""

from gm_tool.core.cards import UNSEEN, Cards
from gm_tool.core.command import Command, Topic
from gm_tool.core.draft import Draft
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, mark
from gm_tool.core.refusal import Illegal, Malformed
from gm_tool.core.table import flow
from gm_tool.core.table.piles import Discarded, read_own_cards
from gm_tool.core.vocabulary import AUTO, NONE
from gm_tool.core.words import Words
from gm_tool.games.sabacc.dice import ROLL, SUITS, read_roll, throw
from gm_tool.games.sabacc.events import Improved, Rolled, SabaccHand, Selected
from gm_tool.games.sabacc.phases import KEEP, Choosing, Selecting, unselected
from gm_tool.games.sabacc.rules import SabaccRules
from gm_tool.games.sabacc.scoring import check_size


def roll(draft: Draft, words: Words) -> None:
    flow.player(draft)
    rules = draft.rules(SabaccRules)
    stated = read_roll(words, rules) if words else None
    words.finish()
    earlier = draft.state.part(SabaccHand).roll
    if earlier and (draft.state.virtual or not stated):
        cure = _("If that was a slip, `undo` it.") if draft.state.virtual else _("To correct them, name both dice.")
        raise Illegal(_("The dice are cast already: {roll}.", roll=earlier.label), cure)
    draft.emit(Rolled(stated or throw(draft.chance("sabacc.roll", _("The dice fall after Enter.")), rules)))
    flow.advance(draft)


def keep(draft: Draft, words: Words) -> None:
    flow.check_phase(draft, lambda phase: isinstance(phase, Choosing))
    who, phase = flow.mover(draft, in_any_order=True), flow.current_phase(draft)
    assert isinstance(phase, Choosing)
    sizes = phase.sizes(draft, who)
    cards = _read_kept(draft, who, sizes, words)
    words.finish()
    check_size(len(cards), sizes[0], sizes[-1])
    if isinstance(phase, Selecting):
        draft.emit(Selected(who, cards))
    else:
        draft.emit(Improved(who, cards))
        if who in draft.state.part(SabaccHand).selected and (rest := unselected(draft.state, who)):
            draft.emit(Discarded(who, rest))
    flow.advance(draft)


def _read_kept(draft: Draft, who: PersonId, sizes: range, words: Words) -> Cards:
    if words.accept(NONE):
        return ()
    if not draft.state.virtual:
        if words and not words.at_number():
            raise Malformed(_("Real cards stay unknown, so give only their number, as in `keep 2`."))
        count = words.number(_("the number of cards"))
        check_size(count, sizes[0], sizes[-1])
        return (UNSEEN,) * count
    if words.accept(AUTO):
        draft.curtain()
        return _best_choice(draft, who, sizes[0])
    words.expect(_("cards"))
    return read_own_cards(draft, who, words, unselected(draft.state, who))


def _best_choice(draft: Draft, who: PersonId, fewest: int) -> Cards:
    from gm_tool.games.sabacc.odds_count import best_addition, best_selection  # On demand, to keep start-up quick.

    part, cards = draft.state.part(SabaccHand), unselected(draft.state, who)
    assert part.roll is not None
    if who in part.selected:
        return best_addition(part.selected[who], cards, part.roll)
    return best_selection(cards, fewest, part.roll)


COMMANDS = (
    Command(
        ROLL,
        roll,
        Topic.HAND,
        mark("roll [TARGET SUIT]"),
        mark("Sabacc's dice: rolled by the app, or read off real ones."),
        mark("roll +5 circle"),
        keywords=SUITS,
        is_move=True,
    ),
    Command(
        KEEP,
        keep,
        Topic.HAND,
        mark("[NAME:] keep N | CARDS | none | auto"),
        mark("Sabacc's selection, and later the cards added to it: how many real cards, or which virtual ones."),
        mark("keep 2"),
        keywords=(NONE, AUTO),
        is_move=True,
    ),
)
