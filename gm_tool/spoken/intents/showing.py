"""Real hands as they are announced: by their cards, their name or their total."""

from gm_tool.core.language.catalog import _, current_language
from gm_tool.core.language.keywords import BOARD, DRAW, KEEP, SUITED
from gm_tool.core.language.refusal import Incomplete, Refusal, Unreadable, two_readings
from gm_tool.core.language.words import Words
from gm_tool.core.model.card_spelling import is_suit_word
from gm_tool.core.model.hand import Announcement
from gm_tool.core.model.state import ONLOOKER
from gm_tool.core.table.bet_range import SHOW, TOTAL
from gm_tool.spoken.intents.plain_lines import moves
from gm_tool.spoken.lexicon import first_phrase
from gm_tool.spoken.order import Keyword, Orders, Reading, as_line
from gm_tool.spoken.said import Said
from gm_tool.spoken.slots.cards import FLUSH, HIGH_CARD, PAIR, WHOLE_HAND, Called, CardWords, read_at_table, spelled_out
from gm_tool.spoken.slots.numbers import Amount, number_at

LARGEST_SAID_TOTAL = 39
"""Nobody takes cards past this, so `77` is two sevens."""


def show(said: Said) -> Reading | None:
    words: CardWords = said.get("cards")
    as_cards, as_total = _as_cards(said, words), _as_total(said, words)
    if as_cards and as_total:
        return Reading(_cards_or_total(said, words, as_cards, as_total))
    orders = as_total or as_cards or _as_name(said, words)
    return Reading(orders) if orders else None


def show_early(said: Said) -> Reading | None:
    """A show ends the betting, so bare cards make one only when they are asked for, or come with a name."""
    if (reading := show(said)) is None:
        return None
    words: CardWords = said.get("cards")
    is_number = words.end - words.start == 1 and said.line.words[words.start].number is not None
    is_doubtful = is_number or (said.awaits(DRAW) and len(words.called.spelled) < WHOLE_HAND and not words.called.hand)
    if said.subjects and not is_doubtful:
        return reading
    line = as_line(reading.orders)
    raise Unreadable(_("To show a hand, write `{line}`.", line=line)).offering(line)


def _as_cards(said: Said, words: CardWords) -> Orders | None:
    called = words.called
    spelled = spelled_out(called)
    if (cards := read_at_table(said.position, spelled)) is None:
        return None
    if _has_short_show(said, words) and len(cards) > WHOLE_HAND:
        return None  # `в ВВ753` has one jack too many to be all cards.
    if not _tells_its_name(said, called, len(cards), all(said.position.table_game.face(card).suit for card in cards)):
        return None
    orders = moves(said, SHOW, " ".join(spelled))
    if (called.is_by_kind or called.hand) and not called.is_pocket and _may_lie_on_board(said, spelled):
        if called.hand not in (None, HIGH_CARD):
            return None
        message = _(
            "Part of that hand may lie on the board. Give the player's own cards, as in `{line}`.", line=as_line(orders)
        )
        raise Incomplete(message).offering(as_line(orders))
    return orders


def _has_short_show(said: Said, words: CardWords) -> bool:
    return said.line.has(words.start, "short_show")


def _tells_its_name(said: Said, called: Called, count: int, has_suits: bool) -> bool:
    """Whether the cards alone say as much as the name that was given to them."""
    if called.hand is None or called.hand == HIGH_CARD:
        return True
    if FLUSH in called.hand:
        return count >= WHOLE_HAND and has_suits
    fewest = {PAIR: 2, "three of a kind": 3, "two pair": 4, "four of a kind": 4}.get(called.hand, WHOLE_HAND)
    return count >= fewest


def _may_lie_on_board(said: Said, spelled: tuple[str, ...]) -> bool:
    """With an ace on the board, a pair of aces is one ace in the hand."""
    if not said.game_has(BOARD):
        return False
    position = said.position
    own, board = read_at_table(position, spelled) or (), position.hand.piles.board
    own_ranks, shared_ranks = ({position.table_game.face(card).rank for card in cards} for cards in (own, board))
    return bool(own_ranks & shared_ranks) or len(board) < WHOLE_HAND


def _as_name(said: Said, words: CardWords) -> Orders | None:
    """By one of the usual names with the ranks that decide, or by a name that only this game has."""
    called, game = words.called, said.position.table_game
    ways = [said.line.text(words.start, words.end)]
    if called.hand:
        ranks = [word for word in dict.fromkeys(called.spelled) if not is_suit_word(word) or len(word) == 1]
        if not ranks or read_at_table(said.position, tuple(ranks)):
            names = (first_phrase("hands", called.hand, current_language()), called.hand)
            ways[:0] = (" ".join([name, *ranks]) for name in names)
    for way in ways:
        try:
            rest = Words.of(way)
            if game.read_hand_name(rest) and not rest:
                return moves(said, SHOW, way)
        except Refusal:
            continue
    return None


def _as_total(said: Said, words: CardWords) -> Orders | None:
    """A lone number. With no verb it has to be what the table is asking for."""
    found = number_at(said.line, words.start)
    if found is None or found.end != words.end:
        return None
    number: Amount = found.value
    if any(option.takes == SUITED for option in said.options) and not number.has_sign:
        return moves(said, SHOW, Keyword(SUITED), number)
    is_bare = not said.subjects and words.start == 0
    may_be_one_card = said.position.table_game.hand_size == 1 or said.game_has(KEEP)
    if (is_bare and may_be_one_card) or not _may_be_total(said, number):
        return None
    return moves(said, SHOW, Keyword(TOTAL), number)


def _may_be_total(said: Said, total: Amount) -> bool:
    try:
        said.position.table_game.read_announced(said.position, "", Announcement(total.number, None))
    except Refusal:
        return False
    return True


def _cards_or_total(said: Said, words: CardWords, as_cards: Orders, as_total: Orders) -> Orders:
    """One number may spell several cards."""
    number, position = said.line.words[words.start].number, said.position
    cards = read_at_table(position, words.called.spelled) or ()
    try:
        position.table_game.check_cards(position.table_rules, cards)
    except Refusal:
        return as_total
    if number is None or len(cards) < 2:
        return as_total
    if number > LARGEST_SAID_TOTAL:
        return as_cards
    raise two_readings(as_line(as_total), as_line(as_cards))


def show_total_and_suit(said: Said) -> Reading | None:
    """`10, two squares` tells how many are of the dice's suit. As cards it would be a ten and a two."""
    total, (count, is_in_words), suit = said.get("total"), said.get("suited"), said.get("suit")
    cards = read_at_table(said.position, (str(count), suit))
    if not cards or not _may_be_total(said, total):
        return None
    game = said.position.table_game
    told = moves(said, SHOW, Keyword(TOTAL), total, Keyword(SUITED), count)
    if is_in_words and game.face(cards[0]).suit in [die.suit for die in game.view(said.position, ONLOOKER).dice]:
        return Reading(told)
    raise two_readings(as_line(told), as_line(moves(said, SHOW, total, count, suit)))


INTENTS = (show, show_early, show_total_and_suit)
