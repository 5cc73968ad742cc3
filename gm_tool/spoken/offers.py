"""Whole lines to offer in the place of one that means nothing. All are legal now, and none makes anything new."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gm_tool.core.language.keywords import ACT
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import is_slip_for, typable
from gm_tool.core.language.words import Words
from gm_tool.core.people.names import nearest_name
from gm_tool.spoken.intents.meaning import meaning
from gm_tool.spoken.lexicon import SHARED, grammar_file, lexicon
from gm_tool.spoken.line import Line, Named
from gm_tool.spoken.matcher import Fill, Filler
from gm_tool.spoken.order import Orders, as_line, order
from gm_tool.spoken.reader import Attempt, Reader
from gm_tool.spoken.said import Moment, Said
from gm_tool.spoken.sentences import Intent, grammar
from gm_tool.spoken.slots import KINDS, cards, dice, games, numbers, tests, texts
from gm_tool.spoken.stats import is_stat
from gm_tool.spoken.things import known_thing

MOST_OFFERS = 3
LONGEST_LINE = 24
"""In words. A longer one that means nothing is no order with a word amiss."""
SHORTEST_SLIP = 4
"""In letters. A shorter word is one slip away from too many."""

Parts = list[tuple[str, Any]]


def offers_for(line: Line, moment: Moment, attempt: Attempt) -> list[str]:
    if not 0 < line.length <= LONGEST_LINE or line.is_unfinished:
        return []
    offers, outcomes = list[str](), []
    for orders in _candidates(line, moment, attempt):
        if orders and (after := attempt(moment, orders)) and as_line(orders) not in offers:
            if after.position.state not in outcomes or not after.earlier:
                offers.append(as_line(orders))
            outcomes.append(after.position.state)
        if len(offers) == MOST_OFFERS:
            break
    return offers


def _candidates(line: Line, moment: Moment, attempt: Attempt) -> Iterator[Orders]:
    """The likeliest come first."""
    slips = list(_read_as(_with_slips_mended(line), line, moment, attempt))
    yield from slips
    is_no_order = line.not_meant() or line.is_question or line.has(0, "asking")
    built = [] if slips or is_no_order else list(_from_parts(line, moment))
    yield from (orders for is_hinted, orders in built if is_hinted)
    yield from _read_as(_without_unknown_words(line), line, moment, attempt)
    yield from (orders for is_hinted, orders in built if not is_hinted)


def _read_as(mended: Iterator[Words], line: Line, moment: Moment, attempt: Attempt) -> Iterator[Orders]:
    for words in mended:
        try:
            reading = Reader(Line(line.position, words, line.commands), attempt).read(moment)
        except Refusal:
            continue
        if reading and not reading.makes_something:
            yield from (reading.orders, *reading.others)


def unknown_words(line: Line) -> list[int]:
    """Their places."""
    known: set[int] = set()
    for start in range(line.length):
        ends = [phrase.end for phrase in line.phrases[start]] + [name.end for name in line.names_at(start)]
        known.update(range(start, max(ends, default=start)))
    return [place for place in range(line.length) if place not in known and _is_unknown(line, place)]


def _is_unknown(line: Line, place: int) -> bool:
    word = line.words[place]
    if word.quoted or not word.text.replace("'", "").isalpha() or cards.are_playing_cards((word.text,)):
        return False
    is_named = any(any(slot(line, place)) for slot in (tests.task, games.table, games.preset, tests.action))
    return not (is_named or is_stat(line, place) or texts.is_owned(line, place))


def slips_for(line: Line, place: int) -> list[str]:
    """The words that are one slip of the fingers away."""
    typed = line.keys[place]
    known = [*line.actions, *line.stat_names, *(lexicon().verbs if len(typed) >= SHORTEST_SLIP else ())]
    slips = [word for word in dict.fromkeys(known) if abs(len(word) - len(typed)) < 2 and is_slip_for(typed, word)]
    name = nearest_name(line.state, typed)
    return [*slips[:MOST_OFFERS], *([name] if name and any(is_slip_for(typed, part) for part in name.split()) else [])]


def _with_slips_mended(line: Line) -> Iterator[Words]:
    for place in unknown_words(line)[:2]:
        for word in slips_for(line, place):
            words = list(line.words)
            words[place] = words[place]._replace(text=word, quoted=" " in word)
            yield Words(line.source, words)


def _without_unknown_words(line: Line) -> Iterator[Words]:
    """Hedges and a question mark go too: the line may have been meant after all."""
    unknown = unknown_words(line)
    if unknown[:1] == [0] and not any(map(line.is_name, range(line.length))) and line.has(1, "verb"):
        return  # It may be a name that is not known, and then the move is not that of whoever is up.
    hedges = (range(start, line.end_of(start, "not_meant") or start) for start in range(line.length))
    dropped = {*unknown, *(place for hedge in hedges for place in hedge if not line.is_name(place))}
    dropped.update(place - 1 for place in unknown if place and line.has(place - 1, "articles"))
    kept = [word for place, word in enumerate(line.words) if place not in dropped]
    if kept and (dropped or line.is_question):
        yield Words(line.source, kept)


def _from_parts(line: Line, moment: Moment) -> Iterator[tuple[bool, Orders]]:
    """Each likely intent that would use all that the line names and counts, and whether a word hints at it."""
    people, ways = _parts_of(line)
    hints = line.holds.union(*(lexicon().lists_akin_to(line.keys[place]) for place in unknown_words(line)))
    offered, is_denied = grammar_file(SHARED)["offers"], "doubts" in line.holds
    if people and ways == [[]] and not is_denied:
        for action in dict.fromkeys(line.actions.values()):
            yield False, (order(ACT, people[0], typable(action), *people[1:]),)
    for parts in ways:
        names = ["who", "other", "third"][: len(people)]
        shape = " ".join([*names, *sorted({field for field, _value in parts})]) or "nothing"
        for name in offered.get(shape, ()):
            intent = grammar().intents[name.removesuffix("+")]
            is_hinted = grammar().is_hinted(intent, hints)
            if (is_hinted or people or parts) and (not is_denied or parts or name in offered["denied"]):
                for orders in _offered(intent, Said(line, moment, tuple(parts), tuple(people)), name.endswith("+")):
                    yield is_hinted, orders


def _offered(intent: Intent, found: Said, is_for_both: bool) -> Iterator[Orders]:
    """Of two people either may be the subject, but an undeclined name more likely is."""
    people = found.subjects
    turns = [people, people[::-1]] if len(people) == 2 and not is_for_both else [people]
    counts = [("count", _unsigned(amount)) for amount in found.all("amount")]
    for named in sorted(turns, key=lambda each: bool(each) and each[0].is_declined):
        subjects = tuple(each._replace(is_marked=True) for each in (named if is_for_both else named[:1]))
        others = zip(("other", "third"), named[len(subjects) :], strict=False)
        with suppress(Refusal):
            reading = meaning(intent, Said(found.line, found.moment, (*others, *found.fields, *counts), subjects))
            if reading and not reading.makes_something:
                yield from (reading.orders, *reading.others)


def _unsigned(amount: numbers.Amount) -> numbers.Amount:
    return numbers.Amount(abs(amount.number))


def _parts_of(line: Line) -> tuple[list[Named], list[Parts]]:
    """The people, and each way to take the rest: `10` may be an amount or a card."""
    people: dict[object, Named] = {}
    ways: list[Parts] = [[]]
    place = 0
    while place < line.length:
        if line.is_name(place):
            name = line.names_at(place)[0]
            people.setdefault(name.named.found.people, name.named)
            place = name.end
            continue
        fills = [(field, fill) for field, slot in _PARTS.items() for fill in slot(line, place)]
        end = max((fill.end for _field, fill in fills), default=place + 1)
        longest = [(field, fill.value) for field, fill in fills if fill.end == end]
        ways = [[*way, part] for way in ways for part in longest][: MOST_OFFERS * 2] or ways
        place = end
    return [each for each in people.values() if len(each.found.people) == 1], ways


def _owned(line: Line, start: int) -> Iterator[Fill]:
    items = [item for person in line.state.people for item in person.items]
    for fill in texts.thing(line, start) if items and not line.has(start, "small", "filler") else ():
        with suppress(Refusal):
            if known_thing(fill.value, items):
                yield fill


def _not_small(slot: Filler) -> Filler:
    """A lone `a` or `w` is no card here."""
    return lambda line, start: () if line.has(start, "small", "filler") else slot(line, start)


def _known_stat(line: Line, start: int) -> Iterator[Fill]:
    return tests.stat(line, start) if is_stat(line, start) else iter(())


def _everybody(line: Line, start: int) -> Iterator[Fill]:
    if end := line.end_of(start, "ALL", "everyone"):
        yield Fill(end, ())


_PARTS: dict[str, Filler] = {
    "amount": numbers.amount,
    "cards": _not_small(cards.cards),
    "laid": _not_small(cards.laid),
    "thing": _owned,
    "stat": _known_stat,
    "task": tests.task,
    "table": games.table,
    "presets": _not_small(games.preset),
    "formula": dice.formula,
    "size": lambda line, start: () if line.has(start, "POT", "the_pot") else KINDS["size"].filler(line, start),
    "all": _everybody,
}
