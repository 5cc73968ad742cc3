"""Reading the calculator's questions: `[board CARDS] [NAME:] CARDS vs [NAME:] CARDS…`"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import AUTO, BOARD, VS
from gm_tool.core.language.refusal import Incomplete, Malformed, Refusal
from gm_tool.core.language.vocabulary import means
from gm_tool.core.language.words import Words
from gm_tool.core.model.card_spelling import MOST_CARDS
from gm_tool.core.model.cards import UNSEEN, Cards
from gm_tool.core.model.event import Narration
from gm_tool.core.model.game import TableGame
from gm_tool.core.table.verdict import judgement, read_rivals
from gm_tool.games.rankings.judge import Dice, Judge


def judge(game: TableGame[Any], ranking: Judge, words: Words, dice: Dice | None = None) -> Narration:
    board, hands = read_table(ranking, words)
    if ranking.layout.board and not board:
        raise Incomplete(_("Start with the board, as in `board {cards}`.", cards=_some_board(ranking)))
    size = ranking.layout.most
    if list(hands) == ["1"] and len(both := hands["1"]) == 2 * size and size == ranking.layout.fewest:
        hands = {"1": both[:size], "2": both[size:]}
    readings = [ranking.read(name, cards, board, dice) for name, cards in hands.items()]
    ranking.deck.check(sum(hands.values(), board))
    return judgement(game, readings)


def _some_board(ranking: Judge) -> str:
    return " ".join(ranking.deck.cards[::-5][: ranking.layout.board])


def read_table(ranking: Judge, words: Words, may_be_unknown: bool = False) -> tuple[Cards, dict[str, Cards]]:
    """The board, which may come first or last, and the hands by name. An unknown hand, `auto`, has no cards."""

    def read_hand(typed: Sequence[str]) -> Cards:
        if may_be_unknown and len(typed) == 1 and (typed[0] == UNSEEN or means(typed[0], AUTO)):
            return ()
        return ranking.deck.read(typed)

    place = words.index(BOARD)
    is_a_name = place is not None and any(word.means(":") for word in words.left[place + 1 : place + 2])
    if place is None or is_a_name:
        return (), read_rivals(words, read_hand)
    if not ranking.layout.board:
        raise Malformed(_("This game has no board."))
    before = words.cut(place)
    words.accept(BOARD)
    words.expect(_("cards"))
    if before:
        return ranking.deck.read(words.card_words()), read_rivals(before, read_hand)
    board = _read_board(ranking, words)
    return board, read_rivals(words, read_hand)


def _read_board(ranking: Judge, words: Words) -> Cards:
    """It ends at a name, or where only one hand's cards are left."""
    first = words.left[: words.index(VS)]
    colon = next((place for place, word in enumerate(first) if word.means(":")), None)
    last = min(len(first) if colon is None else colon - 1, MOST_CARDS)
    found: dict[int, Cards] = {}
    for length in range(1, last + 1):
        with suppress(Refusal):
            found[length] = ranking.deck.read(Words(words.line, first[:length]).card_words())
    if not found:
        ranking.deck.read(Words(words.line, first[: max(last, 1)]).card_words())
        raise Incomplete(_("Missing: {what}.", what=_("cards")))
    room = ranking.layout.board
    if colon is not None:
        length = max(found)
    else:
        if last in found:
            room = min(room, len(found[last]) - ranking.layout.usual)
        length = max((length for length, cards in found.items() if len(cards) <= room), default=min(found))
    words.cut(length)
    words.accept(",", VS)
    return found[length]
