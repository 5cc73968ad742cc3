"""Spoken lines in which one person owes or pays another."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ALL, AND, LEDGER, OWE, PAID, PAY, SETTLE, WISH
from gm_tool.core.language.refusal import Illegal, two_readings
from gm_tool.core.language.text import quoted
from gm_tool.core.language.words import Words
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.parties import Pair, take_last_party, take_pair, whole_amount
from gm_tool.spoken.phrases import Amount, is_only, remove, skip, take, take_amount
from gm_tool.spoken.sentence import Named, Sentence, plain, take_person_within
from gm_tool.spoken.things import known_thing, promised, thing_text


def _amount_before_remark(sentence: Sentence) -> Amount | None:
    """What follows `and` may be a thing that changes hands too."""
    trimmed = sentence.copy()
    if trimmed.rest.index(AND) is None:
        trimmed.drop_remark()
    return whole_amount(sentence.rest) or whole_amount(trimmed.rest)


def _wishes(words: Words, known: tuple[str, ...] = ()) -> str | None:
    """A number of them, or one with its words."""
    if amount := whole_amount(words):
        if amount.unit == say.IN_CHIPS:
            raise Illegal(_("Only wishes can be owed. Chips are handed over with `pay`."))
        return str(amount)
    rest = words.copy()
    skip(rest, say.ARTICLES)
    amount = take_amount(rest)
    skip(rest)
    if not known_thing(rest, known) and (promise := promised(words)):
        return promise
    text = known_thing(rest, known) or rest.copy().rest()
    if text and (amount == Amount(1, unit=say.IN_WISHES) or (amount is None and text in known)):
        return plain(WISH, quoted(text))
    return quoted(text) if amount is None and rest.at_quoted() else None


def _length_of_amount(words: Words) -> int:
    take_amount(rest := words.copy())
    return len(words.left) - len(rest.left)


def _check_is_a_new_debt(sentence: Sentence, pair: Pair) -> None:
    """`Anna now owes Boris 5` may count what she owed him already."""
    amount = whole_amount(sentence.rest)
    if amount is None or amount.unit == say.IN_CHIPS:
        return
    line = Words.of(sentence.rest.line, keeps_open_quotes=True)
    if remove(line, say.MORE) or not remove(line, say.AS_IT_STANDS):
        return
    if not (owed := sentence.state.debt(pair.payer.named.who, pair.payee.named.who).wishes):
        return
    readings = [pair.line(OWE, amount.number)]
    if amount.number != owed:
        readings.insert(0, pair.line(OWE if amount.number > owed else SETTLE, abs(amount.number - owed)))
    raise two_readings(*readings, cause=_("That debt stands at {count} already, and `owe` adds to it.", count=owed))


def owes(sentence: Sentence) -> str | None:
    if not (pair := take_pair(sentence)):
        return None
    _check_is_a_new_debt(sentence, pair)
    # After a single wish may come its words, as in `a wish to sing`. `a wish for the ride` only says why.
    is_reason = sentence.rest.index(say.ON_BEHALF, say.FROM_PERSON, say.BECAUSE) == _length_of_amount(sentence.rest)
    if (amount := _amount_before_remark(sentence)) and (is_reason or amount != Amount(1, unit=say.IN_WISHES)):
        sentence.drop_remark()
    what = _wishes(sentence.rest) if sentence.rest else ""
    return None if what is None else pair.line(OWE, what)


def promises(sentence: Sentence) -> str | None:
    """`Tom promises Kate to sing`: after this verb, any plain words are the wish."""
    pair, rest = take_pair(sentence) if sentence.subjects else None, sentence.rest
    skip(rest, say.BEFORE_PROMISE)
    if (
        not (pair and rest)
        or whole_amount(rest)
        or rest.at_quoted()
        or remove(rest.copy(), say.IN_WISHES, say.IN_CHIPS)
        or is_only(rest, say.NO_THING)
    ):
        return None
    return pair.line(OWE, promised(rest) or plain(WISH, quoted(rest.rest())))


def forgives(sentence: Sentence) -> str | None:
    """`Kate forgives Tom a wish` strikes off Tom's debt."""
    creditor, debtor = sentence.subject, take_person_within(sentence.state, sentence.rest)
    if not (creditor and debtor) or creditor.is_declined:
        return None
    is_debt = remove(sentence.rest, say.WHAT_IS_OWED, say.OWES, say.LEDGER, OWE, ALL, say.EVERYTHING)
    amount = whole_amount(sentence.rest)
    if amount and amount.unit in (None, say.IN_WISHES):
        return plain(SETTLE, debtor, creditor, amount)
    return plain(SETTLE, debtor, creditor) if is_debt and is_only(sentence.rest, say.IN_WISHES) else None


def settles(sentence: Sentence) -> str | None:
    is_all = remove(sentence.rest, ALL, say.EVERYTHING)
    is_debt = remove(sentence.rest, say.WHAT_IS_OWED, say.OWES, say.LEDGER, OWE, LEDGER)
    if not (pair := take_pair(sentence, is_debt)):
        return None
    rest = sentence.rest
    if is_only(rest) or (is_all and is_only(rest, say.IN_WISHES)):
        return pair.line(SETTLE)
    what = _wishes(rest, sentence.state.debt(pair.payer.named.who, pair.payee.named.who).described)
    return pair.line(SETTLE, what) if what and not is_all else None


def pays_in_cash(sentence: Sentence) -> str | None:
    """Money is no part of the game, so this can only be a transfer of the ledger's."""
    if not remove(sentence.rest, say.IN_CASH):
        return None
    is_all = remove(sentence.rest, ALL, say.EVERYTHING, say.WHAT_IS_OWED, say.OWES, say.LEDGER, OWE)
    pair, amount = take_pair(sentence, is_debt=True), whole_amount(sentence.rest)
    if pair and amount and amount.unit is None and not is_all:
        return pair.line(PAID, amount)
    return pair.line(PAID) if pair and is_only(sentence.rest) else None


def grants(sentence: Sentence) -> str | None:
    """After `does` or `gives back`, only the word for a wish makes it one."""
    return settles(sentence) if sentence.subjects and remove(sentence.rest.copy(), say.IN_WISHES) else None


def own_thing(sentence: Sentence, owner: Named) -> str | None:
    """Quoted as it was typed if they have no such thing, so that the command refuses it by name."""
    rest, items = sentence.rest, sentence.state.people[owner.who].items
    plain_rest = rest.copy()
    remove(plain_rest, say.GIVES_BACK)
    text = known_thing(rest, items) or known_thing(plain_rest, items) or thing_text(rest)
    return quoted(text) if text else None


def handed_over(sentence: Sentence, pair: Pair) -> str | None:
    take(sentence.rest, say.GIVES_BACK)
    amount = _amount_before_remark(sentence)
    if amount and amount.unit == say.IN_WISHES:
        return pair.line(SETTLE, amount)
    if amount and amount.unit != say.IN_CARDS:
        return pair.line(PAY, amount)
    if sentence.rest.at_number() and not known_thing(sentence.rest, sentence.state.people[pair.payer.named.who].items):
        return None
    return pair.line(PAY, own_thing(sentence, pair.payer.named) or "")


def repays(sentence: Sentence) -> str | None:
    """`pays off everything he owed Rosa`. A debt can only be of wishes."""
    remove(sentence.rest, say.AS_A_GIFT)
    is_debt = remove(sentence.rest.copy(), say.WHAT_IS_OWED, say.OWES, OWE, LEDGER, say.LEDGER)
    return settles(sentence) if is_debt and sentence.subjects else None


def pays(sentence: Sentence) -> str | None:
    pair = take_pair(sentence)
    return pair and handed_over(sentence, pair)


def goes_between(sentence: Sentence) -> str | None:
    """`30 chips from Anna to Boris`"""
    if sentence.subjects or not (payee := take_last_party(sentence)) or not (payer := take_last_party(sentence)):
        return None
    remove(sentence.rest, say.CHANGES_HANDS)
    is_owned = known_thing(sentence.rest, sentence.state.people[payer.named.who].items)
    amount = whole_amount(sentence.rest)
    if payer.mark != say.FROM_PERSON or not (is_owned or (amount and amount.unit != say.IN_WISHES)):
        return None
    return handed_over(sentence, Pair(payer, payee))


def hands_over(sentence: Sentence) -> str | None:
    """A wish that is given may be promised or granted."""
    pair = take_pair(sentence)
    amount = whole_amount(sentence.rest)
    if pair and amount and amount.unit == say.IN_WISHES:
        raise two_readings(pair.line(SETTLE, amount), pair.line(OWE, amount))
    return pair and handed_over(sentence, pair)


def has_paid(sentence: Sentence) -> str | None:
    """It may be chips that changed hands, or a transfer of the ledger's that was made outside the game."""
    if not (pair := take_pair(sentence)):
        return None
    amount = whole_amount(sentence.rest)
    if amount and amount.unit != say.IN_WISHES:
        raise two_readings(pair.line(PAY, amount), pair.line(PAID, amount))
    if not sentence.rest:
        raise two_readings(pair.line(PAID), pair.line(SETTLE))
    return handed_over(sentence, pair)


def marks_paid(sentence: Sentence) -> str | None:
    if sentence.subjects:
        return has_paid(sentence)
    pair, amount = take_pair(sentence), whole_amount(sentence.rest)
    return pair.line(PAID, amount) if pair and amount and amount.unit in (None, say.IN_CHIPS) else None


BETWEEN_TWO = (promises, grants, owes, settles, repays, pays, hands_over, has_paid)
