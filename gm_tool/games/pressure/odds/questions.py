"""`odds` for the pressure test: reading the question, what the asker may know, and the bonus for a wanted chance."""

import re
from bisect import bisect_left
from functools import cache

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import DURING, FOR, HAND, TABLE_WORD, VS
from gm_tool.core.language.limits import AMOUNT
from gm_tool.core.language.refusal import Ambiguous, Illegal
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import HAND_SIZE, Cards, without
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.odds import announced, check_whole_hand, whispered
from gm_tool.core.model.playing_cards import full_deck, lacks_suit
from gm_tool.core.model.report import Result
from gm_tool.core.model.state import GM
from gm_tool.games.pressure import play
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest, Side
from gm_tool.games.pressure.judge import auto_lay
from gm_tool.games.pressure.modifiers import with_modifiers
from gm_tool.games.pressure.odds.chances import Chances, Forecaster, chances_of, ways_to_lay
from gm_tool.games.pressure.odds.table import difficulty_table, table_data
from gm_tool.games.pressure.odds.text import tell_chances, tell_difficulty, tell_pairs, tell_ways
from gm_tool.games.pressure.parser.checks import check_cards
from gm_tool.games.pressure.parser.terms import read_for_calculator
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Tests, deck_at
from gm_tool.games.pressure.text import name_of

NEIGHBOURS = 2
"""A higher bonus changes what `auto` lays, and so may leave the chance a hair higher."""


def nearest_difficulty(pair: Contest, rules: PressureRules, seed: bytes, wanted: float) -> tuple[int, Chances]:
    """The lowest of those that come equally near, with its chances."""
    forecaster = Forecaster(rules, seed)

    @cache
    def chances(bonus: int) -> Chances:
        return forecaster.chances(pair.with_side(PASSIVE, replace(pair.sides[PASSIVE], bonus=bonus)))

    highest = _unbeatable(pair, rules)
    # Some hands win against any bonus, as with the Force of Destiny.
    wanted = max(wanted, chances(highest).success)
    crossing = bisect_left(range(highest), True, key=lambda bonus: chances(bonus).success <= wanted)
    near = range(max(crossing - NEIGHBOURS, 0), min(crossing + NEIGHBOURS, AMOUNT + 1))
    bonus = min(near, key=lambda bonus: abs(chances(bonus).success - wanted))
    return bonus, chances(bonus)


def _unbeatable(pair: Contest, rules: PressureRules) -> int:
    """A passive bonus above all that the active side can total. A higher one changes nothing."""
    active, passive = pair.sides
    cards = HAND_SIZE * max(map(rules.points, full_deck()))
    return min(cards + active.bonus + max(active.extra_points - passive.extra_points, 0) + 1, AMOUNT)


_PERCENT = re.compile(r"\s*(-?[0-9]{1,12}(?:[.,][0-9]+)?)\s*%(?!\S)")


def answer(draft: Draft, rules: PressureRules, words: Words) -> Narration:
    """`table`, a side `for N%`, or a test in which one side's cards may be its whole `hand`."""
    if words.index(VS) is None and words.accept(TABLE_WORD):
        words.finish()
        return announced(Result("odds", table_data(rules), difficulty_table(rules)))
    if (wanted := _take_wanted_chance(words)) is not None:
        return announced(_difficulty(draft, rules, words, wanted))
    choosers = _take_hand_words(words)
    contest, beat_words = read_for_calculator(draft.state, rules, words)
    for number in choosers:
        _check_hand(contest.sides[number], len(choosers))
    check_cards(contest, rules)
    contest, remarks = _with_cards_or_auto(contest)
    if beat_words is not None:
        if choosers or any(side.auto for side in contest.sides):
            raise Illegal(
                _("`beat` needs the cards that both sides laid. Leave it out: the odds beat in the usual way.")
            )
        (contest,) = play.ready_pairs(contest, rules, beat_words)
    if choosers:
        return announced(tell_ways(ways_to_lay(contest, choosers[0], rules, _seed(draft)), contest, remarks))
    return announced(tell_chances(chances_of(contest, rules, _seed(draft)), contest, remarks))


def _take_wanted_chance(words: Words) -> float | None:
    """Take `for N%`, wherever it stands, and give it as a share."""
    for place, word in enumerate(words.left):
        if (word.means(FOR) or word.means(DURING)) and (found := _PERCENT.match(words.line, word.end)):
            words.left[place:] = [each for each in words.left[place:] if each.start >= found.end()]
            share = float(found[1].replace(",", ".")) / 100
            if not 0 <= share <= 1:
                raise Illegal(_("A chance is from 0% to 100%."))
            return share
    return None


def _difficulty(draft: Draft, rules: PressureRules, words: Words, wanted: float) -> Result:
    contest, beat_words = read_for_calculator(draft.state, rules, words, rival=Side(GM))
    active, passive = contest.sides
    if passive.typed_bonus or passive.cards is not None or beat_words is not None:
        raise Illegal(_("`for N%` finds the passive side's bonus. Give that side no bonus and no cards."))
    check_cards(contest, rules)
    contest = replace(contest, sides=(replace(active, auto=active.cards is None), replace(passive, auto=True)))
    bonus, chances = nearest_difficulty(contest, rules, _seed(draft), wanted)
    return tell_difficulty(bonus, chances, contest, wanted, _suit_remarks(contest))


def answer_now(draft: Draft, asker: PersonId | None) -> Narration | None:
    """The open test. Every side but the asker's is `auto`, whatever it holds or has laid face down."""
    tests, rules = draft.state.part(Tests), draft.rules(PressureRules, NAME)
    if tests.open is None or asker not in (None, *tests.open.holders):
        return None
    contest = with_modifiers(tests.open, draft.state, rules)
    hidden = [
        side if side.who == asker else replace(side, cards=None, auto=True, mixed=False) for side in contest.everyone
    ]
    pairs = [pair for pair in contest.with_everyone(hidden).pairs if asker in (None, *pair.holders)]
    hand = deck_at(draft.state).hands.get(asker, ()) if asker is not None and tests.open_is_virtual else ()
    if asker is not None and hand and not contest.everyone[contest.holders.index(asker)].has_laid:
        result = _ways_against_first(draft, rules, pairs, asker, hand)
    else:
        result = _chances_now(draft, rules, pairs, asker, hand)
    return announced(result) if asker is None else whispered(draft, asker, result)


def _ways_against_first(
    draft: Draft, rules: PressureRules, pairs: list[Contest], asker: PersonId, hand: Cards
) -> Result:
    number = pairs[0].holders.index(asker)
    pair = pairs[0].with_side(number, replace(pairs[0].sides[number], cards=hand))
    rival = name_of(draft, pair.sides[1 - number])
    remarks = (_("These chances are against {name}.", name=rival),) if len(pairs) > 1 else ()
    return tell_ways(ways_to_lay(pair, number, rules, _seed(draft)), pair, remarks)


def _chances_now(
    draft: Draft, rules: PressureRules, pairs: list[Contest], asker: PersonId | None, hand: Cards
) -> Result:
    def as_known(side: Side) -> Side:
        if side.who == asker and hand and side.auto:
            return replace(side, cards=auto_lay(hand, side, rules), auto=False)
        return replace(side, auto=side.cards is None)

    pairs = [pair.with_everyone(list(map(as_known, pair.sides))) for pair in pairs]
    chances = [chances_of(pair, rules, _seed(draft), aside=without(hand, pair.laid)) for pair in pairs]
    if len(pairs) == 1:
        return tell_chances(chances[0], pairs[0], _suit_remarks(pairs[0]))
    names = [name_of(draft, pair.sides[pair.crowd]) for pair in pairs]
    return tell_pairs(dict(zip(names, chances, strict=True)), pairs[0])


def _seed(draft: Draft) -> bytes:
    """The calculator's step has a secret of its own, which says nothing of the session's cards."""
    return draft.end_preview()


def _take_hand_words(words: Words) -> list[int]:
    """Take `hand` from before each side's cards. It gives the numbers of the sides that had it."""
    middle = words.index(VS)
    sides = [words.left] if middle is None else [words.left[:middle], words.left[middle + 1 :]]
    choosers = []
    for number, side in enumerate(sides):
        start = next((place + 1 for place, word in enumerate(side) if word.means(":")), 0)
        if side[start:] and side[start].means(HAND):
            words.left.remove(side[start])
            choosers.append(number)
    return choosers


def _check_hand(side: Side, choosers: int) -> None:
    if choosers > 1:
        raise Illegal(_("Only one side can give its `hand`. Give the other's laid cards, or `auto`."))
    check_whole_hand(side.laid)
    if any(map(lacks_suit, side.laid)):
        raise Ambiguous(_("The best way to lay a hand depends on the suits."), _("Give each card its suit."))
    if side.mixed or side.stand_ins:
        raise Illegal(_("A `hand` is not laid yet. Leave out `mixed`, and write a joker as a plain `X`."))


def _with_cards_or_auto(contest: Contest) -> tuple[Contest, tuple[str, ...]]:
    """As in `test`: with no cards on either side both are still to come, and otherwise a side with none lays none."""
    if not any(side.has_laid for side in contest.sides):
        active, passive = (replace(side, auto=True) for side in contest.sides)
        return replace(contest, sides=(active, passive)), ()
    remarks = _suit_remarks(contest)
    for number in (ACTIVE, PASSIVE):
        if not contest.sides[number].has_laid:
            contest = contest.with_side(number, replace(contest.sides[number], cards=()))
            remarks += (_("A side with only a bonus lays no cards. For five unknown ones, write `auto`."),)
    return contest, remarks


def _suit_remarks(contest: Contest) -> tuple[str, ...]:
    if any(map(lacks_suit, contest.laid)) and any(side.auto for side in contest.sides):
        return (_("The missing suits are assumed. Others would change the chances a little."),)
    return ()
