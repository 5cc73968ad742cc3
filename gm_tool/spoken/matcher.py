"""Templates, and every way in which one fits the words of a line. docs/languages.md explains the notation."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from gm_tool.spoken.lexicon import EVERY_LANGUAGE, Languages, lexicon, own_word
from gm_tool.spoken.line import SIGNS, Line

Fields = tuple[tuple[str, Any], ...]
"""What filled the slots, by field, in the order in which it was said."""
MOST_REPEATS = 12
MOST_WAYS = 4
"""To reach one word. Without a limit, a long line of small words would have millions."""
_PIECE = re.compile(r"<[^>]+>|\{[^}]+\}|[][()|*+,:]|[^][\s()|*+,:<{]+")


class Fill(NamedTuple):
    """One way to fill a slot."""

    end: int
    value: Any
    cost: int = 0
    is_talk: bool = False
    """Whether its words are only passed over."""
    doubted: Languages = 0


Filler = Callable[[Line, int], Iterable[Fill]]


class Kind(NamedTuple):
    filler: Filler
    sign: str | None
    """What a line must hold for the slot to be filled, if anything."""


class Match(NamedTuple):
    """A template, or the beginning of one, laid over the words up to `end`."""

    end: int
    cost: int = 0
    languages: Languages = EVERY_LANGUAGE
    """Those that have all of its phrases."""
    doubted: Languages = 0
    passed: tuple[int, ...] = ()
    fields: Fields = ()


class Template(Protocol):
    def advance(self, line: Line, matches: list[Match]) -> list[Match]:
        """Each way to carry one of these matches on over the words that follow it."""

    def needs(self) -> list[frozenset[str]]:
        """A line cannot fit unless it has a phrase from each of these sets of lists."""


class Listed(NamedTuple):
    """A phrase from any of these lists."""

    lists: frozenset[str]

    def advance(self, line: Line, matches: list[Match]) -> list[Match]:
        if self.lists.isdisjoint(line.holds):
            return []
        found = []
        for match in matches:
            for gap in line.gaps(match.end):
                for phrase in line.phrases[gap.end]:
                    if names := self.lists.intersection(phrase.lists):
                        languages = 0
                        for name in names:
                            languages |= phrase.lists[name]
                        cost, doubted = match.cost + gap.cost, match.doubted | gap.doubted
                        passed = match.passed + gap.passed
                        found.append(
                            Match(phrase.end, cost, match.languages & languages, doubted, passed, match.fields)
                        )
        return found

    def needs(self) -> list[frozenset[str]]:
        return [self.lists]


class Mark(NamedTuple):
    """A comma or a colon that has to be there."""

    mark: str

    def advance(self, line: Line, matches: list[Match]) -> list[Match]:
        return [
            match._replace(end=match.end + 1)
            for match in matches
            if match.end < line.length and line.keys[match.end] == self.mark
        ]

    def needs(self) -> list[frozenset[str]]:
        return []


class Slot(NamedTuple):
    field: str
    kind: str
    filler: Filler
    sign: str | None

    def advance(self, line: Line, matches: list[Match]) -> list[Match]:
        found = []
        for match in matches:
            for gap in line.gaps(match.end):
                for fill in self._fills(line, gap.end):
                    talk = tuple(range(gap.end, fill.end)) if fill.is_talk else ()
                    cost, doubted = match.cost + gap.cost + fill.cost, match.doubted | gap.doubted | fill.doubted
                    passed, fields = match.passed + gap.passed + talk, (*match.fields, (self.field, fill.value))
                    found.append(Match(fill.end, cost, match.languages, doubted, passed, fields))
        return found

    def _fills(self, line: Line, start: int) -> list[Fill]:
        if (fills := line.fills.get((self.kind, start))) is None:
            fills = line.fills[self.kind, start] = list(self.filler(line, start)) if start < line.length else []
        return fills

    def needs(self) -> list[frozenset[str]]:
        return [frozenset([self.sign])] if self.sign else []


class Group(NamedTuple):
    """A slot that a template fills. Its value is that template's own fields."""

    field: str
    template: Template

    def advance(self, line: Line, matches: list[Match]) -> list[Match]:
        return [
            inner._replace(fields=(*match.fields, (self.field, inner.fields)))
            for match in matches
            for inner in self.template.advance(line, [match._replace(fields=())])
        ]

    def needs(self) -> list[frozenset[str]]:
        return self.template.needs()


class Series(NamedTuple):
    parts: tuple[Template, ...]

    def advance(self, line: Line, matches: list[Match]) -> list[Match]:
        """Many sentences begin alike, so each step is taken once for a line, and remembered by identity."""
        for part in self.parts:
            key = id(part), id(matches)
            if (step := line.steps.get(key)) is None:
                step = line.steps[key] = matches, part.advance(line, matches)
            if not (matches := step[1]):
                break
        return matches

    def needs(self) -> list[frozenset[str]]:
        return [need for part in self.parts for need in part.needs()]


class Choice(NamedTuple):
    options: tuple[Template, ...]

    def advance(self, line: Line, matches: list[Match]) -> list[Match]:
        return _cheapest([match for option in self.options for match in option.advance(line, matches)])

    def needs(self) -> list[frozenset[str]]:
        needs = [option.needs() for option in self.options]
        if not all(needs):
            return []
        of_all = [need for need in needs[0] if all(need in each for each in needs)]
        phrases = [[need for need in each if need.isdisjoint(SIGNS)] for each in needs]
        if all(phrases) and all(need & SIGNS for need in of_all):
            return [*of_all, frozenset().union(*(each[0] for each in phrases))]
        return of_all or [frozenset().union(*(each[0] for each in needs))]


class Optional(NamedTuple):
    template: Template

    def advance(self, line: Line, matches: list[Match]) -> list[Match]:
        longer = self.template.advance(line, matches)
        return _cheapest(matches + longer) if longer else matches

    def needs(self) -> list[frozenset[str]]:
        return []


class Repeated(NamedTuple):
    """Once or more."""

    template: Template

    def advance(self, line: Line, matches: list[Match]) -> list[Match]:
        found: list[Match] = []
        for _time in range(MOST_REPEATS):
            if not (matches := _cheapest(self.template.advance(line, matches))):
                break
            found += matches
        return _cheapest(found)

    def needs(self) -> list[frozenset[str]]:
        return self.template.needs()


def _cheapest(matches: list[Match]) -> list[Match]:
    if len(matches) <= MOST_WAYS:
        return matches
    by_end: dict[int, list[Match]] = {}
    for match in sorted(matches, key=lambda match: match.cost):
        ways = by_end.setdefault(match.end, [])
        if len(ways) < MOST_WAYS and not any(_is_no_worse(way, match) for way in ways):
            ways.append(match)
    return [match for ways in by_end.values() for match in ways]


def _is_no_worse(cheaper: Match, other: Match) -> bool:
    return (
        cheaper.fields == other.fields and cheaper.doubted == other.doubted and not other.languages & ~cheaper.languages
    )


def lists_in(template: Template) -> frozenset[str]:
    """All that it names, whether it needs them or not."""
    match template:
        case Listed(lists):
            return lists
        case Series(parts) | Choice(parts):
            return frozenset().union(*map(lists_in, parts))
        case Optional(inner) | Repeated(inner) | Group(_, inner):
            return lists_in(inner)
    return frozenset()


class Notation:
    """Reads templates. `fields` gives the slot that fills a field whose template names none."""

    def __init__(self, rules: Mapping[str, str], fields: Mapping[str, str], kinds: Mapping[str, Kind]) -> None:
        self._rules, self._fields, self._kinds = rules, fields, kinds
        self._read_rules: dict[tuple[str, ...], Template] = {}
        self._parts: dict[tuple[str, ...], Template] = {}

    def read(self, text: str) -> Template:
        pieces = _PIECE.findall(text)[::-1]
        template = self._choice(pieces)
        if pieces:
            raise ValueError(f"A bracket is not matched in: {text}")
        return template

    def _choice(self, pieces: list[str]) -> Template:
        options = [self._series(pieces)]
        while pieces and pieces[-1] == "|":
            pieces.pop()
            options.append(self._series(pieces))
        return _any_of(options)

    def _series(self, pieces: list[str]) -> Template:
        parts: list[Template] = []
        while pieces and pieces[-1] not in "|])":
            parts.append(self._part(pieces))
        return parts[0] if len(parts) == 1 else Series(tuple(parts))

    def _part(self, pieces: list[str]) -> Template:
        unread = pieces.copy()
        piece = pieces.pop()
        if piece in "[(":
            inner = self._choice(pieces)
            pieces.pop()
            part = Optional(inner) if piece == "[" else inner
        else:
            part = self._parts.get((piece,)) or self._single(piece)
        if pieces and pieces[-1] in "+*":
            part = Repeated(part) if pieces.pop() == "+" else Optional(Repeated(part))
        # Parts that are written alike are one object, so that the matcher can tell what it has done before.
        return self._parts.setdefault(tuple(unread[len(pieces) :]), part)

    def _single(self, piece: str) -> Template:
        if piece in ",:":
            return Mark(piece)
        if piece[0] == "{":
            field, _colon, kind = piece[1:-1].partition(":")
            return self._slot(field, kind or self._fields.get(field, field))
        if piece[0] == "<":
            names, *arguments = piece[1:-1].split()
            return self._rule(names, *arguments) if arguments else self._lists_and_rules(names.split("|"))
        return self._lists_and_rules([own_word(piece)])

    def _slot(self, field: str, kind: str) -> Template:
        if kind in self._kinds:
            return Slot(field, kind, *self._kinds[kind])
        return Group(field, self._lists_and_rules([kind]))

    def _lists_and_rules(self, names: Sequence[str]) -> Template:
        lists = frozenset(name for name in names if name not in self._rules)
        for name in lists:
            if name not in lexicon().names:
                raise ValueError(f"No language has a list called {name}.")
        return _any_of(
            [*([Listed(lists)] if lists else []), *(self._rule(name) for name in names if name not in lists)]
        )

    def _rule(self, name: str, *arguments: str) -> Template:
        if (key := (name, *arguments)) not in self._read_rules:
            self._read_rules[key] = self.read(re.sub(r"\$(\d)", lambda found: key[int(found[1])], self._rules[name]))
        return self._read_rules[key]


def _any_of(options: Sequence[Template]) -> Template:
    return options[0] if len(options) == 1 else Choice(tuple(options))
