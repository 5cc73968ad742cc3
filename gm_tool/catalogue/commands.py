"""The commands that can be typed with one choice of games, and finding one by any of its forms."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from gm_tool.catalogue.games import CUSTOM, find_game, shipped_games
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import NOTE
from gm_tool.core.language.refusal import Illegal, Malformed, Unreadable
from gm_tool.core.language.text import fold, is_slip_for, matching, nearest, shorten
from gm_tool.core.language.vocabulary import forms_to_suggest, local, on_latin_layout, spellings
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.command import Command
from gm_tool.core.model.state import State
from gm_tool.core.people.names import begins_a_name

SHORTEST_SLIP = 3
"""In letters. A shorter word is one slip away from too many."""


class UnknownCommand(Unreadable):
    """No command goes by this word, though it may begin a spoken line."""


class WrongLayout(Unreadable):
    """An English command was typed on a Russian keyboard layout."""

    def __init__(self, typed: str, known: Collection[str]) -> None:
        meant = on_latin_layout(typed)
        super().__init__(_("{typed} is `{meant}` typed on the Russian layout.", typed=typed, meant=meant))
        self._known = {meant, *known}

    def mended(self, line: str) -> str:
        """The line with the command and its own words as they were meant. Names stay."""
        return re.sub(r"\w+", lambda word: on_latin_layout(word[0]) if self._is_known(word[0]) else word[0], line)

    def _is_known(self, typed: str) -> bool:
        return on_latin_layout(typed) in self._known


def usage(command: Command) -> str:
    return _("Write `{form}`, as in `{example}`.", form=_(command.form), example=_(command.example))


class CommandTable:
    """The commands for one choice of games."""

    def __init__(self, commands: Iterable[Command]) -> None:
        self.commands = tuple(commands)
        self._english = {word: each for each in self.commands for word in (each.name, each.short) if word}

    @cached_property
    def _every_form(self) -> dict[str, Command]:
        return {fold(form): each for each in self.commands for form in spellings(each.name)}

    def __iter__(self) -> Iterator[Command]:
        return iter(self.commands)

    def find(self, text: str) -> Command | None:
        return self._english.get(text.lower()) or self._every_form.get(fold(text))

    def at(self, words: Words, place: int = 0) -> Command | None:
        return self.find(words.left[place].text) if place < len(words.left) and not words.left[place].quoted else None

    def may_be_plain(self, words: Words) -> bool:
        """Whether the words start with a command, or have one after a colon."""
        words, colon = words.copy(), words.index(":")
        if self.at(words) is None and colon is not None:
            words.cut(colon + 1)
        self._join_two_words(words)
        return self.at(words) is not None or (colon is not None and not words)

    def read(self, state: State, words: Words) -> tuple[Word | None, Command]:
        """Take `[NAME:] COMMAND` off the words."""
        speaker = words.label() if self._starts_with_speaker(state, words) else None
        self._join_two_words(words)
        command = self.at(words)
        word = words.take(_("a command"))
        if command is None:
            raise self.unknown(word)
        if speaker and not command.takes_name:
            raise Malformed(_("`{command}` takes no name before it.", command=local(command.name)), usage(command))
        return speaker, command

    def _join_two_words(self, words: Words) -> None:
        """People write `all in` and `va banque` as they say them."""
        match words.left:
            case [Word(first, False, start), Word(second, False, _, end), *_] if second.isalpha():
                if self.find(joined := f"{first}-{second}"):
                    words.left[:2] = [Word(joined, False, start, end)]

    def _starts_with_speaker(self, state: State, words: Words) -> bool:
        """In `test Anna: 9h` the colon belongs to the command; in `Bet Noir: call` and `b: call` it does not."""
        colon = words.index(":")
        if colon is None:
            return False
        if (first := self.at(words)) is None:
            return colon == 1 or not self._likely(words.left[0].text) or self.at(words, colon + 1) is not None
        name = " ".join(word.text for word in words.left[:colon])
        return begins_a_name(state, name) or (colon == 1 and first.name != NOTE)

    def _likely(self, typed: str) -> str | None:
        forms = [form for each in self.commands for form in forms_to_suggest(each.name, typed)]
        return nearest(typed, forms) or next(iter(matching(typed, forms)), None)

    def _mistyped(self, typed: str) -> str | None:
        """The command that is one slip of the fingers away, or that the word begins. Any other is a wild guess."""
        if len(typed) < SHORTEST_SLIP:
            return None
        forms = [form for each in self.commands for form in forms_to_suggest(each.name, typed)]
        return next((form for form in forms if is_slip_for(typed, form)), None) or next(
            iter(matching(typed, forms)), None
        )

    def unknown(self, word: Word) -> Unreadable | Illegal:
        typed = word.text
        for name in shipped_games():
            for command in find_game(name).commands:
                if fold(typed) in map(fold, spellings(command.name)):
                    return belongs_elsewhere(typed, name)
        if not typed.isascii() and (meant := on_latin_layout(typed)) in self._english:
            return WrongLayout(typed, self._english[meant].keywords)
        unknown = _("There is no command {word}.", word=shorten(typed))
        if set(typed) == {"?"} and len(typed) > 1:
            return Unreadable(unknown, _("Save the text in a file as UTF-8, and give gm-tool that file."))
        if likely := self._mistyped(typed):
            return UnknownCommand(unknown, _("Did you mean {name}?", name=f"`{likely}`")).offering(
                likely, span=word.span
            )
        return UnknownCommand(unknown, _("`help` lists the commands."))


def belongs_elsewhere(typed: str, game: str) -> Illegal:
    if game == CUSTOM:
        return Illegal(_("`{command}` is no move of this game. `help` lists its moves.", command=typed))
    return Illegal(
        _("`{command}` belongs to another game. Choose it with `game {game}`.", command=typed, game=local(game))
    )
