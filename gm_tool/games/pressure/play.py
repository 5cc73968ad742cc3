"""Turning the cards over: `auto` lays, the judge decides, and a stalemate opens the next round."""

from msgspec.structs import replace

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.core.draft import Draft
from gm_tool.core.language import _
from gm_tool.core.playing_cards import SUITS, lacks_suit, spell
from gm_tool.core.refusal import Illegal
from gm_tool.core.words import Words
from gm_tool.games.pressure.choices import read_choices
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest, Outcome, Side, Verdict
from gm_tool.games.pressure.deck import Spent, draw_up
from gm_tool.games.pressure.events import Declared, Resolved
from gm_tool.games.pressure.laying import auto_lay
from gm_tool.games.pressure.reading import check_cards
from gm_tool.games.pressure.resolution import resolve
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Tests


def with_side(contest: Contest, number: int, side: Side) -> Contest:
    active, passive = contest.sides
    return replace(contest, sides=(side, passive) if number == ACTIVE else (active, side))


def holders(contest: Contest) -> tuple[int, int]:
    return contest.sides[ACTIVE].who, contest.sides[PASSIVE].who


def unseen_cards(contest: Contest, rules: PressureRules) -> Cards:
    """The deck without the cards on the table, and without those that jokers were said to stand for."""
    deck = without(rules.cards, contest.laid + contest.stand_ins)
    for rank in filter(lacks_suit, contest.laid):
        deck = without(deck, [next(rank + suit for suit in SUITS if rank + suit in deck)])
    return deck


def check_holds(draft: Draft, side: Side) -> None:
    hand = draft.state.part(Tests).deck.hands.get(side.who, ())
    if missing := without(side.laid, hand):
        raise Illegal(
            _("{name} does not hold {cards}.", name=draft.name(side.who), cards=spell(missing)),
            _("Name cards from that hand, with their suits, or write `auto`."),
        )


def lay_for_auto(draft: Draft, contest: Contest, rules: PressureRules, is_virtual: bool) -> Contest:
    """Every side ends up with cards. With real cards, `auto` draws five that are not on the table."""
    drawn: Cards = ()
    if not is_virtual and any(side.auto for side in contest.sides):
        drawn = draft.chance("pressure.auto").shuffled(unseen_cards(contest, rules))
    for number, side in enumerate(contest.sides):
        if side.auto:
            hand = draft.state.part(Tests).deck.hands[side.who] if is_virtual else drawn[:HAND_SIZE]
            drawn = drawn[HAND_SIZE:]
            contest = with_side(contest, number, replace(side, cards=auto_lay(hand, side, rules)))
        elif side.cards is None:
            contest = with_side(contest, number, replace(side, cards=()))
    return contest


def judge(contest: Contest, rules: PressureRules, beat_words: Words | None) -> tuple[Contest, Verdict]:
    check_cards(contest, rules)
    if beat_words is not None:
        contest = replace(contest, choices=read_choices(beat_words, contest))
    return contest, resolve(contest, rules)


def reveal(draft: Draft, contest: Contest, rules: PressureRules, is_virtual: bool, beat_words: Words | None) -> None:
    contest, verdict = judge(lay_for_auto(draft, contest, rules, is_virtual), rules, beat_words)
    if is_virtual:
        for side in contest.sides:
            if side.laid:
                draft.emit(Spent(side.who, side.laid))
    conclude(draft, Resolved(contest, verdict))


def conclude(draft: Draft, resolved: Resolved) -> None:
    draft.emit(resolved)
    if resolved.verdict.outcome == Outcome.STALEMATE:
        active, passive = map(_for_next_round, resolved.contest.sides)
        declare(draft, Declared(replace(resolved.contest, sides=(active, passive), choices=()), is_replay=True))


def _for_next_round(side: Side) -> Side:
    """Bonuses and modifiers stay. Cards and aces up the sleeve are spent."""
    kept = ("bonus", "working", "typed_bonus", "modifier", "wound")
    return Side(side.who, **{field: getattr(side, field) for field in kept})


def declare(draft: Draft, declared: Declared) -> None:
    draft.emit(declared)
    if draft.state.virtual:
        draw_up(draft, holders(declared.contest), draft.rules(PressureRules, NAME))
