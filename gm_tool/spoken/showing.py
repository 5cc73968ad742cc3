"""Real hands as they are announced: by their cards, their name or their total."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import BOARD, KEEP, SUITED, WITH
from gm_tool.core.language.refusal import Incomplete, Refusal, two_readings
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.hand import Announcement
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import ONLOOKER
from gm_tool.core.table.bet_range import FOLD, SHOW, TOTAL
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.betting import find_movers, with_no_words
from gm_tool.spoken.card_moves import lays
from gm_tool.spoken.cards import WHOLE_HAND, ends_in_a_hands_name, names_a_hand, read_at_table, table_cards
from gm_tool.spoken.phrases import Amount, remove, skip, spell, take, take_number
from gm_tool.spoken.sentence import Sentence, plain

LARGEST_SAID_TOTAL = 39
"""Nobody takes cards past this, so `77` is two sevens."""


def _may_be_total(sentence: Sentence, total: int) -> bool:
    try:
        sentence.position.table_game.read_announced(sentence.position, "", Announcement(total, None))
    except Refusal:
        return False
    return True


def announced(sentence: Sentence, needs_word: bool) -> str | None:
    """`total 5 with 2 in suit`, `2 suited`; and unless it `needs_word`, a lone `5`."""
    rest = sentence.rest.copy()
    remove(rest, say.EXACTLY)
    has_total = remove(rest, TOTAL, say.SUM_IS, say.IN_TOTAL, "=")
    has_suited = remove(rest, SUITED, say.OF_THE_SUIT)
    if has_total or has_suited:
        remove(
            rest, say.ASIDES, say.IN_CARDS, say.BETWEEN_CARDS, say.SMALL_WORDS, say.ARTICLES, say.HAS, say.BUT, ",", ":"
        )
    first, second = take_number(rest), take_number(rest) or (Amount(0) if take(rest, say.NOT_ONE) else None)
    if first is None or rest:
        return None
    if second:
        return plain(TOTAL, first, local(SUITED), second) if has_total or has_suited else None
    if has_suited:
        return None if has_total else plain(SUITED, first)
    if has_total:
        return plain(TOTAL, first)
    if any(option.takes == "suited" for option in sentence.asked_at_table()) and not first.has_sign:
        return plain(SUITED, first)
    return plain(TOTAL, first) if not needs_word and _may_be_total(sentence, first.number) else None


def _total_and_count(sentence: Sentence) -> str | None:
    """`10, two squares` tells how many are of the dice's suit. As cards it would be a ten and a two."""
    rest, position = sentence.rest.copy(), sentence.position
    remove(rest, say.EXACTLY)
    total = take_number(rest)
    if total is None or not rest.accept(",", WITH) or not _may_be_total(sentence, total.number):
        return None
    skip(rest, WITH)
    is_in_words = not rest.at_number()
    count = take_number(rest)
    cards = read_at_table(position, [str(count), spell(rest.left)]) if count and len(rest.left) == 1 else None
    if count is None or count.has_sign or not cards:
        return None
    told = plain(TOTAL, total, local(SUITED), count)
    suits = [die.suit for die in position.table_game.view(position, ONLOOKER).dice]
    if is_in_words and position.table_game.face(cards[0]).suit in suits:
        return told
    raise two_readings(sentence.move(SHOW, told), sentence.move(SHOW, total, count, spell(rest.left)))


def shown(sentence: Sentence, needs_word: bool) -> str | None:
    skip(sentence.rest, say.ASIDES, say.THAT_THEY_HAVE, say.EXACTLY, say.HAS, say.THEIR_CARDS)
    if sentence.rest and sentence.rest.left[0].text.startswith("="):
        return sentence.move(SHOW, spell(sentence.rest.left))
    is_pocket = remove(sentence.rest, say.POCKET)
    spelled = table_cards(sentence.position, sentence.rest.copy())
    if spelled and not is_pocket and names_a_hand(sentence.rest):
        _check_is_not_of_the_board(sentence, spelled)
    total = announced(sentence, needs_word and not _is_asked_for_a_total(sentence)) or _total_and_count(sentence)
    told = _cards_or_total(sentence, spelled, total) if spelled and total else total or spelled
    return told and sentence.move(SHOW, told)


def _check_is_not_of_the_board(sentence: Sentence, spelled: str) -> None:
    """With an ace on the board, a pair of aces is one ace in the hand."""
    if not sentence.game_has(BOARD):
        return
    position = sentence.position
    own, board = read_at_table(position, spelled.split()) or (), position.hand.piles.board
    own_ranks, shared_ranks = ({position.table_game.face(card).rank for card in cards} for cards in (own, board))
    if own_ranks & shared_ranks or len(board) < WHOLE_HAND:
        line = sentence.move(SHOW, spelled)
        said = _("Part of that hand may lie on the board. Give the player's own cards, as in `{line}`.", line=line)
        raise Incomplete(said).offering(line)


def check_hand_has_cards(sentence: Sentence) -> None:
    """For a line that could not be read. A hand's name alone decides nothing against another of its kind."""
    state = sentence.state
    if state.hand is None or state.virtual or not read_at_table(sentence.position, ["JJ77"]):
        return
    if any(map(ends_in_a_hands_name, sentence.rest.copy().split(","))):
        raise Incomplete(_("Name the hand's cards too, as in `JJ77`. A flush needs all five and the suit: `K9742h`."))


def _cards_or_total(sentence: Sentence, spelled: str, total: str) -> str:
    """One number may spell several cards."""
    if len(sentence.rest.left) > 1 or (number := sentence.rest.left[0].number) is None:
        return total
    if not _spells_a_hand(sentence.position, spelled):
        return total
    if number > LARGEST_SAID_TOTAL:
        return spelled
    raise two_readings(sentence.move(SHOW, total), sentence.move(SHOW, spelled))


def _spells_a_hand(position: Position, spelled: str) -> bool:
    cards = read_at_table(position, [spelled]) or ()
    try:
        position.table_game.check_cards(position.table_rules, cards)
    except Refusal:
        return False
    return len(cards) > 1


def _is_asked_for_a_total(sentence: Sentence) -> bool:
    return sentence.awaits(SHOW) and not _may_be_one_card(sentence)


def _may_be_one_card(sentence: Sentence) -> bool:
    return sentence.position.table_game.hand_size == 1 or sentence.game_has(KEEP)


def goes_bust(sentence: Sentence) -> str | None:
    """Against a banker it costs what a fold costs, so the total does not matter."""
    find_movers(sentence)
    hand = sentence.state.hand
    if hand is None or sentence.state.virtual or sentence.is_everyone:
        return None
    take(sentence.rest, WITH, say.SMALL_WORDS)
    if total := announced(sentence, needs_word=False):
        return sentence.move(SHOW, total)
    return with_no_words(FOLD)(sentence) if hand.has_banker else None


def shows(sentence: Sentence) -> str | None:
    if not sentence.subjects and table_cards(sentence.position, sentence.rest) is None:
        find_movers(sentence)
    if not sentence.rest:
        return sentence.move(SHOW)
    return lays(sentence.copy()) or (shown(sentence, needs_word=False) if sentence.state.hand else None)
