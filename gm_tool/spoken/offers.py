"""What to say of a line that means nothing, and which whole lines to offer in its place."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from gm_tool.core.language.catalog import _, or_list
from gm_tool.core.language.keywords import ACT
from gm_tool.core.language.refusal import Illegal, Incomplete, Malformed, Refusal, Unreadable, suggestion
from gm_tool.core.language.text import is_slip_for, shorten, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.people.names import nearest_name, nobody_called
from gm_tool.spoken import cards, numbers, slots
from gm_tool.spoken.intents.meaning import meaning
from gm_tool.spoken.lexicon import SHARED, grammar_file, lexicon
from gm_tool.spoken.line import Line, Named
from gm_tool.spoken.order import Orders, as_line, order
from gm_tool.spoken.reader import Attempt, Reader
from gm_tool.spoken.said import Moment, Said
from gm_tool.spoken.sentences import grammar
from gm_tool.spoken.things import known_thing

MOST_OFFERS = 3
LONGEST_LINE = 24
"""In words. A longer one that means nothing is no order with a word amiss."""
SHORTEST_SLIP = 4
"""In letters. A shorter word is one slip away from too many."""


def offers_for(line: Line, moment: Moment, attempt: Attempt) -> list[str]:
    """Lines that are legal now. None makes a person or a thing of words that were not understood."""
    offers: list[str] = []
    outcomes = []
    for orders in (
        _candidates(line, moment, attempt) if 0 < line.length <= LONGEST_LINE and not line.is_unfinished else ()
    ):
        if orders and (after := attempt(moment, orders)) and as_line(orders) not in offers:
            if after.position.state not in outcomes or after.position.state == moment.position.state:
                offers.append(as_line(orders))
            outcomes.append(after.position.state)
        if len(offers) == MOST_OFFERS:
            break
    return offers


def _candidates(line: Line, moment: Moment, attempt: Attempt) -> Iterator[Orders]:
    is_mended = False
    for words in _mended(line):
        with suppress(Refusal):
            reading = Reader(Line(line.position, words, line.commands), attempt).read(moment)
            if reading and not reading.makes_something:
                is_mended = is_mended or len(words.left) == line.length
                yield from (reading.orders, *reading.others)
    is_no_order = line.not_meant() or line.is_question or line.has(0, "asking") or "doubts" in line.holds
    if not (is_mended or is_no_order) and (_unknown(line) or "verb" not in line.holds or line.is_name(0)):
        yield from _from_parts(line, moment)


def _unknown(line: Line) -> list[int]:
    known = {
        place for start in range(line.length) for phrase in line.phrases[start] for place in range(start, phrase.end)
    }
    known.update(
        place for start in range(line.length) for name in line.names_at(start) for place in range(start, name.end)
    )
    return [place for place in range(line.length) if place not in known and _is_a_word(line, place)]


def _is_a_word(line: Line, place: int) -> bool:
    word = line.words[place]
    is_own = slots.is_stat(line, place) or slots.is_owned(line, place) or line.keys[place] in line.actions
    return word.text.replace("'", "").isalpha() and not (word.quoted or is_own or cards.are_playing_cards((word.text,)))


def _mended(line: Line) -> Iterator[Words]:
    """With a slip of the fingers put right, and then with only the words that are understood."""
    unknown = _unknown(line)
    for place in unknown[:2]:
        for word in _slips_for(line, place):
            words = list(line.words)
            words[place] = words[place]._replace(text=word, quoted=" " in word)
            yield Words(line.source, words)
    doubting = {
        place
        for start in range(line.length)
        for place in range(start, line.end_of(start, "not_meant") or start)
        if not line.is_name(place)
    }
    if unknown[:1] == [0] and not doubting:
        return  # It may be a name that is not known, and then the move is not that of whoever is up.
    kept = [word for place, word in enumerate(line.words) if place not in unknown and place not in doubting]
    if kept and ("verb" in line.holds or doubting) and (len(kept) < line.length or line.is_question):
        yield Words(line.source, kept)


@cache
def _verbs() -> list[str]:
    return [phrase for phrase in lexicon().phrases_in(["verb"]) if " " not in phrase]


def _slips_for(line: Line, place: int) -> list[str]:
    typed = line.keys[place]
    known = [*line.actions, *line.stat_names, *(_verbs() if len(typed) >= SHORTEST_SLIP else ())]
    slips = [word for word in dict.fromkeys(known) if abs(len(word) - len(typed)) < 2 and is_slip_for(typed, word)]
    return [*slips[:MOST_OFFERS], *filter(None, [nearest_name(line.state, typed)])]


def _from_parts(line: Line, moment: Moment) -> Iterator[Orders]:
    """Each likely intent that would use all the names, amounts, cards and things that the line holds."""
    people: list[Named] = []
    parts: list[dict[str, Any]] = []
    place = 0
    while place < line.length:
        if line.is_name(place):
            name = line.names_at(place)[0]
            people.append(name.named._replace(is_marked=True))
            place = name.end
        elif not parts and (found := _parts_at(line, place, people)):
            parts, place = found
        elif numbers.number_at(line, place):
            return
        else:
            place += 1
    if len(people) > 2 or (not people and (not parts or (_unknown(line)[:1] == [0] and line.length > 2))):
        return
    named: dict[str, Any] = {"who": tuple(people[:1])} if people else {}
    named |= {"other": people[1]} if len(people) > 1 else {}
    if people and not parts and line.state.shows_tests:
        yield from (
            (order(ACT, people[0], typable(name), *people[1:]),) for name in dict.fromkeys(line.actions.values())
        )
        return
    for fields in parts or [{}]:
        shape = " ".join([*(["other"] if len(people) > 1 else ()), *fields]) or "nothing"
        for name in grammar_file(SHARED)["offers"].get(shape, ()):
            with suppress(Refusal):
                said = Said(line, moment, tuple((named | fields).items()), tuple(people[:1]))
                if (people or grammar().intents[name].is_for_players) and (reading := _offered(name, said)):
                    yield from (reading.orders, *reading.others)


def _offered(name: str, said: Said) -> Any:
    intent = grammar().intents[name]
    if intent.is_for_players and name != "offered_lay" and said.state.hand is None:
        return None
    reading = meaning(intent, said)
    return None if reading is None or reading.makes_something else reading


def _parts_at(line: Line, start: int, people: list[Named]) -> tuple[list[dict[str, Any]], int] | None:
    """The ways to take the longest amount, cards or thing that starts here."""
    ways: list[tuple[int, dict[str, Any]]] = [
        (fill.end, {"amount": fill.value}) for fill in numbers.amount(line, start)
    ]
    ways += [(fill.end, {"laid": fill.value}) for fill in cards.laid(line, start)]
    for fill in cards.cards(line, start) if not line.is_mark(start) else ():
        called = fill.value.called
        if called.hand or cards.read_at_table(line.position, called.spelled):
            ways.append((fill.end, {"cards": fill.value}))
    items = [item for each in people for item in line.state.people[each.who].items]
    for fill in slots.thing(line, start):
        with suppress(Refusal):
            if known_thing(fill.value, items):
                ways.append((fill.end, {"thing": fill.value}))
    end = max((end for end, _fields in ways), default=0)
    return ([fields for each, fields in ways if each == end], end) if ways else None


def misread(line: Line, offers: list[str], example: str) -> Refusal:
    """Says which word is amiss, and what would do."""
    unknown = _unknown(line)
    likely = offers or [word for place in unknown[:1] for word in _slips_for(line, place)][:1]
    cure = _("Did you mean {name}?", name=or_list(f"`{each}`" for each in likely)) if likely else ""
    if not cure and unknown and line.actions and line.state.shows_tests:
        cure = suggestion("", list(dict.fromkeys(line.actions.values())), local)
    cure = cure or _("Write something like `{example}`. `help` lists the commands.", example=example)
    if hedge := line.not_meant():
        return Unreadable(
            _("Nothing was done, because {words} makes that no order.", words=f"“{hedge}”"), cure
        ).offering(*offers)
    if line.is_question or line.has(0, "asking"):
        return Unreadable(_("That is a question with no answer here."), cure).offering(*offers)
    if stranger := _stranger(line):
        return stranger.offering(*offers)
    if line.is_name(0) and line.names_at(0)[0].end == line.length:
        name = line.text(0, line.length)
        return Incomplete(_("Say what {name} does, as in `{name} calls`.", name=name)).offering(*offers)
    if unknown:
        words = shorten(" ".join(line.words[place].text for place in unknown))
        return Unreadable(_("These words are not understood: {words}.", words=words), cure).offering(*offers)
    return Malformed(_("These words do not fit together, or not just now."), cure).offering(*offers)


def _stranger(line: Line) -> Illegal | None:
    """Before a verb, an unknown word is a slip in a name."""
    for place in range(1, min(line.length, slots.LONGEST_NAME + 1)):
        if line.is_name(place - 1) or line.is_mark(place - 1) or not line.words[place - 1].text[:1].isalpha():
            return None
        is_verb = line.has(place, "verb") or line.keys[place] in (*line.actions, ":") or slots.is_stat(line, place)
        if is_verb and not line.has(0, "we", "everyone", "ALL", "asking", "nobody", "articles", "verb", "filler"):
            return nobody_called(line.state, line.span(0, place).joined(place))
    return None
