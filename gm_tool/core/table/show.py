"""Naming real cards at the showdown: all of them, or only as much as decides."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import NONE, SUITED
from gm_tool.core.language.limits import check_amount
from gm_tool.core.language.refusal import Illegal, Incomplete, Malformed, Refusal
from gm_tool.core.language.text import shorten, whole_number
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.game import ScoredHand, TableGame
from gm_tool.core.model.hand import SHOWDOWN, Announcement, PersonId
from gm_tool.core.model.move import Move
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import GM
from gm_tool.core.table import banker, flow
from gm_tool.core.table.bet_range import SHOW, TOTAL
from gm_tool.core.table.payout_events import Shown
from gm_tool.core.table.phases import Skippable, close_round, contenders
from gm_tool.core.table.pile_events import CountLost
from gm_tool.core.table.showdown import reading_of
from gm_tool.core.table.verdict import UNTOLD


class Show(Move, frozen=True):
    word = SHOW
    cards: Cards

    def play(self, draft: Draft) -> None:
        who, game = _shower(draft), draft.table_game
        piles, cards = draft.hand.piles, self.cards
        if named := _with_deciders(draft, who, cards):
            _announce(draft, who, named)
            return
        if piles.shown.get(who) and not _adds_to_it(draft, who, cards):
            # After `JJ`, a lone `9` is the kicker.
            cards = piles.shown[who] + cards if _adds_to_it(draft, who, piles.shown[who] + cards) else cards
        scored = game.check_shown(draft, draft.name(who), cards)
        if scored is None and who in piles.announced:
            raise Illegal(_("Name the `board` first, so that these cards can be compared."))
        others = (shown for each, shown in piles.shown.items() if each != who)
        game.check_together(draft, [cards, *others], piles.board)
        _check_count(draft, who, len(cards), is_whole=not _is_untold(scored))
        _tell(draft, Shown(who, cards, in_part=_is_untold(scored)), scored)

    def arguments(self) -> Iterable[object]:
        return self.cards or [local(NONE)]


class Announce(Move, frozen=True):
    """A hand told by its total. With no `total`, it adds `suited` to the one that was given."""

    word = SHOW
    total: int | None
    suited: int | None = None

    def play(self, draft: Draft) -> None:
        who = _shower(draft)
        earlier = draft.hand.piles.announced.get(who)
        total = earlier.total if earlier and self.total is None else self.total
        if total is None:
            raise Incomplete(_("Give the total first, as in `show =5 2`."))
        _announce(draft, who, Announcement(total, self.suited))

    def arguments(self) -> Iterable[object]:
        total = [] if self.total is None else [local(TOTAL), self.total]
        return total if self.suited is None else [*total, local(SUITED), self.suited]


class NameHand(Move, frozen=True):
    """A hand told by its name, as in `show flush K`."""

    word = SHOW
    named: Announcement

    def play(self, draft: Draft) -> None:
        _announce(draft, _shower(draft), self.named)

    def arguments(self) -> Iterable[object]:
        return self.named.rank, *self.named.deciders


def _announce(draft: Draft, who: PersonId, announced: Announcement) -> None:
    scored = draft.table_game.read_announced(draft, draft.name(who), announced)
    _check_count(draft, who, announced.suited or 0, is_whole=False)
    _tell(draft, Shown(who, (), announced, in_part=_is_untold(scored)), scored)


def _with_deciders(position: Position, who: PersonId, cards: Cards) -> Announcement | None:
    """After `flush`, a lone `K` is its top card. Cards that make a hand of their own with a board are that."""
    game, earlier = position.table_game, position.hand.piles.announced.get(who)
    if not (earlier and earlier.rank and cards) or _adds_to_it(position, who, cards):
        return None
    with suppress(Refusal):
        scored = game.check_shown(position, "", cards)
        if scored is None or "board" in scored.facts:
            return None
    is_retold = not set(cards).isdisjoint(earlier.deciders)
    named = Announcement(rank=earlier.rank, deciders=cards if is_retold else earlier.deciders + cards)
    with suppress(Refusal):
        game.read_announced(position, "", named)
        return named
    return None


def _check_count(draft: Draft, who: PersonId, count: int, is_whole: bool) -> None:
    """Against what they are known to have set aside. The GM sees the table, and may have mistyped that number."""
    known = draft.table_game.cards_set_aside(draft.state, who)
    if known is None or count in known or (count < known.start and not is_whole):
        return
    number = f"{known[0]}–{known[-1]}" if len(known) > 1 else known[0]
    said = _("Cards that {name} set aside: {number}, not {count}.", name=draft.name(who), number=number, count=count)
    if draft.actor.who != GM:
        raise Illegal(said, _("Show just those, or ask the GM."))
    draft.answer(f"{said} {_('If that is a slip, `undo`.')}")


def _is_untold(scored: ScoredHand | None) -> bool:
    return scored is not None and UNTOLD in scored.facts


def _agrees(earlier: ScoredHand, scored: ScoredHand) -> bool:
    is_same_total = earlier.facts.get("total") in (None, scored.facts.get("total"))
    return is_same_total and scored.score[: len(earlier.score)] == earlier.score


def _adds_to_it(position: Position, who: PersonId, cards: Cards) -> bool:
    with suppress(Refusal):
        return _agrees(reading_of(position, who), position.table_game.read_hand(position, "", cards))
    return False


def _tell(draft: Draft, shown: Shown, scored: ScoredHand | None) -> None:
    if scored:
        draft.table_game.check_against_play(draft, shown.who, scored)
    if scored and shown.who in draft.hand.piles.shown:
        earlier, name = reading_of(draft, shown.who), draft.name(shown.who)
        said = _("{name} has announced: {hand}.", name=name, hand=draft.table_game.describe(earlier))
        if not _agrees(earlier, scored):
            raise Illegal(said, _("This does not agree with it. To correct the hand, `undo` first."))
        if shown.in_part and scored.score == earlier.score:
            raise Illegal(said, _("This tells no more. Give more of the hand."))
    draft.emit(shown)
    flow.advance(draft)


def _shower(draft: Draft) -> PersonId:
    _check_may_show(draft)
    _reach_showdown(draft)
    who, piles = flow.player(draft), draft.hand.piles
    if who in piles.shown and who not in piles.told_in_part:
        said = _("{name} has shown already. To correct the cards, `undo` first.", name=draft.name(who))
        raise Illegal(said) if draft.mover is not None else flow.not_now(draft, said)
    flow.check_not_folded(draft, who)
    if who not in contenders(draft.hand):
        raise flow.not_now(draft, _("{name} has no move to make now.", name=draft.name(who)))
    return who


def _check_may_show(position: Position) -> None:
    hand = position.hand
    if position.state.virtual:
        raise flow.not_now(position, _("Virtual cards show themselves at the showdown."))
    for who in filter(hand.can_bet, hand.players):
        if (owed := hand.round.owed_by(who)) and not hand.covers_the_rest(who):
            raise Illegal(
                _("{name} still has {amount} to call.", name=position.name(who), amount=position.amount(owed)),
                _("Finish the betting first, with `call` or `fold`."),
            )
    for who in banker.players_against(hand) if hand.has_banker else ():
        if not hand.total_of(who):
            raise Illegal(_("{name} has not staked. Finish with `bet N` or `fold` first.", name=position.name(who)))


def _reach_showdown(draft: Draft) -> None:
    phases = draft.table_game.phases
    ahead = phases[phases.index(flow.current_phase(draft)) :]
    if draft.hand.piles.counted and any(isinstance(phase, Skippable) for phase in ahead):
        draft.emit(CountLost())
    if draft.hand.phase != SHOWDOWN:
        close_round(draft)
        flow.enter(draft, phases[-1])
        flow.advance(draft)


def read_show(draft: Draft, words: Words) -> Show | Announce | NameHand:
    _check_may_show(draft)
    words.expect(_("cards"))
    if words.accept(SUITED):
        return Announce(None, words.number(_("the number of cards")))
    if (total := _read_total(words)) is None:
        return Show(()) if words.accept(NONE) else _read_hand(draft.table_game, words)
    words.accept(",")
    return Announce(total, words.number(_("the number of cards")) if words.accept(SUITED) or words else None)


def _read_hand(game: TableGame[Any], words: Words) -> Show | NameHand:
    """Cards come first, since an author may call a hand after one."""
    try:
        cards = game.read_cards(words.copy().card_words())
    except Refusal:
        if named := game.read_hand_name(words):
            return NameHand(named)
        raise
    words.rest()
    return Show(cards)


def _read_total(words: Words) -> int | None:
    """`total 5`, `= 5` or `=5`"""
    if words.accept(TOTAL, "="):
        return words.number(_("the total"))
    if not words.left[0].text.startswith("="):
        return None
    typed = words.take(_("the total")).text
    if (total := whole_number(typed[1:])) is None:
        refusal = Incomplete if typed in ("=+", "=-") else Malformed
        raise refusal(_("{word} is not a whole number.", word=shorten(typed[1:])))
    return check_amount(total)


COMMAND = Command(
    SHOW,
    read_show,
    Topic.HAND,
    mark("[NAME:] show CARDS | HAND [RANKS] | total N [suited N]"),
    mark(
        "Name a player's real cards, or only what matters: `JJ`, `flush` or `two pair K 9` in poker, `=5 2` for a "
        "total and the cards of the suit. The last `show` settles the hand, unless the winner depends on more."
    ),
    mark("Anna: show Jd Jh 7c 5s 3d"),
    short="s",
    keywords=(TOTAL, SUITED),
    kind=Kind.MOVE,
    takes=("hand",),
)
