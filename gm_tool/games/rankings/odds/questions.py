"""`odds` for hands that are typed."""

from collections import Counter
from typing import NamedTuple

from gm_tool.core.language.catalog import _, _n
from gm_tool.core.language.keywords import DRAW, NONE
from gm_tool.core.language.refusal import Ambiguous, Illegal
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import Cards, without
from gm_tool.core.model.odds import check_whole_hand
from gm_tool.core.model.report import Result
from gm_tool.core.model.rules import Banker
from gm_tool.games.rankings.calculator import read_table
from gm_tool.games.rankings.judge import Dice, Judge, check_size
from gm_tool.games.rankings.odds.draws import every_draw, one_draw
from gm_tool.games.rankings.odds.shifts import ShiftOdds
from gm_tool.games.rankings.odds.winning import typed_holding, winning_odds
from gm_tool.games.rankings.poker import draws
from gm_tool.games.rankings.poker.judge import PokerJudge
from gm_tool.games.rankings.totals.shifts import can_count

MOST_HANDS = 30


class Setting(NamedTuple):
    """What the game's steps and the table add to a question."""

    seed: bytes
    most_drawn: int | None = None
    """If it has a draw."""
    shifts: bool = False
    """Whether the cards that are not selected are swapped for new ones, which may be added."""
    banker: Banker | None = None
    board: Cards = ()
    dice: Dice | None = None
    players: int = 2


def typed_odds(ranking: Judge, words: Words, setting: Setting) -> Result:
    """`[board CARDS] [NAME:] CARDS [vs CARDS | auto]…`, or `CARDS draw CARDS`."""
    is_draw_poker = setting.most_drawn is not None and draws.can_count(ranking)
    board, hands = read_table(ranking, words.until(DRAW) if is_draw_poker else words, may_be_unknown=True)
    board = board or setting.board
    ranking.deck.check(sum(hands.values(), board))
    if len(board) > ranking.layout.board:
        ranking.check_board(board)
    if len(hands) == 1:
        (held,) = hands.values()
        if setting.most_drawn is not None and draws.can_count(ranking):
            return _draws(ranking, held, words, setting.most_drawn)
        if setting.shifts and can_count(ranking, setting.dice):
            check_whole_hand(held, ranking.layout.usual)
            return ShiftOdds(ranking, setting.dice).every_selection(held, ranking.layout.fewest)
        hands |= {f"?{number}": () for number in range(1, 2 if setting.banker else setting.players)}
    words.finish()
    return _winning(ranking, hands, board, setting)


def _draws(ranking: PokerJudge, held: Cards, words: Words, most: int) -> Result:

    deck = ranking.deck
    ranking.read("", held)
    if any(map(deck.lacks_suit, held)):
        raise Ambiguous(_("The chance of a flush depends on the suits."), _("Give each card its suit, as in `Jc Js`."))
    if not words.accept(DRAW):
        return every_draw(held, ranking, most)
    words.expect(_("cards"))
    discard = () if words.accept(NONE) else deck.read(words.card_words())
    words.finish()
    if missing := without(discard, held):
        raise Illegal(
            _("That hand has no {cards}.", cards=deck.spell(missing)),
            _("Name the discards with their suits, or write `none`."),
        )
    if len(discard) > most:
        raise Illegal(_n("At most {count} card may be swapped.", "At most {count} cards may be swapped.", most))
    return one_draw(held, ranking, discard)


def _winning(ranking: Judge, hands: dict[str, Cards], board: Cards, setting: Setting) -> Result:

    if not any(hands.values()):
        raise Illegal(_("Give the cards of at least one hand."))
    if len(hands) > MOST_HANDS:
        raise Illegal(_("The deck has too few cards for so many hands. Leave some out."))
    for cards in filter(None, hands.values()):
        check_size(len(cards), 1, ranking.layout.most)
    notes = []
    if ranking.suits_matter and any(map(ranking.deck.lacks_suit, sum(hands.values(), board))):
        board, *suited = _with_suits(ranking, [board, *hands.values()])
        hands = dict(zip(hands, suited, strict=True))
        notes.append(_("Cards with no suit were given suits that differ as far as they can."))
    holdings = {name: typed_holding(ranking, cards, setting.shifts) for name, cards in hands.items()}
    return winning_odds(ranking, holdings, board, setting.dice, setting.seed, notes, banker=setting.banker)


def _with_suits(ranking: Judge, groups: list[Cards]) -> list[Cards]:
    deck = ranking.deck
    taken = [card for cards in groups for card in cards if not deck.lacks_suit(card)]
    done = []
    for cards in groups:
        own = [card for card in cards if not deck.lacks_suit(card)]
        for rank in filter(deck.lacks_suit, cards):
            here, anywhere = Counter(map(deck.suit_of, own)), Counter(map(deck.suit_of, taken))
            free = [card for card in without(deck.cards, taken) if deck.rank_of(card) == rank]
            own.append(min(free, key=lambda card: (here[deck.suit_of(card)], anywhere[deck.suit_of(card)])))
            taken.append(own[-1])
        done.append(tuple(own))
    return done
