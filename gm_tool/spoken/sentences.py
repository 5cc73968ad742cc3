"""The grammar as a whole: its intents, the sentences that say each, and which of them fit a line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Set
from functools import cache, cached_property
from typing import NamedTuple

import msgspec

from gm_tool.spoken import costs
from gm_tool.spoken.lexicon import EVERY_LANGUAGE, SHARED, Languages, grammar_file, lexicon, spoken_languages
from gm_tool.spoken.line import A_HAND, ROLE_PLAY, SIGNS, Line
from gm_tool.spoken.matcher import Notation, Template, lists_in
from gm_tool.spoken.slots import KINDS

_NO_INTENTS = ("fields", "unions", "offers", "rules")
_OPTIONAL_SUBJECT = re.compile(r"\[(<mover>|<subject>|<owner>|\{who\})\] ")
"""A move that opens with one may name its mover at the end instead: `a raise to 20 from Kate`."""
_SIGNS_OF_GUARDS = {
    **dict.fromkeys(("in_hand", "awaits", "is_picking"), A_HAND),
    **dict.fromkeys(("in_test", "in_far_test", "in_scene", "is_role_play"), ROLE_PLAY),
}


class Intent(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One thing that may be meant. With neither `means` nor `either`, a function of its name works that out."""

    name: str
    sentences: tuple[str, ...] = ()
    means: str | None = None
    """The plain line, with the fields in their places."""
    also: tuple[str, ...] = ()
    """Other likely plain lines, which are offered beside it."""
    either: tuple[str, ...] = ()
    """Plain lines that are equally likely. They are offered, and none is run."""
    cause: str = ""
    """Which reason is given for that."""
    doubt: str = ""
    """Which reason is given for a reading of it that is always unsure."""
    implied: str = ""
    """Who need not be named, if only one person is that: the `owner`, `creditor` or `debtor`."""
    each: bool = False
    """Whether the plain line is repeated for each of the subjects."""
    asks: bool = False
    """Whether it only asks, and so may end in a question mark."""
    is_move: bool = False
    """Whether a player may say it. A plain line that starts with `{who}:` says so by itself."""
    allows_talk: bool = False
    """Whether words may be passed over even in a sentence of it that has no verb."""
    hints: tuple[str, ...] = ()
    """Lists that suggest it for an offer, besides those of its verbs."""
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
    verbs: frozenset[str]
    """Lists of which it needs a phrase. A bare answer has none."""
    cost: int
    place: int
    """Among all the sentences. Of two readings that cost the same, the earlier is the better."""


class Grammar:
    def __init__(self) -> None:
        shared = grammar_file(SHARED)
        self._notation = Notation(shared["rules"], shared["fields"], KINDS)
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
        self._without_verb = [sentence for sentence in self.sentences if not sentence.verbs]
        verbs = lexicon().members("verb")
        self._by_list: dict[str, list[Sentence]] = defaultdict(list)
        for sentence in self.sentences:
            for name in sentence.verbs or lists_in(sentence.template) & verbs:
                self._by_list[name].append(sentence)

    def _add(self, intent: Intent, text: str, language: Languages) -> None:
        sentence, _mark, own_cost = text.partition(" $ ")
        pattern, _mark, guards = sentence.partition(" ? ")
        if intent.is_for_players and (opening := _OPTIONAL_SUBJECT.match(pattern)):
            pattern = f"({pattern}) | {pattern[opening.end() :]} <by_whom>"
        template = self._notation.read(pattern)
        signs = (_SIGNS_OF_GUARDS.get(guard.partition(":")[0]) for guard in guards.split())
        needs = tuple(dict.fromkeys([*template.needs(), *(frozenset([sign]) for sign in signs if sign)]))
        verbs = next((need for need in needs if need.isdisjoint(SIGNS)), frozenset())
        cost, place = intent.cost + int(own_cost or 0) + (0 if verbs else costs.NO_VERB), len(self.sentences)
        self.sentences.append(
            Sentence(intent, text, template, tuple(guards.split()), language, needs, verbs, cost, place)
        )

    def with_verb(self, line: Line) -> list[Sentence]:
        """Those that could fit, by the phrases that the line holds."""
        indexed = {sentence.place: sentence for name in line.holds for sentence in self._by_list.get(name, ())}
        return _possible(indexed.values(), line)

    def is_hinted(self, intent: Intent, lists: Set[str]) -> bool:
        """Whether words of these lists would do for the verb of one of its sentences, or else suggest it."""
        return not lists.isdisjoint(intent.hints) or any(
            needs and not any(map(lists.isdisjoint, needs)) for needs in self._telling_needs[intent.name]
        )

    @cached_property
    def _telling_needs(self) -> dict[str, list[list[frozenset[str]]]]:
        idle, found = SIGNS | lexicon().members("small", "filler", "no_hint"), defaultdict(list)
        for sentence in self.sentences:
            found[sentence.intent.name].append([need - idle for need in sentence.needs if need - idle])
        return found

    def without_verb(self, line: Line) -> list[Sentence]:
        return _possible(self._without_verb, line)


def _possible(sentences: Iterable[Sentence], line: Line) -> list[Sentence]:
    lacks = line.holds.isdisjoint
    return [
        each for each in sentences if not any(map(lacks, each.needs)) and (each.intent.asks or not line.is_question)
    ]


@cache
def grammar() -> Grammar:
    return Grammar()
