"""A spoken line as the matcher sees it: its words, the phrases and names among them, and what may be passed over."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, reduce
from operator import or_
from string import digits
from typing import Any, NamedTuple

from gm_tool.catalogue.commands import CommandTable
from gm_tool.catalogue.games import side_games
from gm_tool.core.language.declension import is_declined_form, words_of
from gm_tool.core.language.text import fold, typable
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.card_spelling import is_suit_word
from gm_tool.core.model.game import TableGame
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import GM, State
from gm_tool.core.people.lookup import Found, is_declined, is_whole_words, look_up, name_runs
from gm_tool.core.people.names import the_one
from gm_tool.spoken import costs
from gm_tool.spoken.lexicon import Languages, Phrase, as_key, lexicon

STOP = "."
PAUSES = frozenset(",:-—–")
A_NAME, A_NUMBER, A_WORD, A_HAND, ROLE_PLAY = "a name", "a number", "a word", "a hand", "role play"
SIGNS = frozenset((A_NAME, A_NUMBER, A_WORD, A_HAND, ROLE_PLAY))
"""What a line or its moment may hold besides phrases. A sentence that needs one of these is not tried without it."""
FURTHEST_PARTICLE = 5
"""In words, from its verb."""
LONGEST_GAP = 3
"""A phrase can only begin this near to either end of a run of fillers."""
_GLUED = re.compile(r"([^\W\d]{2,3})(\d+)")
_EDGES = re.compile(r"(\(*)(.*?)([.!?…)]*)")


class Named(NamedTuple):
    """Words that name someone. If they fit several people, that is refused only once it matters who."""

    state: State
    word: Word
    found: Found
    is_marked: bool = False
    """Whether a colon or a preposition accounts for its case."""

    @property
    def who(self) -> PersonId:
        return the_one(self.state, self.word, self.found)

    @property
    def is_declined(self) -> bool:
        return is_declined(self.word.text, self.state.people[self.who].name)

    @property
    def has_is(self) -> bool:
        """`Kate's` before a verb is `Kate is`."""
        return fold(self.word.text).endswith("'s") and self.is_declined

    def __str__(self) -> str:
        return typable(self.state.people[self.who].name)


class Name(NamedTuple):
    end: int
    named: Named
    is_whole: bool
    """Rather than a beginning that stops in the middle of a word."""


class Gap(NamedTuple):
    """Words that may be passed over on the way to the next that counts."""

    end: int
    cost: int = 0
    doubted: Languages = 0
    """The languages in which one of them denies or hedges, as the Polish filler `no` does in English."""
    passed: tuple[int, ...] = ()
    """The places of those that are no listed fillers."""


class Line:
    def __init__(self, position: Position, words: Words, commands: CommandTable, speaker: PersonId = GM) -> None:
        self.position, self.state, self.commands, self.speaker = position, position.state, commands, speaker
        self.source, self.typed_end = words.line, words.left[-1].end
        self._name_words = _name_words(tuple(self.state.people.by_name))
        self.words = list(self._parted(words.left))
        self.is_question = any("?" in self.source[word.start : word.end] for word in self.words if _is_stop(word))
        while self.words and (_is_stop(self.words[-1]) or self.source[self.words[-1].start] == ")"):
            self.words.pop()
        self.length = len(self.words)
        self.keys = ['"' if word.quoted else as_key(word.text).strip() or word.text for word in self.words]
        self.phrases: list[Sequence[Phrase]] = [lexicon().phrases_at(self.keys, n) for n in range(self.length)]
        self.phrases.append(())
        for place, phrase in list(self._hidden_phrases()):
            self.phrases[place] = sorted([*self.phrases[place], phrase], key=lambda each: each.end)
        self._names: dict[int, list[Name]] = {}
        self._gaps: dict[int, list[Gap]] = {}
        self.fills: dict[tuple[str, int], list[Any]] = {}
        """What each kind of slot has found at each place."""
        self.steps: dict[tuple[int, int], tuple[list[Any], list[Any]]] = {}
        """The matches that each part of a template was given, and those that it gave."""
        self._lists_at = [set[str]().union(*(phrase.lists for phrase in found)) for found in self.phrases]
        if self.is_label(0):
            self.phrases[0], self._lists_at[0] = (), set()
        self.holds = set[str]().union(*self._lists_at)
        self.holds.update(self._signs())

    def _hidden_phrases(self) -> Iterator[tuple[int, Phrase]]:
        """The `is out` of `Hank's out`, the `cashes out` of `cashes 30 out`, the `poddaje się` of `się poddaje`."""
        keys, found = self.keys, lexicon().phrases_at
        for place, key in enumerate(keys):
            if key.endswith("'s"):
                for phrase in found(["is", *keys[place + 1 :]], 0)[1:]:
                    yield place + 1, phrase._replace(end=place + phrase.end)
            if not lexicon().is_listed(key, "particles"):
                continue
            for verb in range(max(0, place - FURTHEST_PARTICLE), min(self.length, place + 3)):
                joined = [each for each in found([keys[verb], key], 0) if each.end == 2 and "action_word" in each.lists]
                if joined and verb not in (place - 1, place):
                    yield verb, joined[0]._replace(end=verb + 1)
                    yield place, Phrase(place + 1, key, {"filler": joined[0].lists["action_word"]})

    def band_at(self, place: int) -> list[PersonId]:
        """`guards` is Guard1 and Guard2."""
        if not self._bands or not self.keys[place].isalpha():
            return []
        word, pairs = self.keys[place], (fold(pair).split("-") for pair in lexicon().endings("plural"))
        kinds = (word.removesuffix(ending) + plain for ending, plain in pairs if word.endswith(ending))
        return next((self._bands[kind] for kind in kinds if kind in self._bands), [])

    @cached_property
    def _bands(self) -> dict[str, list[PersonId]]:
        bands: dict[str, list[PersonId]] = {}
        for who, person in self.state.people.items():
            if person.name[-1].isdigit() and person.is_extra:
                bands.setdefault(fold(person.name.rstrip(digits)), []).append(who)
        return bands

    def _signs(self) -> Iterator[str]:
        holds, tables = self.holds, self.state.tables.values()
        is_named = self.speaker != GM or "the_banker" in holds or ":" in self.keys
        if is_named or any(self.names_at(place) or self.band_at(place) for place in range(self.length)):
            yield A_NAME
        has_figure = any(not key.isalpha() and key not in PAUSES for key in self.keys)
        if has_figure or not holds.isdisjoint(("numbers", "sums", "one_wish", "one_card", "both")):
            yield A_NUMBER
        if not all(map(str.isdigit, self.keys)):
            yield A_WORD
        if any(table.hand for table in tables) or not holds.isdisjoint(("DEAL", "deals")):
            yield A_HAND
        if self.state.side_parts or any(table.side_parts or table.scene or table.shows_tests for table in tables):
            yield ROLE_PLAY

    @property
    def starts_with_command(self) -> bool:
        return not self.words[0].quoted and self.commands.find(self.words[0].text) is not None

    @property
    def is_unfinished(self) -> bool:
        """As `add Anna,`, `: fold` and `give Anna ""` are."""
        if not all(word.text for word in self.words):
            return True
        return self.keys[0] == ":" or (self.starts_with_command and self.words[-1].is_punctuation)

    @cached_property
    def stat_names(self) -> tuple[str, ...]:
        return self.state.stat_names

    @cached_property
    def actions(self) -> dict[str, str]:
        """Those of the rules, by each folded form of their names."""
        games = side_games(self.state)
        return {form: name for game in games for form, name in game.named_actions(self.position).items()}

    @cached_property
    def games_in_play(self) -> list[TableGame[Any]]:
        tables = (number for number, table in self.state.tables.items() if table.hand)
        return list(dict.fromkeys(self.position.looking_at(number).table_game for number in tables))

    def _parted(self, words: Sequence[Word]) -> Iterator[Word]:
        """Full stops and brackets become words of their own, except in a name such as `Dr. No`."""
        for word in words:
            if (
                (glued := _GLUED.fullmatch(word.text))
                and lexicon().is_listed(glued[1], "difficulty")
                and not word.quoted
            ):
                yield Word(glued[1], False, word.start, word.start + len(glued[1]))
                yield Word(glued[2], False, word.end - len(glued[2]), word.end)
                continue
            if word.quoted or word.text.isalnum() or (len(word.text) == 1 and word.text == "?" and len(words) == 1):
                yield word
                continue
            edges = _EDGES.fullmatch(word.text)
            if edges is None or edges[2] == word.text or self._is_in_a_name(word):
                yield word
                continue
            start, end = word.start + edges.start(2), word.start + edges.end(2)
            if edges[1]:
                yield Word(",", False, word.start, start)
            if edges[2]:
                yield Word(edges[2], False, start, end)
            if edges[3] and fold(edges[2]) != "vs":
                yield Word("," if edges[3] == ")" else STOP, False, end, word.end)

    def _is_in_a_name(self, word: Word) -> bool:
        return any(word.text.casefold() in name.split() for name in self.state.people.by_name)

    def text(self, start: int, end: int) -> str:
        """As it was typed, or without its quotes if it is one quoted text."""
        return Words(self.source, self.words[start:end]).rest()

    def span(self, start: int, end: int) -> Words:
        return Words(self.source, self.words[start:end])

    def end_of(self, start: int, *lists: str) -> int | None:
        """Where the longest phrase of these lists ends, if one starts here."""
        if not self._lists_at[start].isdisjoint(lists):
            for phrase in reversed(self.phrases[start]):
                if not phrase.lists.keys().isdisjoint(lists):
                    return phrase.end
        return None

    def has(self, start: int, *lists: str) -> bool:
        return not self._lists_at[start].isdisjoint(lists)

    def languages_of(self, start: int, name: str) -> Languages:
        found = 0
        for phrase in self.phrases[start]:
            found |= phrase.lists.get(name, 0)
        return found

    def values_at(self, start: int, name: str) -> Iterator[tuple[int, str]]:
        """For a list whose phrases each stand for something: where each ends, the longest first, and what it is."""
        for phrase in reversed(self.phrases[start]):
            if (value := lexicon().value(name, phrase.text)) is not None:
                yield phrase.end, value

    def is_mark(self, place: int) -> bool:
        return self.keys[place] in PAUSES or self.keys[place] == STOP

    def names_at(self, start: int) -> list[Name]:
        if start not in self._names:
            self._names[start] = list(self._find_names(start)) if start < self.length else []
        return self._names[start]

    def is_name(self, place: int) -> bool:
        return any(name.is_whole for name in self.names_at(place))

    def _find_names(self, start: int) -> Iterator[Name]:
        """A number is no seat here, unless a colon follows: it would pass for an amount or a card."""
        word, state = self.words[start], self.state
        yield from self._numbered(start)
        if fold(word.text).endswith("'ll"):
            word = word._replace(text=word.text[: -len("'ll")])
        typed = words_of(word.text)
        if not typed or word.number is not None:
            return
        if is_declined_form(typed[0], self._name_words) or word.quoted:
            for count, run in name_runs(state, Words(self.source, [word, *self.words[start + 1 :]])):
                if found := look_up(state, run.text):
                    yield self._name(start, start + count, run, found)
        elif self._may_begin_a_name(start) and (found := look_up(state, word.text)):
            yield self._name(start, start + 1, word, found)

    def _may_begin_a_name(self, start: int) -> bool:
        """`she folds` is not about the Sheriff."""
        key = self.keys[start]
        if not self.is_before_colon(start + 1) and (len(key) < 2 or self.has(start, "no_name")):
            return False
        return any(each.startswith(key) for each in self._name_words)

    def is_label(self, place: int) -> bool:
        """Before a colon, a name or a single letter is a player, and neither a move nor a card."""
        return self.is_before_colon(place + 1) and (len(self.keys[place]) == 1 or self.is_name(place))

    def is_before_colon(self, end: int) -> bool:
        return end < self.length and self.keys[end] == ":"

    def _name(self, start: int, end: int, word: Word, found: Found) -> Name:
        is_labelled = self.is_before_colon(end)
        is_marked = is_labelled or (
            start > 0 and self.has(start - 1, "from_person", "at_person", "on_behalf", "with_person")
        )
        is_whole = is_labelled or any(is_whole_words(word.text, self.state.people[who].name) for who in found.people)
        return Name(end, Named(self.state, word, found, is_marked), is_whole)

    def _numbered(self, start: int) -> Iterator[Name]:
        """`the first guard` or `guard 1` is Guard1."""
        ways = [(end, number, end + 1) for end, number in self.values_at(start, "ordinals") if end < self.length]
        if start + 1 < self.length and self.words[start].text.casefold() not in self.state.people.by_name:
            after = start + 1
            figures = [(after + 1, self.keys[after])] if self.keys[after].isdigit() else []
            ways += [(start, number, end) for end, number in (*figures, *self.values_at(after, "numbers"))]
        for place, number, end in ways:
            word = self.words[place]._replace(text=f"{self.words[place].text}{number}")
            if is_declined_form(fold(word.text), self._name_words) and (found := look_up(self.state, word.text)):
                yield self._name(start, end, word, found)

    def gaps(self, start: int) -> list[Gap]:
        """The first passes over nothing."""
        if start not in self._gaps:
            gaps = [Gap(start)]
            while wider := self._widened(gaps[-1]):
                gaps.append(wider)
            self._gaps[start] = [*gaps[:LONGEST_GAP], *gaps[LONGEST_GAP:][-LONGEST_GAP:]]
        return self._gaps[start]

    def _widened(self, gap: Gap) -> Gap | None:
        place = gap.end
        if place == self.length:
            return None
        if self.keys[place] in PAUSES:
            return gap._replace(end=place + 1, cost=_with_filler(gap.cost))
        if not self.phrases[place] or self.may_be_a_card(place):
            return None
        if end := self.end_of(place, "filler"):
            return Gap(end, _with_filler(gap.cost), gap.doubted | self.doubts_in(place, end), gap.passed)
        if (
            (end := self.end_of(place, "small"))
            and not self.has(place, "weighty", "myself")
            and not self.is_name(place)
        ):
            passed = (*gap.passed, *range(place, end))
            return Gap(end, gap.cost + costs.SMALL_WORD, gap.doubted | self.doubts_in(place, end), passed)
        return None

    def may_be_a_card(self, place: int) -> bool:
        """Many ranks are also small words: `a`, `w`, `в`, `к`. Before anything but a word, they are never dropped."""
        if self.keys[place] not in ("a", "w", "k", "а", "в", "к") or place + 1 == self.length:
            return False
        if place and self.has(place - 1, "before_a_number"):
            return False
        if self.has(place + 1, "at_person"):
            return False
        after = self.words[place + 1]
        return not after.quoted and (len(after.text) < 2 or after.text[0].isdigit() or is_suit_word(after.text))

    def doubts_in(self, start: int, end: int) -> Languages:
        """The languages in which these words deny, hedge or joke. A longer listed phrase may account for its `not`."""
        found = 0
        for place in range(start, end):
            for phrase in self.phrases[place]:
                if phrase.end >= end or (end - start > 1 and not self.has(start, "filler")):
                    found |= _ruled_out_by(phrase)
        return found

    def not_meant(self) -> str | None:
        """The words that make a joke or a hedge of the line, or put it in the past."""
        ends = ((place, self.end_of(place, "not_meant")) for place in range(self.length))
        return next((self.text(place, end) for place, end in ends if end and not self.is_name(place)), None)

    def is_idle(self, place: int) -> bool:
        """Whether the word names nobody and nothing, counts nothing, and is no verb of the game's."""
        word = self.words[place]
        if word.quoted or self.is_mark(place) or any(letter in digits for letter in word.text):
            return False
        return not self.has(place, "weighty") and not self.is_name(place)


def _ruled_out_by(phrase: Phrase) -> Languages:
    """A denial or a hedge rules out every language but those in which the same word says something else."""
    doubting = phrase.lists.get("doubts", 0) | phrase.lists.get("not_meant", 0)
    return doubting and doubting | ~reduce(or_, phrase.lists.values())


def _with_filler(cost: int) -> int:
    """A long run of fillers says no more than a short one."""
    return cost if cost == costs.RUN_OF_FILLERS else cost + costs.FILLER


def _is_stop(word: Word) -> bool:
    return word.text == STOP and not word.quoted


@lru_cache(maxsize=4)
def _name_words(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word for name in names for word in words_of(name))
