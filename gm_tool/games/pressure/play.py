"""Playing a test: it is declared, `auto` lays, the judge decides, and a stalemate opens the next round."""

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import HAND_SIZE, Cards, without
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.playing_cards import SUITS, lacks_suit, spell
from gm_tool.core.model.state import GM
from gm_tool.games.pressure.contest import Contest, Outcome, Side
from gm_tool.games.pressure.deck import AUTO_CHANCE, Spent, chance_for, check_deck_serves, draw_up, keep_decks_apart
from gm_tool.games.pressure.events import Cancelled, Declared, Resolved
from gm_tool.games.pressure.judge import auto_lay, resolve
from gm_tool.games.pressure.modifiers import consequences, with_modifiers
from gm_tool.games.pressure.parser.beats import with_choices
from gm_tool.games.pressure.parser.checks import check_cards, check_need
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Tests, deck_at
from gm_tool.games.pressure.tasks import for_task, offer_to_close, offer_to_count_for_task, offer_to_declare_for_task


def begin(draft: Draft, contest: Contest, rules: PressureRules, beat_words: Words | None) -> None:
    """Declare the test, or resolve it at once if anyone's cards are given."""
    if contest.task:
        contest = for_task(draft, contest, rules)
    check_need(contest, rules)
    check_cards(contest, rules)
    if draft.state.part(Tests).open:
        draft.emit(Cancelled())
    keep_decks_apart(draft)
    if not any(side.has_laid for side in contest.everyone):
        if beat_words is not None:
            raise too_early_to_beat()
        _declare(draft, contest, draft.state.virtual)
        offer_to_declare_for_task(draft, contest)
        return
    if draft.state.virtual:
        draw_up(draft, contest.holders, rules)
        for side in contest.everyone:
            check_holds(draft, side)
    reveal(draft, contest, rules, draft.state.virtual, beat_words)


def too_early_to_beat() -> Illegal:
    return Illegal(_("The cards are not turned over yet. Use `beat` once both sides have laid."))


def unseen_cards(contest: Contest, rules: PressureRules) -> Cards:
    """The deck without the cards on the table, and without those that jokers were said to stand for."""
    deck = without(rules.cards, contest.laid + contest.stand_ins)
    for rank in filter(lacks_suit, contest.laid):
        deck = without(deck, [next(rank + suit for suit in SUITS if rank + suit in deck)])
    return deck


def check_holds(draft: Draft, side: Side) -> None:
    hand = deck_at(draft.state).hands.get(side.who, ())
    if missing := without(side.laid, hand):
        raise Illegal(
            _("{name} does not hold {cards}.", name=draft.name(side.who), cards=spell(missing)),
            _("Name cards from that hand, with their suits, or write `auto`."),
        )


def lay_for_auto(draft: Draft, contest: Contest, rules: PressureRules, is_virtual: bool) -> Contest:
    """Every side ends up with cards. With real cards, `auto` draws five that are not on the table."""
    drawn: Cards = ()
    if not is_virtual and (hands := sum(side.auto for side in contest.everyone)):
        check_deck_serves(hands, rules, on_table=len(contest.laid + contest.stand_ins))
        drawn = chance_for(draft, AUTO_CHANCE).shuffled(unseen_cards(contest, rules))
    for place, side in enumerate(contest.everyone):
        if side.auto:
            hand = deck_at(draft.state).hands[side.who] if is_virtual else drawn[:HAND_SIZE]
            drawn = drawn[HAND_SIZE:]
            contest = contest.with_side(place, replace(side, cards=auto_lay(hand, side, rules)))
        elif side.cards is None:
            contest = contest.with_side(place, replace(side, cards=()))
    return contest


def ready_pairs(contest: Contest, rules: PressureRules, beat_words: Words | None) -> list[Contest]:
    """For the judge, once everyone has cards."""
    check_cards(contest, rules)
    pairs = contest.pairs
    chosen = {} if beat_words is None else with_choices(beat_words, dict(enumerate(pairs)))
    return [chosen.get(place, pair) for place, pair in enumerate(pairs)]


def reveal(draft: Draft, contest: Contest, rules: PressureRules, is_virtual: bool, beat_words: Words | None) -> None:
    """The modifiers are read once, so one pair's consequences do not weigh on the next."""
    contest = lay_for_auto(draft, with_modifiers(contest, draft.state, rules), rules, is_virtual)
    pairs = ready_pairs(contest, rules, beat_words)
    if is_virtual:
        for side in contest.everyone:
            if side.laid:
                draft.emit(Spent(side.who, side.laid))
    verdicts = [resolve(pair, rules) for pair in pairs]
    for place, (pair, verdict) in enumerate(zip(pairs, verdicts, strict=True)):
        changes = consequences(draft.state, pair, verdict)
        draft.emit(Resolved(pair, verdict, changes=changes, place=place, pairs=len(pairs)))
    offer_to_count_for_task(draft, contest, sum(verdict.gained for verdict in verdicts))
    offer_to_close(draft, contest.task)
    replay_stalemates(draft, is_virtual)


def replay_stalemates(draft: Draft, is_virtual: bool) -> None:
    """Of many, only those who are level play again."""
    latest = draft.state.part(Tests).latest
    assert latest is not None
    if level := [pair.contest for pair in latest.pairs if pair.verdict.outcome == Outcome.STALEMATE]:
        contest = Contest.of_pairs(level)
        _declare(draft, contest.with_everyone(list(map(for_next_round, contest.everyone))), is_virtual, is_replay=True)


def for_next_round(side: Side) -> Side:
    """Bonuses, modifiers and helpers stay. Cards and aces up the sleeve are spent."""
    kept = ("bonus", "working", "typed_bonus", "modifier", "helpers")
    return Side(side.who, **{field: getattr(side, field) for field in kept})


def _declare(draft: Draft, contest: Contest, is_virtual: bool, is_replay: bool = False) -> None:
    rules = draft.rules(PressureRules, NAME)
    desk = draft.state.table.test_desk if is_replay and draft.actor.who != GM else draft.actor.desk
    draft.emit(Declared(with_modifiers(contest, draft.state, rules), is_replay, is_virtual, desk))
    if is_virtual:
        draw_up(draft, contest.holders, rules)
