"""The grammar as a whole: its intents, the sentences that say each, and which of them fit a line."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import msgspec

from gm_tool.spoken import costs
from gm_tool.spoken.lexicon import EVERY_LANGUAGE, SHARED, Languages, grammar_file, spoken_languages
from gm_tool.spoken.line import Line
from gm_tool.spoken.matcher import Match, Notation, Template
from gm_tool.spoken.slots import SLOTS

_NO_INTENTS = ("fields", "unions", "offers", "rules")


class Intent(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One thing that may be meant. With neither `means` nor `either`, a function of its name works that out."""

    name: str
    sentences: tuple[str, ...] = ()
    means: str | None = None
    """The plain line, with the fields in their places."""
    either: tuple[str, ...] = ()
    """Plain lines that are equally likely. They are offered, and none is run."""
    cause: str = ""
    """Which reason is given for that."""
    each: bool = False
    """Whether the plain line is repeated for each of the subjects."""
    asks: bool = False
    """Whether it only asks, and so may end in a question mark."""
    is_move: bool = False
    """Whether a player may say it. A plain line that starts with `{who}:` says so by itself."""
    allows_talk: bool = False
    """Whether words may be passed over even in a sentence of it that has no verb."""
    cost: int = 0

    @property
    def is_for_players(self) -> bool:
        return self.is_move or any(line.startswith("{who}:") for line in (self.means or "", *self.either))


class Sentence(NamedTuple):
    intent: Intent
    text: str
    template: Template
    guards: tuple[str, ...]
    language: Languages
    needs: tuple[frozenset[str], ...]
    cost: int
    place: int
    """Among all the sentences. Of two readings that cost the same, the earlier is the better."""

    def matches(self, line: Line, start: int) -> list[Match]:
        return self.template.advance(line, [Match(start, self.cost, self.language)])


class Grammar:
    def __init__(self) -> None:
        shared = grammar_file(SHARED)
        self._notation = Notation(shared["rules"], shared["fields"], SLOTS)
        self.intents = {
            name: msgspec.convert({"name": name, **keys}, Intent)
            for name, keys in shared.items()
            if name not in _NO_INTENTS
        }
        self.sentences: list[Sentence] = []
        for intent in self.intents.values():
            for text in intent.sentences:
                self._add(intent, text, EVERY_LANGUAGE)
        for language, bit in spoken_languages().items():
            for name, texts in grammar_file(language)["sentences"].items():
                for text in texts:
                    self._add(self.intents[name], text, bit)
        self._without_verb = [sentence for sentence in self.sentences if not sentence.needs]
        self._by_list: dict[str, list[Sentence]] = defaultdict(list)
        for sentence in self.sentences:
            for name in sentence.needs[0] if sentence.needs else ():
                self._by_list[name].append(sentence)

    def _add(self, intent: Intent, text: str, language: Languages) -> None:
        sentence, _mark, cost = text.partition(" $ ")
        pattern, _mark, guards = sentence.partition(" ? ")
        template = self._notation.read(pattern)
        needs, place = tuple(template.needs()), len(self.sentences)
        in_all = intent.cost + int(cost or 0) + (0 if needs else costs.NO_VERB)
        self.sentences.append(Sentence(intent, text, template, tuple(guards.split()), language, needs, in_all, place))

    def sentences_for(self, line: Line) -> Iterator[Sentence]:
        """Those that could fit, by the phrases that the line holds."""
        indexed = {sentence.place: sentence for name in line.holds for sentence in self._by_list.get(name, ())}
        for sentence in indexed.values():
            if not any(need.isdisjoint(line.holds) for need in sentence.needs):
                yield sentence
        yield from self._without_verb


@cache
def grammar() -> Grammar:
    return Grammar()
