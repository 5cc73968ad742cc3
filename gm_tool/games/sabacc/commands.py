"""Sabacc's commands: `roll` and `keep`."""

from collections.abc import Iterable

from gm_tool.core.cards import UNSEEN, Cards
from gm_tool.core.command import Command, Kind, Topic
from gm_tool.core.draft import Draft
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, mark
from gm_tool.core.move import Move
from gm_tool.core.refusal import Illegal, Malformed
from gm_tool.core.table import flow
from gm_tool.core.table.picking import Pick
from gm_tool.core.table.piles import Discarded, check_own_cards
from gm_tool.core.vocabulary import AUTO, NONE, local
from gm_tool.core.words import Words
from gm_tool.games.sabacc.dice import ROLL, SUITS, Roll, read_roll, throw
from gm_tool.games.sabacc.events import Improved, Rolled, SabaccHand, Selected
from gm_tool.games.sabacc.phases import KEEP, Choosing, Selecting, unselected
from gm_tool.games.sabacc.rules import SabaccRules
from gm_tool.games.sabacc.scoring import check_size


class Throw(Move, frozen=True):
    word = ROLL
    stated: Roll | None = None

    def play(self, draft: Draft) -> None:
        flow.player(draft)
        earlier, rules = draft.state.part(SabaccHand).roll, draft.rules(SabaccRules)
        if earlier and (draft.state.virtual or not self.stated):
            cure = _("If that was a slip, `undo` it.") if draft.state.virtual else _("To correct them, name both dice.")
            raise Illegal(_("The dice are cast already: {roll}.", roll=earlier.label), cure)
        draft.emit(Rolled(self.stated or throw(draft.chance("sabacc.roll", _("The dice fall after Enter.")), rules)))
        flow.advance(draft)

    def arguments(self) -> Iterable[object]:
        return [self.stated.target, local(self.stated.suit)] if self.stated else []

    @property
    def is_for_gm(self) -> bool:
        return self.stated is not None


class Keep(Pick, frozen=True):
    word = KEEP

    def play(self, draft: Draft) -> None:
        flow.check_phase(draft, lambda phase: isinstance(phase, Choosing))
        who, phase, cards = flow.mover(draft), flow.current_phase(draft), self.cards
        assert isinstance(phase, Choosing)
        sizes = phase.sizes(draft, who)
        if cards is None:
            draft.curtain()
            cards = _best_choice(draft, who, sizes[0])
        elif cards and draft.state.virtual:
            check_own_cards(draft, who, cards, unselected(draft.state, who))
        check_size(len(cards), sizes[0], sizes[-1])
        if isinstance(phase, Selecting):
            draft.emit(Selected(who, cards))
        else:
            draft.emit(Improved(who, cards))
            if who in draft.state.part(SabaccHand).selected and (rest := unselected(draft.state, who)):
                draft.emit(Discarded(who, rest))
        flow.advance(draft)


def read_throw(draft: Draft, words: Words) -> Throw:
    return Throw(read_roll(words, draft.rules(SabaccRules)) if words else None)


def read_keep(draft: Draft, words: Words) -> Keep:
    if words.accept(NONE):
        return Keep(())
    if not draft.state.virtual:
        if words and not words.at_number():
            raise Malformed(_("Real cards stay unknown, so give only their number, as in `keep 2`."))
        count = words.number(_("the number of cards"))
        check_size(count, 0)
        return Keep((UNSEEN,) * count)
    if words.accept(AUTO):
        return Keep(None)
    words.expect(_("cards"))
    return Keep(draft.table_game.read_cards(words.card_words()))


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
        read_throw,
        Topic.HAND,
        mark("roll [TARGET SUIT]"),
        mark("Sabacc's dice: rolled by the app, or read off real ones."),
        mark("roll +5 circle"),
        keywords=SUITS,
        kind=Kind.MOVE,
    ),
    Command(
        KEEP,
        read_keep,
        Topic.HAND,
        mark("[NAME:] keep N | CARDS | none | auto"),
        mark("Sabacc's selection, and later the cards added to it: how many real cards, or which virtual ones."),
        mark("keep 2"),
        keywords=(NONE, AUTO),
        kind=Kind.MOVE,
    ),
)
