"""Bare answers to the question on the screen."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import BOARD, DRAW, NONE
from gm_tool.core.language.refusal import Unreadable, two_readings
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.move import Option
from gm_tool.core.table.bet_range import BET, CALL, CHECK, SHOW
from gm_tool.spoken.betting import bare_amount
from gm_tool.spoken.card_moves import JOINED_DICE, board, chosen_cards, lays, picks, rolls
from gm_tool.spoken.cards import WHOLE_HAND, card_words
from gm_tool.spoken.phrases import take_number
from gm_tool.spoken.sentence import Sentence
from gm_tool.spoken.showing import announced, shown


def asked_for_cards(sentence: Sentence) -> str | None:
    """At a showdown or in an open test, words that are wholly cards are cards, whatever else they might be."""
    if sentence.asked_in_test():
        return lays(sentence)
    options = sentence.asked_at_table()
    if any(option.move == SHOW for option in options):
        return shown(sentence, needs_word=not sentence.subjects)
    return None


def _is_dice(words: Words) -> bool:
    rest = words.copy()
    return take_number(rest) is not None or bool(JOINED_DICE.fullmatch(words.left[0].text))


def _answer_to(sentence: Sentence, option: Option) -> str | None:
    if option.takes == "amount" or option.move in (CHECK, CALL, BET):
        return bare_amount(sentence)
    if option.takes == "dice":
        return rolls(sentence) if _is_dice(sentence.rest) else None
    if option.move == BOARD:
        return None if sentence.subjects else board(sentence)  # Cards after a name are that player's.
    if option.takes == "count" and (chosen := chosen_cards(sentence)):
        return picks(option.move)(sentence) if chosen.isdigit() or chosen == local(NONE) else None
    if option.takes == "cards" and option.move != SHOW:
        return picks(option.move)(sentence)
    return None


def bare_answer(sentence: Sentence) -> str | None:
    if not sentence.rest or sentence.is_everyone or not sentence.state.hand:
        return None
    if sentence.rest.left[0].text.startswith("="):
        return shown(sentence, needs_word=True)
    if told := announced(sentence, needs_word=True):
        return sentence.move(SHOW, told)
    if sentence.asked_in_test():
        return None
    options = sentence.asked_at_table()
    lines = list(dict.fromkeys(filter(None, (_answer_to(sentence.copy(), option) for option in options))))
    if len(lines) > 1 and sentence.awaits(BOARD):
        return lines[0]
    if len(lines) > 1:
        raise two_readings(*lines)
    return lines[0] if lines else _early_hand(sentence)


def _early_hand(sentence: Sentence) -> str | None:
    """A show ends the betting, so bare cards make one only when they are asked for, or come with a name."""
    line = None if sentence.state.virtual else shown(sentence, needs_word=False)
    is_number = len(sentence.rest.left) == 1 and sentence.rest.at_number()
    is_doubtful = is_number or (sentence.awaits(DRAW) and len(card_words(sentence.rest)) < WHOLE_HAND)
    if line is None or (sentence.subject and not is_doubtful):
        return line
    raise Unreadable(_("To show a hand, write `{line}`.", line=line)).offering(line)
