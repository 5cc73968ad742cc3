"""Spoken moves with cards and dice."""

import re

from gm_tool.core.language.keywords import (
    ALL,
    AND,
    AUTO,
    BOARD,
    DEAL,
    DEALER,
    DESTINY,
    DISCARD,
    DRAW,
    GAIN,
    KEEP,
    MISDEAL,
    MIXED,
    NONE,
    POWER,
    ROLL,
    SLEEVE,
    WITH,
)
from gm_tool.core.language.refusal import two_readings
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.table.bet_range import FOLD
from gm_tool.core.table.dealing import next_dealer
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.betting import check_undeclined, find_movers, with_no_words
from gm_tool.spoken.cards import are_playing_cards, card_words, table_cards
from gm_tool.spoken.phrases import is_only, remove, skip, spell, take, take_amount, take_number
from gm_tool.spoken.sentence import Frame, Sentence, plain, take_person

_LAY_WORDS = (MIXED, SLEEVE, DESTINY, POWER)
JOINED_DICE = re.compile(r"([+−-]?\d+)(\D+)")


def chosen_cards(sentence: Sentence) -> str | None:
    """How many real cards, or which virtual ones."""
    rest = sentence.rest.copy()
    skip(rest, say.ASIDES, say.KEEPS_IT, say.IN_TOTAL)
    if len(rest.left) > 1 and take_number(Words(rest.line, rest.left[1:])):
        take(rest, ALL, say.EVERYTHING)  # `all five`
    if (word := rest.accept(NONE, AUTO) or (NONE if take(rest, say.NO_CARDS) else None)) and is_only(
        rest, say.IN_CARDS
    ):
        return local(word)
    if not sentence.state.virtual and take(both := rest.copy(), say.BOTH):
        return "2" if is_only(both, say.IN_CARDS, say.ANEW, say.SET_ASIDE) else None
    if not sentence.state.virtual and (amount := take_amount(rest)) and amount.unit in (None, say.IN_CARDS):
        return str(amount) if is_only(rest, say.IN_CARDS, say.ANEW, say.SET_ASIDE) else None
    return "0" if spell(rest.left) == "0" else table_cards(sentence.position, sentence.rest)


def picks(move: str) -> Frame:
    def frame(sentence: Sentence) -> str | None:
        find_movers(sentence)
        if not sentence.game_has(move):
            return None
        chosen = chosen_cards(sentence) if sentence.rest else ""
        return None if chosen is None else sentence.move(move, chosen)

    return frame


def discards(sentence: Sentence) -> str | None:
    """Where discards are replaced, that is the draw."""
    find_movers(sentence)
    is_draw = sentence.awaits(DRAW) or not sentence.game_has(DISCARD)
    return picks(DRAW if is_draw else DISCARD)(sentence)


def throws_away(sentence: Sentence) -> str | None:
    """Alone it folds, and with cards or a count it discards."""
    return with_no_words(FOLD)(sentence.copy()) or discards(sentence)


def stands_pat(sentence: Sentence) -> str | None:
    find_movers(sentence)
    if sentence.awaits(DRAW) and not sentence.is_everyone and is_only(sentence.rest, say.OF_THE_HAND, say.IN_CARDS):
        return sentence.move(DRAW, local(NONE))
    return None


def keeps_own(sentence: Sentence) -> str | None:
    """`keeps hers`"""
    return stands_pat(sentence) if take(sentence.rest, say.THEIR_OWN) else None


def sets_aside(sentence: Sentence) -> str | None:
    """`sets two aside`"""
    return picks(KEEP)(sentence) if remove(sentence.rest, say.SET_ASIDE) else None


def adds_cards(sentence: Sentence) -> str | None:
    if not (sentence.rest and sentence.awaits(KEEP)):
        return None
    remove(sentence.rest, say.TO_THE_KEPT)
    rest = sentence.rest.copy()
    if remove(rest, say.THE_NEW_CARD) and is_only(rest) and not sentence.state.virtual:
        return sentence.move(KEEP, 1)
    return picks(KEEP)(sentence)


def adds_no_cards(sentence: Sentence) -> str | None:
    is_all = is_only(sentence.rest, say.IN_CARDS, say.SET_ASIDE, say.ANEW)
    return sentence.move(KEEP, 0) if is_all and sentence.awaits(KEEP) else None


def takes_cards(sentence: Sentence) -> str | None:
    find_movers(sentence)
    return picks(DRAW)(sentence) if sentence.rest and sentence.awaits(DRAW) else None


def turn_move(move: str) -> Frame:
    """One that may name a card. `takes a card` names none."""

    def frame(sentence: Sentence) -> str | None:
        find_movers(sentence)
        if not sentence.game_has(move) or sentence.awaits(DRAW):
            return None
        if is_only(sentence.rest, say.ONE_CARD, say.MORE):
            return check_undeclined(sentence, sentence.move(move))
        cards = table_cards(sentence.position, sentence.rest)
        return cards and check_undeclined(sentence, sentence.move(move, cards))

    return frame


def gains(sentence: Sentence) -> str | None:
    """With a card it would give that card up, which `draws 5` does not say."""
    find_movers(sentence)
    return turn_move(GAIN)(sentence) if is_only(sentence.rest, say.ONE_CARD, say.MORE) else None


def lays(sentence: Sentence) -> str | None:
    options, rest = sentence.asked_in_test(), sentence.rest
    if not options:
        return None
    skip(rest, say.THEIR_CARDS, WITH, say.ASIDES)
    if word := rest.accept(NONE, AUTO) or (NONE if take(rest, say.NO_CARDS) else None):
        return sentence.move(options[0].move, local(word), spell(rest.left))
    spelled = card_words(rest.until(*_LAY_WORDS))
    return sentence.move(options[0].move, *spelled, spell(rest.left)) if are_playing_cards(spelled) else None


def rolls(sentence: Sentence) -> str | None:
    if not sentence.game_has(ROLL):
        return None
    rest = sentence.rest
    if len(rest.left) == 1 and (joined := JOINED_DICE.fullmatch(rest.left[0].text)):
        return sentence.move(ROLL, joined[1], joined[2])
    remove(rest, say.ASIDES, say.BETWEEN_CARDS, say.ARTICLES, say.ROLLS, say.SUIT_IS, say.OF_THE_DICE, ",", ":")
    numbers, suit = [], []
    while rest:
        if amount := take_number(rest):
            numbers.append(amount)
        else:
            suit.append(rest.left.pop(0))
    return sentence.move(ROLL, *numbers, spell(suit)) if len(suit) < 2 else None


def board(sentence: Sentence) -> str | None:
    remove(sentence.rest, say.BOARD_IS, BOARD)
    skip(sentence.rest, say.ASIDES, say.BECOMES, AND)
    cards = table_cards(sentence.position, sentence.rest) if sentence.game_has(BOARD) else None
    return sentence.move(BOARD, cards) if cards and len(sentence.subjects) < 2 else None


def deals(sentence: Sentence) -> str | None:
    find_movers(sentence)
    if not is_only(
        sentence.rest, say.OF_THE_HAND, ALL, say.DEALS, say.ANEW, *say.ORDINALS, say.AT_THE_TABLE, say.THAT_ONE
    ):
        return None
    subject = sentence.subject
    is_between_hands = sentence.state.hand is None
    if subject and is_between_hands and not sentence.is_labelled and subject.who != next_dealer(sentence.position):
        raise two_readings(f"{plain(DEALER, subject)}; {plain(DEAL)}", plain(DEALER, subject))
    return sentence.move(DEAL) if subject else plain(DEAL)


def new_hand_by(sentence: Sentence) -> str | None:
    """`new hand, Tom deals`"""
    rest = sentence.rest
    if sentence.subjects or sentence.state.hand or not take(rest, ",", ":"):
        return None
    is_dealing = remove(rest, say.DEALS, say.DEALS_NEXT, DEALER)
    skip(rest, say.ASIDES)
    dealer = take_person(sentence.state, rest, beginnings=False)
    if not (is_dealing and dealer and is_only(rest)) or (dealer.is_declined and not dealer.has_is):
        return None
    return plain(DEAL) if dealer.who == next_dealer(sentence.position) else f"{plain(DEALER, dealer)}; {plain(DEAL)}"


def numbered_hand(sentence: Sentence) -> str | None:
    """`hand two`, `вторая раздача`"""
    rest = sentence.rest
    skip(rest, say.ASIDES, say.ANEW)
    is_numbered = take(rest, *say.ORDINALS)
    is_hand = take(rest, say.A_HAND, DEAL)
    skip(rest, say.A_HAND)
    is_numbered = take_number(rest) is not None or take(rest, *say.ORDINALS) or is_numbered
    return plain(DEAL) if is_hand and is_numbered and is_only(rest) and not sentence.state.hand else None


def deals_again(sentence: Sentence) -> str | None:
    """During a hand it would void that one first, which is for the GM to say."""
    if sentence.state.hand and not (sentence.rest or sentence.subjects):
        raise two_readings(f"{plain(MISDEAL)}; {plain(DEAL)}", plain(MISDEAL))
    return deals(sentence)


def deals_next(sentence: Sentence) -> str | None:
    find_movers(sentence)
    return plain(DEALER, sentence.subject) if sentence.subject and is_only(sentence.rest) else None
