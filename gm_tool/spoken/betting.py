"""Spoken moves of a betting round."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ALL, AND, ANTE, BY, POT, PUT, SET, TO, WISH, WORTH
from gm_tool.core.language.refusal import Ambiguous, Illegal, Incomplete, Malformed, two_readings
from gm_tool.core.language.text import quoted, shorten, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.hand import PersonId
from gm_tool.core.people.events import Left
from gm_tool.core.table import flow
from gm_tool.core.table.bet_range import ALL_IN, BET, CALL, CHECK, FOLD, RAISE
from gm_tool.core.table.hand_events import Folded
from gm_tool.core.table.stake_events import Acted
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.phrases import Amount, is_only, length, remove, skip, spell, take, take_amount
from gm_tool.spoken.sentence import Frame, Sentence, plain, take_people, take_person_within
from gm_tool.spoken.things import known_thing, promised, thing_text

_OF_THE_MOVE = (say.OF_THE_HAND, say.THE_BLIND, say.UNSEEN, say.ROUND, say.DOES_THE_SAME)


def find_movers(sentence: Sentence) -> None:
    """They may follow the verb, as in `пас Анна`."""
    if sentence.subjects or sentence.is_everyone:
        return
    rest = sentence.rest.copy()
    if take(rest, ALL, say.EVERYONE):
        sentence.rest, sentence.is_everyone = rest, True
    elif (people := take_people(sentence.state, rest, beginnings=False)) and not any(p.is_declined for p in people):
        sentence.rest = rest
        sentence.is_about(people)


def check_undeclined(sentence: Sentence, line: str) -> str:
    """`Борису отвечает` is somebody else's call."""
    declined = next((each for each in sentence.subjects if each.is_declined and not each.has_is), None)
    if declined and not sentence.is_labelled:
        raise two_readings(
            line, cause=_("{name} is declined, so it is unclear whose move it is.", name=declined.word.text)
        )
    return line


def with_no_words(move: str) -> Frame:
    def frame(sentence: Sentence) -> str | None:
        find_movers(sentence)
        return check_undeclined(sentence, sentence.move(move)) if is_only(sentence.rest, *_OF_THE_MOVE) else None

    return frame


def folds(sentence: Sentence) -> str | None:
    """`everyone else folds` is said of those who have yet to call."""
    find_movers(sentence)
    hand = sentence.state.hand
    if not (sentence.is_everyone and hand and hand.turn is not None and is_only(sentence.rest, *_OF_THE_MOVE)):
        return None if sentence.is_everyone else with_no_words(FOLD)(sentence)
    start = hand.live.index(hand.turn)
    others = (who for who in (*hand.live[start:], *hand.live[:start]) if _owes_a_call(sentence, who))
    return "; ".join(f"{typable(sentence.position.name(who))}: {local(FOLD)}" for who in others) or None


def _owes_a_call(sentence: Sentence, who: PersonId) -> bool:
    hand = sentence.position.hand
    return hand.round.bets.get(who, 0) < hand.round.high and who not in hand.all_in


def passes(sentence: Sentence) -> str | None:
    find_movers(sentence)
    if sentence.rest:
        return None
    raise two_readings(sentence.move(FOLD), sentence.move(CHECK))


def does_the_same(sentence: Sentence) -> str | None:
    """Only after a check, a call or a fold, which are the same for everyone."""
    events = [event for event in sentence.earlier if isinstance(event, Acted | Folded | Left)]
    if not (sentence.subjects and events) or not is_only(sentence.rest) or events[-1].table != sentence.state.focus:
        return None
    match events:
        case [*_, Acted(move="check" | "call" as move)]:
            return check_undeclined(sentence, sentence.move(move))
        case [*before, Folded()] if not any(isinstance(event, Left) for event in before):
            return check_undeclined(sentence, sentence.move(FOLD))
    return None


def echoes(sentence: Sentence) -> str | None:
    """`Rosa too`"""
    return does_the_same(sentence) if take(sentence.rest, say.DOES_THE_SAME) else None


def brings_in(sentence: Sentence) -> str | None:
    find_movers(sentence)
    hand = sentence.state.hand
    return stakes(CALL)(sentence) if hand and hand.round.bring_in_due else None


def completes(sentence: Sentence) -> str | None:
    """A bring-in is completed to a whole bet. A blind is completed by a call."""
    find_movers(sentence)
    hand = sentence.state.hand
    if hand and hand.round.bring_in and hand.round.high <= hand.round.bring_in:
        return stakes(RAISE if sentence.awaits(RAISE) else BET)(sentence)
    return None


def evens_up(sentence: Sentence) -> str | None:
    """With another amount than the bet's, it might be a raise or an extra stake."""
    find_movers(sentence)
    if sentence.awaits(CALL) and _is_the_bet(sentence):
        return check_undeclined(sentence, sentence.move(CALL))
    return with_no_words(CALL)(sentence) if sentence.awaits(CALL) else None


def puts_the_bet(sentence: Sentence) -> str | None:
    """`Max puts in 40 too`, where 40 is the bet and his turn."""
    is_up = sentence.subjects and sentence.state.hand and _bettor(sentence) == sentence.state.hand.turn
    return evens_up(sentence) if is_up and _is_the_bet(sentence) else None


def covers(sentence: Sentence) -> str | None:
    """`puts up her necklace to cover the 10`"""
    rest = sentence.rest
    place = next((n for n in range(1, len(rest.left)) if length(rest.left[n:], say.TO_COVER)), None)
    if place is None or not sentence.awaits(CALL):
        return None
    staked = sentence.copy()
    staked.rest = rest.cut(place)
    take(rest, say.TO_COVER)
    return stakes(CALL)(staked) if _is_the_bet(sentence) or is_only(rest, say.OF_THE_HAND) else None


def adds_on_top(sentence: Sentence) -> str | None:
    """`ещё 15 сверху`"""
    return raises_by(sentence) if sentence.subjects and remove(sentence.rest.copy(), say.ON_TOP) else None


def pays_to_stay(sentence: Sentence) -> str | None:
    """An amount has to be the call's own, which the move checks."""
    find_movers(sentence)
    if not sentence.awaits(CALL) or not (sentence.is_everyone or sentence.subjects):
        return None
    remove(sentence.rest, say.TO_STAY)
    amount = _take_stake(sentence)
    if amount and not sentence.is_everyone:
        return check_undeclined(sentence, sentence.move(CALL, amount))
    return with_no_words(CALL)(sentence)


def raises_by(sentence: Sentence) -> str | None:
    amount = _take_stake(sentence) if sentence.awaits(RAISE) and remove(sentence.rest, say.MORE) else None
    return amount and check_undeclined(sentence, sentence.move(RAISE, local(BY), amount.number))


def raises_further(sentence: Sentence) -> str | None:
    """After `sees the 10`, a bare amount is what is added."""
    if length(sentence.rest.left, TO) or remove(sentence.rest.copy(), say.IN_TOTAL):
        return stakes(RAISE)(sentence)
    remove(sentence.rest, BY, say.MORE)
    amount = _take_stake(sentence)
    return amount and check_undeclined(sentence, sentence.move(RAISE, local(BY), amount.number))


def raises_to(sentence: Sentence) -> str | None:
    """`Док до 50`"""
    amount = _take_stake(sentence) if sentence.subjects and sentence.awaits(RAISE) else None
    return check_undeclined(sentence, sentence.move(RAISE, amount)) if amount and not amount.has_sign else None


def nobody_bets(sentence: Sentence) -> str | None:
    return plain(CHECK, local(ALL)) if not sentence.subjects and is_only(sentence.rest, *_OF_THE_MOVE) else None


def _bettor(sentence: Sentence) -> PersonId | None:
    """With real cards, the bet may pass over a step, and so need not be by whoever's turn it is."""
    if sentence.subjects or not (hand := sentence.state.hand):
        return sentence.subject.who if sentence.subject else None
    moves = (CHECK, CALL, BET)
    able = [who for who in hand.live if any(each.move in moves for each in flow.legal(sentence.position, who))]
    return able[0] if able and hand.turn not in able else hand.turn


def _check_unit(sentence: Sentence, amount: Amount) -> None:
    hand = sentence.state.hand
    if hand is None or amount.unit in (None, say.IN_WISHES if hand.for_wishes else say.IN_CHIPS):
        return
    if hand.for_wishes:
        raise Illegal(_("This hand is played for wishes. Give a number of wishes, or a thing."))
    raise Incomplete(_('This hand is played for chips. A wish is staked with its words: `wish "sing"`.'))


def _take_stake(sentence: Sentence) -> Amount | None:
    """The amount, if nothing else is left."""
    rest = sentence.rest.copy()
    skip(rest, say.ASIDES, say.SMALL_WORDS, say.OF_THE_HAND, say.IN_CHIPS)
    if rest and len(rest.left[0].text) > 1:
        take(rest, say.ARTICLES)
    amount = take_amount(rest)
    if amount is None or not is_only(rest, say.OF_THE_HAND, say.MORE, say.IN_TOTAL):
        return None
    _check_unit(sentence, amount)
    return amount


def _staked_thing(sentence: Sentence, move: str) -> str | None:
    """A thing in quotes, or one that the player has."""
    rest, worth = sentence.rest.copy(), ""
    remove(rest, say.IN_PLACE_OF_STAKE, ",")
    skip(rest, AND, say.STAKING, say.PUTS, PUT)
    if (place := rest.index(WORTH, say.ON_BEHALF, say.VALUED)) and (tail := Words(rest.line, rest.left[place + 1 :])):
        skip(tail, say.SMALL_WORDS, say.VALUED)
        amount = take_amount(tail)
        if amount and not tail:
            _check_unit(sentence, amount)
            rest, worth = rest.cut(place), plain(WORTH, amount)
    who = _bettor(sentence)
    items = () if who is None else sentence.state.people[who].items
    owned = known_thing(rest, items)
    if not owned:
        skip(rest, say.SMALL_WORDS, say.ARTICLES)
        owned = known_thing(rest, items)
    if owned and move == BET and sentence.subjects and sentence.awaits(CALL) and not worth:
        raise two_readings(sentence.move(CALL, quoted(owned)), sentence.move(BET, quoted(owned)))
    if not owned and len(rest.left) == 2 and rest.left[-1].quoted and take(rest, say.IN_WISHES):
        return sentence.move(move, local(WISH), spell(rest.left), worth)
    if owned or (rest and rest.left[-1].quoted):
        return sentence.move(move, quoted(owned) if owned else spell(rest.left), worth)
    if is_only(rest, BY, TO, WORTH, WISH, ALL) or any(
        word.number is not None or word.text[0].isdigit() for word in rest.left
    ):
        return None
    if sentence.state.hand is None or take_person_within(sentence.state, rest.copy()):
        return None
    if promise := promised(rest):
        return sentence.move(move, promise, worth)
    kind = local(WISH) if len(rest.left) > 1 and take(rest, WISH) else ""
    line = sentence.move(move, kind, quoted(shorten(thing_text(rest), 200)), worth)
    said = _("A thing that is not among the player's own goes in quotes: `{line}`.", line=line)
    raise Malformed(said).offering(line)


def _check_not_the_one_answered(sentence: Sentence, line: str) -> None:
    """`call Anna` may be Anna's call, or a call of Anna's bet."""
    hand = sentence.state.hand
    if hand and sentence.subjects and sentence.subjects[0].who != hand.turn:
        said = _("Whose move is it? Put the name first, as in `{line}`.", line=line)
        raise Ambiguous(said).offering(line)


def _is_the_bet(sentence: Sentence) -> bool:
    amount, hand = _take_stake(sentence), sentence.state.hand
    return amount is not None and hand is not None and amount.number == hand.round.high


def _stake(sentence: Sentence, move: str) -> str | None:
    rest = sentence.rest
    if move == CALL and (
        is_only(rest, *_OF_THE_MOVE, say.IN_CHIPS) or (sentence.is_everyone and _is_the_bet(sentence))
    ):
        return sentence.move(CALL)
    if move == CALL and take(rest, ALL_IN, say.GOES_ALL_IN):
        return None if rest else sentence.move(CALL)
    if move in (BET, RAISE):
        if not rest or (len(rest.left) == 1 and rest.at(POT)):
            return sentence.move(move, spell(rest.left))
        if length(rest.left, ALL_IN, say.GOES_ALL_IN) == len(rest.left):
            return sentence.move(ALL_IN)
    counted = sentence.copy()
    is_relative = remove(counted.rest, BY, say.MORE) and move in (BET, RAISE)
    is_whole = remove(counted.rest, TO, say.IN_TOTAL)
    if (amount := _take_stake(counted)) is None:
        return _staked_thing(sentence, move)
    if is_relative and is_whole:
        return None
    if amount.has_sign and amount.number > 0 and move == RAISE and not (is_relative or is_whole):
        raise two_readings(
            sentence.move(RAISE, local(BY), amount.number), sentence.move(RAISE, local(TO), amount.number)
        )
    return sentence.move(move, local(BY) if is_relative else "", amount.number)


def _check_is_no_bet(sentence: Sentence, line: str) -> None:
    """On their turn, `throws in 10` may be a bet. `put` is none."""
    hand, amount = sentence.state.hand, _take_stake(sentence)
    if hand and amount and _bettor(sentence) == hand.turn:
        raise two_readings(sentence.move(BET if sentence.awaits(BET) else RAISE, amount.number), line)


def stakes(move: str) -> Frame:
    def frame(sentence: Sentence) -> str | None:
        was_named = bool(sentence.subjects)
        find_movers(sentence)
        line = _stake(sentence, move)
        if line and move == PUT and (sentence.awaits(BET) or sentence.awaits(CALL)):
            _check_is_no_bet(sentence, line)
        if line and not was_named and move in (CALL, RAISE):
            _check_not_the_one_answered(sentence, line)
        return line and check_undeclined(sentence, line)

    return frame


def antes(sentence: Sentence) -> str | None:
    rest = sentence.rest.copy()
    skip(rest, say.BECOMES, say.ASIDES, TO, say.GOES_UP, say.GOES_DOWN, say.EACH)
    amount = take_amount(rest)
    if amount and is_only(rest, say.EACH) and not (sentence.subjects or sentence.state.hand):
        return plain(SET, local(ANTE), amount.number)
    return stakes(ANTE)(sentence)


def antes_a_thing(sentence: Sentence) -> str | None:
    """`stakes his compass instead of the ante`"""
    return stakes(ANTE)(sentence) if sentence.subjects and remove(sentence.rest, say.AS_THE_ANTE) else None


def changes_ante(sentence: Sentence) -> str | None:
    """`raise the ante to 10`"""
    take(sentence.rest, say.ARTICLES)
    is_said = take(sentence.rest, ANTE, say.ANTES) and not (sentence.subjects or sentence.state.hand)
    return antes(sentence) if is_said and sentence.rest.index(BY, say.AT_TARGET) is None else None


def bare_amount(sentence: Sentence) -> str | None:
    """The highest bet itself calls."""
    rest, hand = sentence.rest.copy(), sentence.state.hand
    amount = take_amount(rest)
    if hand is None or amount is None or rest or amount.unit == say.IN_CARDS:
        return None
    high = hand.round.high
    if amount.has_sign:
        if amount.number > 0 and high and amount.unit is None:
            raise two_readings(sentence.move(RAISE, local(BY), amount.number), sentence.move(RAISE, amount.number))
        return None
    _check_unit(sentence, amount)
    if amount.number == high and (sentence.awaits(CALL) or sentence.awaits(CHECK)):
        return check_undeclined(sentence, sentence.move(CALL if high else CHECK))
    return check_undeclined(sentence, sentence.move(RAISE if sentence.awaits(RAISE) else BET, amount.number))
