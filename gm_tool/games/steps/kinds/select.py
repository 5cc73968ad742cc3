"""Setting aside the cards that count, and the shift that may add to them."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _n, _p, mark
from gm_tool.core.language.keywords import AUTO, KEEP, NONE
from gm_tool.core.language.refusal import Illegal, Malformed
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import HAND_SIZE, UNSEEN, Cards, Holding
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event, Narration, PlainMove
from gm_tool.core.model.game import Phase
from gm_tool.core.model.guide import Entry
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option, Pick
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table import flow
from gm_tool.core.table.pile_events import Discarded, picking
from gm_tool.core.table.piles import own_cards, replenish
from gm_tool.games.rankings.judge import Layout
from gm_tool.games.rankings.kinds import adds_up
from gm_tool.games.rankings.ranking import Ranking
from gm_tool.games.rankings.totals.shifts import best_addition, best_selection
from gm_tool.games.steps.playout import Candidate, Playout, Situation, Stock, certain, take, with_selection
from gm_tool.games.steps.progress import Progress, unselected, with_moved, with_progress
from gm_tool.games.steps.rules import MOST_HELD, CardRules
from gm_tool.games.steps.step import Plan, Step, Stepped, StepPhase, board_size, check_held, game_of, has_step


def _with_selection(position: Position, who: PersonId, said: str) -> Narration:
    if not position.state.virtual:
        return Narration(said)
    cards = position.state.part(Progress).selected[who]
    name, spelled = position.name(who), position.table_game.spell(cards) or _("no cards")
    if total := game_of(position).total_of(position.state, cards):
        whisper = _("{name}, your selection: {cards}, total {total}.", name=name, cards=spelled, total=total)
    else:
        whisper = _("{name}, your selection: {cards}.", name=name, cards=spelled)
    return Narration(said, {who: whisper})


class Selected(Event, frozen=True, tag="sabacc.selected"):
    who: PersonId
    cards: Cards

    def apply(self, state: State) -> State:
        selected = {**state.part(Progress).selected, self.who: self.cards}
        return with_moved(with_progress(state, selected=selected), self.who)

    def tell(self, position: Position) -> Narration:
        name = position.name(self.who)
        said = _n("{name} sets {count} card aside.", "{name} sets {count} cards aside.", len(self.cards), name=name)
        return _with_selection(position, self.who, said)

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return picking(self.who, KEEP, self.cards)


class Shifted(Event, frozen=True, tag="sabacc.shifted"):
    def tell(self, position: Position) -> str:
        return _("The shift: all cards that were not set aside are swapped for new ones.")


class Improved(Event, frozen=True, tag="sabacc.improved"):
    who: PersonId
    cards: Cards

    def apply(self, state: State) -> State:
        selected = dict(state.part(Progress).selected)
        if self.who in selected:
            selected[self.who] += self.cards
        return with_moved(with_progress(state, selected=selected), self.who)

    def tell(self, position: Position) -> Narration:
        name = position.name(self.who)
        said = _n("{name} adds {count} card.", "{name} adds {count} cards.", len(self.cards), name=name)
        return _with_selection(position, self.who, said if self.cards else _("{name} adds nothing.", name=name))

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return picking(self.who, KEEP, self.cards)


class Selecting(StepPhase[Step]):
    title = mark("the selection")
    in_any_order = True

    def sizes(self, position: Position, who: PersonId) -> range:
        """How many cards this player may keep."""
        layout = self.game.ranking.layout
        return range(layout.fewest, (len(position.hand.piles.held[who]) if position.state.virtual else layout.most) + 1)

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        sizes = self.sizes(position, who)
        if not position.state.virtual:
            return (Option(KEEP, "count", sizes[0], sizes[-1]),)
        words = (NONE, AUTO) if 0 in sizes else (AUTO,)
        kept = position.state.part(Progress).selected.get(who, ())
        return (self.choosing(position.state, KEEP, sizes, unselected(position.state, who), words, kept),)

    def question(self, position: Position, who: PersonId) -> str:
        name = position.name(who)
        if position.state.virtual:
            return _("{name} to select.", name=name)
        if self.leads_to_betting(position):
            return _("{name} to select, or go on to the betting.", name=name)
        return _("{name} to select, or go on to `show`.", name=name)

    def keep(self, draft: Draft, who: PersonId, cards: Cards) -> None:
        draft.emit(Selected(who, cards))


class Improving(Selecting):
    title = mark("the shift")

    def begin(self, draft: Draft) -> None:
        draft.emit(Shifted())
        selected = draft.state.part(Progress).selected
        swaps = {who: unselected(draft.state, who) for who in draft.hand.live if who in selected}
        for who, cards in swaps.items():
            if cards:
                draft.emit(Discarded(who, cards))
        for who, cards in swaps.items():
            replenish(draft, who, len(cards))

    def waiting(self, state: State) -> Sequence[PersonId]:
        return [who for who in super().waiting(state) if unselected(state, who)]

    def sizes(self, position: Position, who: PersonId) -> range:
        layout = self.game.ranking.layout
        return range(min(len(unselected(position.state, who)), layout.most - layout.fewest) + 1)

    def question(self, position: Position, who: PersonId) -> str:
        name = position.name(who)
        if position.state.virtual:
            return _("{name} may add new cards.", name=name)
        if self.leads_to_betting(position):
            return _("{name} to add cards, or go on to the betting.", name=name)
        return _("{name} to add cards, or go on to `show`.", name=name)

    def keep(self, draft: Draft, who: PersonId, cards: Cards) -> None:
        draft.emit(Improved(who, cards))
        if who in draft.state.part(Progress).selected and (rest := unselected(draft.state, who)):
            draft.emit(Discarded(who, rest))


class Keep(Pick, frozen=True):
    word = KEEP

    def play(self, draft: Draft) -> None:
        phase, who, cards = flow.reach(draft, Selecting), flow.mover(draft), self.cards
        sizes = phase.sizes(draft, who)
        if cards is None:
            draft.end_preview()
            cards = _best_choice(draft, who, sizes[0])
        elif cards and draft.state.virtual:
            cards = own_cards(draft, who, cards, unselected(draft.state, who))
        _check_size(len(cards), sizes)
        phase.keep(draft, who, cards)
        flow.advance(draft)


def _check_size(size: int, sizes: range) -> None:
    if size not in sizes:
        least, most = sizes[0], sizes[-1]
        raise Illegal(
            _("The number of cards must be {least} to {most}, not {count}.", least=least, most=most, count=size)
        )


def _best_choice(draft: Draft, who: PersonId, fewest: int) -> Cards:

    game, selected = game_of(draft), draft.state.part(Progress).selected
    cards, dice = unselected(draft.state, who), game.dice(draft.state)
    if who in selected:
        return best_addition(selected[who], cards, game.ranking, dice, draft.hand.piles.board)
    return best_selection(cards, fewest, game.ranking, dice, draft.hand.piles.board)


def read_keep(draft: Draft, words: Words) -> Keep:
    if words.accept(NONE):
        return Keep(())
    if not draft.state.virtual:
        if words and not words.at_number():
            raise Malformed(_("Real cards stay unknown, so give only their number, as in `keep 2`."))
        count = words.number(_("the number of cards"))
        _check_size(count, range(game_of(draft).ranking.layout.most + 1))
        return Keep((UNSEEN,) * count)
    if words.accept(AUTO):
        return Keep(None)
    words.expect(_("cards"))
    return Keep(draft.table_game.read_cards(words.card_words()))


KEEP_COMMAND = Command(
    KEEP,
    read_keep,
    Topic.HAND,
    mark("[NAME:] keep N | CARDS | none | auto"),
    mark("Sabacc's selection, and later the cards added to it: how many real cards, or which virtual ones."),
    mark("keep 2"),
    keywords=(NONE, AUTO),
    kind=Kind.MOVE,
)


SelectKey = Annotated[
    Annotated[int, Meta(ge=0, le=MOST_HELD)] | None,
    Meta(description=mark("Each player sets aside at least this many cards, and only those count"), examples=[1]),
]


class KeepingStep(Step, frozen=True):
    """What the selection and the shift share: in both, a player keeps some cards."""

    commands = (KEEP_COMMAND,)
    changes_hand = is_once = True

    def played_keeping(self, fewest: int, holding: Holding, stock: Stock, playout: Playout) -> Holding:
        kept, cards = (holding.fixed, take(stock, len(holding.loose))) if holding.has_selected else ((), holding.cards)
        sizes = range(min(fewest, len(cards)), len(cards) + 1)
        return with_selection(holding, playout.heuristic.selection(kept, cards, playout.seen, sizes))

    def candidates(self, situation: Situation) -> Iterator[Candidate]:
        return (certain(Keep(kept), with_selection(situation.own, kept)) for kept in _likely_selections(situation))


class SelectStep(KeepingStep, frozen=True):
    kind = "select"
    needs_cards = True
    written: int | None = None
    """The fewest cards to keep, unless the preset has the bare word."""

    @property
    def count(self) -> int:
        return 1 if self.written is None else self.written

    def phase(self, game: Stepped) -> Phase:
        return Selecting(game, self)

    def guide(self, game: Stepped) -> Iterator[Entry]:
        text = _selecting(game.ranking, self.count)
        yield Entry(_p("step", "Select"), text, assumed=True, keys=(*self.guide_keys, "min_selection"))

    def problems(self, rules: CardRules, plan: Plan, before: Plan) -> Iterator[str]:
        yield from check_held(self.count, before)
        least = max(HAND_SIZE - board_size(plan), rules.hole_cards, 1)
        if not adds_up(rules.ranking) and self.count < least:
            yield _("A poker hand needs 5 cards. Write `{line}`.", line=f"select: {least}")

    def shape(self, layout: Layout, suits: tuple[str, ...]) -> Layout:
        return replace(layout, fewest=self.count, selects=True)

    def play_out(self, holding: Holding, stock: Stock, playout: Playout) -> Holding:
        return self.played_keeping(self.count, holding, stock, playout)


class ImproveStep(KeepingStep, frozen=True):
    kind = "improve"
    may_follow_selection = True

    def phase(self, game: Stepped) -> Phase:
        return Improving(game, self)

    def guide(self, game: Stepped) -> Iterator[Entry]:
        keys = self.guide_keys
        yield Entry(_p("step", "Shift"), _("Swap all your other cards for new ones."), keys=keys)
        yield Entry(_p("step", "Improve"), _("Add any new cards to your selection. Take none out."), keys=keys)

    def problems(self, rules: CardRules, plan: Plan, before: Plan) -> Iterator[str]:
        if not has_step(before, SelectStep.kind):
            yield _("`improve` adds to the cards that were set aside. Put a `select` before it.")

    def play_out(self, holding: Holding, stock: Stock, playout: Playout) -> Holding:
        return self.played_keeping(0, holding, stock, playout)

    def has_swapped_cards(self, state: State, who: PersonId) -> bool:
        selected = state.part(Progress).selected
        return who in selected and len(selected[who]) < len(state.current_hand.piles.held[who])

    def may_change_untold(self, state: State, who: PersonId) -> bool:
        return True


def _selecting(ranking: Ranking, fewest: int) -> str:
    if fewest >= ranking.layout.usual:
        return _("Set all your cards aside, face down.")
    aside = _n("Set aside {count} card or more, face down.", "Set aside {count} cards or more, face down.", fewest)
    aside = aside if fewest else _("Set aside any cards, face down.")
    return f"{aside} {ranking.selection_advice}".rstrip()


def _likely_selections(situation: Situation) -> Iterator[Cards]:
    """The best of each size: fewer cards are weaker now, but leave more to the shift."""
    own, board, option, heuristic = situation.own, situation.board, situation.options[0], situation.heuristic
    kept, cards = (own.fixed, own.loose) if own.has_selected else ((), own.cards)
    sizes = range(option.least, min(option.most or 0, len(cards)) + 1)
    yield heuristic.selection(kept, cards, board, sizes)
    choices = sorted(
        heuristic.selections(kept, cards, board, sizes),
        key=lambda chosen: heuristic.ranking.strength(kept + chosen, board, heuristic.dice),
    )
    yield from reversed({len(chosen): chosen for chosen in choices}.values())
