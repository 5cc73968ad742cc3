"""A spoken line taken apart: who it is about, and the words after its verb."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from gm_tool.catalogue.games import side_games
from gm_tool.core.language.keywords import ALL, AND
from gm_tool.core.language.text import fold, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event, SentIn
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.people.lookup import Fit, Found, is_declined, is_whole_words, look_up, name_runs
from gm_tool.core.people.names import the_one
from gm_tool.core.table import flow
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.phrases import length, remove, tails, take, take_number

_NO_BEGINNINGS = (
    ALL,
    AND,
    say.ARTICLES,
    say.ASIDES,
    say.EVERYONE,
    say.FROM_PERSON,
    say.MYSELF,
    say.OF_THE_HAND,
    say.OTHER_PRONOUNS,
    say.SMALL_WORDS,
    say.TO_PERSON,
    *say.NUMBERS,
)
"""`she folds` is not about the Sheriff."""
_WEIGHTY = (
    say.DOUBTS,
    say.A_STAKE,
    say.IN_CHIPS,
    say.IN_WISHES,
    say.OF_THE_SUIT,
    say.HELPS,
    say.EVERYONE,
    ALL,
    *say.NUMBERS,
)


@dataclass(frozen=True)
class Named:
    """Words that name someone. If they fit several people, that is refused only once it matters who."""

    state: State
    word: Word
    found: Found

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

    @property
    def is_whole(self) -> bool:
        return any(is_whole_words(self.word.text, self.state.people[who].name) for who in self.found.people)

    def __str__(self) -> str:
        return typable(self.state.people[self.who].name)


def by_name(state: State, who: PersonId) -> Named:
    """For someone who is meant without being named."""
    return Named(state, Word(state.people[who].name, True, 0, 0), Found((who,), Fit.SPELLED))


def _take_numbered(state: State, words: Words) -> Named | None:
    """`the first guard` or `guard 1` is Guard1."""
    if not any(name[-1].isdigit() for name in state.people.by_name):
        return None
    rest = words.copy()
    take(rest, say.ARTICLES)
    number = next((number for entry, number in say.ORDINALS.items() if take(rest, entry)), None)
    if not rest or rest.at_quoted() or rest.at_number() or rest.left[0].text.casefold() in state.people.by_name:
        return None
    word = rest.left.pop(0)
    if number is None and (amount := take_number(rest)) and not amount.has_sign:
        number = amount.number
    word = word._replace(text=f"{word.text}{number}")
    if number is None or not (found := look_up(state, word.text)) or not (named := Named(state, word, found)).is_whole:
        return None
    words.left = rest.left
    return named


def take_person(state: State, words: Words, beginnings: bool = True) -> Named | None:
    """A number is no seat here: it would pass for an amount or a card."""
    if named := _take_numbered(state, words):
        return named
    for count, word in name_runs(state, words):
        if word.number is not None or not (found := look_up(state, word.text)):
            continue
        named = Named(state, word, found)
        if named.is_whole or (beginnings and len(word.text) > 1 and not length([word], *_NO_BEGINNINGS)):
            words.cut(count)
            return named
    return _take_banker(state, words)


def _take_banker(state: State, words: Words) -> Named | None:
    hand = state.hand
    if not (hand and hand.has_banker and take(words, say.THE_BANKER)):
        return None
    return by_name(state, hand.dealer)


def take_person_within(state: State, words: Words) -> Named | None:
    """The first who is named, wherever they stand."""
    for place, tail in enumerate(tails(words)):
        if named := take_person(state, tail, beginnings=False):
            words.left[place:] = tail.left
            return named
    return None


def take_people(state: State, words: Words, beginnings: bool = True) -> list[Named]:
    people, rest = [], words.copy()
    while named := take_person(state, rest, beginnings):
        people.append(named)
        words.left = list(rest.left)
        if not any([rest.accept(","), rest.accept(AND, "&")]):
            break
    return people


def is_idle_talk(state: State, words: Words) -> bool:
    """Whether the words name nobody, count nothing and deny nothing, as `for a drink` does."""
    words = words.copy()
    remove(words, say.REASONS)
    for place, word in enumerate(words.left):
        tail = Words(words.line, words.left[place:])
        has_figure = any(map(str.isdigit, word.text))
        if word.quoted or has_figure or length(tail.left, *_WEIGHTY) or take_person(state, tail, beginnings=False):
            return False
    return True


@dataclass
class Sentence:
    position: Position
    """At the table of whoever it is about."""
    rest: Words
    subjects: list[Named] = field(default_factory=list)
    is_everyone: bool = False
    is_labelled: bool = False
    """Whether a colon follows the name."""
    earlier: Sequence[Event] = ()
    """What was done just before."""

    def __post_init__(self) -> None:
        if isinstance(self.position, Draft):
            done = [event for event in self.position.events if not isinstance(event, SentIn)]
            self.earlier = done or self.position.previous

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def subject(self) -> Named | None:
        return self.subjects[0] if len(self.subjects) == 1 else None

    def copy(self) -> "Sentence":
        return replace(self, rest=self.rest.copy(), subjects=list(self.subjects))

    def is_about(self, people: list[Named]) -> None:
        self.subjects = people
        if people:
            self.position = self.position.looking_at(self.state.table_of(people[0].who))

    def game_has(self, command: str) -> bool:
        return any(each.name == command for each in self.position.table_game.commands)

    def asked(self) -> list[Option]:
        """The answers to the question on the screen, or with a name, to the one that faces that player."""
        return self.asked_in_test() or self.asked_at_table()

    def asked_in_test(self) -> list[Option]:
        for game in side_games(self.state):
            if self.subjects and (options := game.legal(self.position, self.subjects[0].who)):
                return list(options)
            if not self.subjects and (prompt := game.prompt(self.position)) and prompt.offers:
                return [Option(prompt.offers[0].move, "cards")]
        return []

    def asked_at_table(self) -> list[Option]:
        hand = self.state.hand
        if hand is None or hand.turn is None:
            return []
        who = self.subjects[0].who if self.subjects else hand.turn
        return list(flow.current_phase(self.position).legal(self.position, who)) if who in hand.live else []

    def awaits(self, move: str) -> bool:
        return any(option.move == move for option in self.asked_at_table())

    def drop_remark(self) -> None:
        """Take `for a drink` or `to the bar` off the end."""
        words = self.rest.left
        for place, tail in enumerate(tails(self.rest)):
            if length(tail.left, say.BEFORE_REMARK, ",") and is_idle_talk(self.state, tail):
                del words[place:]
                return

    def move(self, word: str, *arguments: object) -> str:
        """The plain command for a move by each of the subjects."""
        if self.is_everyone:
            return plain(word, local(ALL), *arguments)
        return "; ".join(f"{each}: {plain(word, *arguments)}" for each in self.subjects) or plain(word, *arguments)


def listed(people: Iterable[Named]) -> str:
    return ", ".join(map(str, people))


def plain(command: str, *arguments: object) -> str:
    return " ".join(filter(None, [local(command), *map(str, arguments)]))


Frame = Callable[[Sentence], str | None]
"""Gives the plain command that a sentence with a certain verb stands for, or None if its words do not fit."""
