"""`odds` for the pressure test: reading the question, and what the asker may know."""

from msgspec.structs import replace

from gm_tool.core.cards import without
from gm_tool.core.draft import Draft
from gm_tool.core.event import Telling
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.odds import announced, check_whole_hand, whispered
from gm_tool.core.playing_cards import lacks_suit
from gm_tool.core.refusal import Ambiguous, Illegal
from gm_tool.core.report import Result
from gm_tool.core.vocabulary import TABLE_WORD, VS, keyword
from gm_tool.core.words import Words
from gm_tool.games.pressure import play
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest, Side
from gm_tool.games.pressure.laying import auto_lay
from gm_tool.games.pressure.odds.chances import chances_of, ways_to_lay
from gm_tool.games.pressure.odds.table import difficulty_table, table_data
from gm_tool.games.pressure.odds.wording import tell_chances, tell_ways
from gm_tool.games.pressure.reading import check_cards, read_for_calculator
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Tests

HAND = keyword("hand")


def answer(draft: Draft, rules: PressureRules, words: Words) -> Telling:
    """`table`, or a test in which one side's cards may be its whole `hand`."""
    if words.index(VS) is None and words.accept(TABLE_WORD):
        words.finish()
        return announced(Result("odds", table_data(rules), difficulty_table(rules)))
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
        contest, _verdict = play.judge(contest, rules, beat_words)
    if choosers:
        return announced(tell_ways(ways_to_lay(contest, choosers[0], rules), contest, remarks))
    return announced(tell_chances(chances_of(contest, rules, _seed(draft)), contest, remarks))


def answer_now(draft: Draft, asker: PersonId | None) -> Telling | None:
    """The open test. Every side but the asker's is `auto`, whatever it holds or has laid face down."""
    tests, rules = draft.state.part(Tests), draft.rules(PressureRules, NAME)
    if tests.open is None or asker not in (None, *play.holders(tests.open)):
        return None
    active, passive = (replace(side, cards=None, auto=True, mixed=False) for side in tests.open.sides)
    unknown = replace(tests.open, sides=(active, passive))
    if asker is None:
        return announced(tell_chances(chances_of(unknown, rules, _seed(draft)), unknown))
    number = play.holders(unknown).index(asker)
    own = tests.open.sides[number]
    hand = tests.deck.hands.get(asker, ()) if tests.open_is_virtual else ()
    if hand and not own.has_laid:
        contest = play.with_side(unknown, number, replace(own, cards=hand))
        result = tell_ways(ways_to_lay(contest, number, rules), contest)
    else:
        if hand and own.auto:
            own = replace(own, cards=auto_lay(hand, own, rules), auto=False)
        contest = unknown if own.cards is None else play.with_side(unknown, number, own)
        chances = chances_of(contest, rules, _seed(draft), aside=without(hand, own.laid))
        result = tell_chances(chances, contest, _suit_remarks(contest))
    return whispered(draft, asker, result)


def _seed(draft: Draft) -> bytes:
    """The calculator's step has a secret of its own, which says nothing of the session's cards."""
    return draft.curtain()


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
            contest = play.with_side(contest, number, replace(contest.sides[number], cards=()))
            remarks += (_("A side with only a bonus lays no cards. For five unknown ones, write `auto`."),)
    return contest, remarks


def _suit_remarks(contest: Contest) -> tuple[str, ...]:
    if any(map(lacks_suit, contest.laid)) and any(side.auto for side in contest.sides):
        return (_("The missing suits are assumed. Others would change the chances a little."),)
    return ()
