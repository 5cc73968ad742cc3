"""A typed line as commands, and a command as words to be read one by one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.limits import check_amount, check_line_length
from gm_tool.core.language.refusal import Illegal, Incomplete, Malformed, Unreadable
from gm_tool.core.language.text import CONTROLS, QUOTED, QUOTES, shorten, tidy, whole_number
from gm_tool.core.language.vocabulary import means

PUNCTUATION = (";", ",", ":")
_TOKEN = rf"(?P<quoted>{QUOTED})|[;,:]|[^\s;,:{''.join(QUOTES)}]+|\S"


class Word(NamedTuple):
    text: str
    quoted: bool
    start: int
    end: int

    def means(self, keyword: str) -> bool:
        return not self.quoted and (self.text == keyword or means(self.text, keyword))

    @property
    def number(self) -> int | None:
        return None if self.quoted else whole_number(self.text)

    @property
    def is_punctuation(self) -> bool:
        return not self.quoted and self.text in PUNCTUATION

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


def is_skipped(line: str) -> bool:
    """Blank lines and comments are no commands."""
    return tidy(line)[:1] in ("", "#")


def commands_of(line: str, keeps_open_quotes: bool = False) -> list["Words"]:
    """With `keeps_open_quotes`, the caller is to `check_quotes` of each command that is not free text."""
    words = Words.of(line, keeps_open_quotes)
    return [command for command in words.split(";") if command]


def _tokens(line: str) -> Iterator[Word]:
    for found in re.finditer(_TOKEN, line):
        is_quoted = bool(found["quoted"])
        yield Word(found[0][1:-1].strip() if is_quoted else found[0], is_quoted, *found.span())


class Words:
    """The words that are still to be read. It is false once there are none."""

    def __init__(self, line: str, words: Sequence[Word]) -> None:
        self.line = line
        self.left = list(words)

    @classmethod
    def of(cls, line: str, keeps_open_quotes: bool = False) -> "Words":
        check_line_length(line)
        line = tidy(line)
        if control := CONTROLS.search(line):
            code = f"U+{ord(control[0]):04X}"
            raise Unreadable(_("The line holds a control character ({code}). Type it again.", code=code))
        words = cls(line, list(_tokens(line)))
        if not keeps_open_quotes:
            words.check_quotes()
        return words

    def check_quotes(self) -> None:
        for word in self.left:
            if not word.quoted and word.text in QUOTES:
                raise Incomplete(_("A quotation mark is not closed: {text}", text=shorten(self.line[word.start :])))

    def copy(self) -> "Words":
        return Words(self.line, self.left)

    def joined(self, count: int) -> Word:
        """The next words as one, as if they were in quotes. They are not taken."""
        first, last = self.left[0], self.left[count - 1]
        return first if count == 1 else Word(self._source(first, last), True, first.start, last.end)

    def __bool__(self) -> bool:
        return bool(self.left)

    def at(self, *keywords: str) -> str | None:
        """Which of these keywords comes next, if any."""
        return next((each for each in keywords if self.left and self.left[0].means(each)), None)

    def accept(self, *keywords: str) -> str | None:
        found = self.at(*keywords)
        if found:
            del self.left[0]
        return found

    def at_number(self) -> bool:
        return bool(self.left) and self.left[0].number is not None

    def at_quoted(self) -> bool:
        return bool(self.left) and self.left[0].quoted

    def expect(self, what: str) -> None:
        """Refuse if there are no more words."""
        if not self.left:
            raise Incomplete(_("Missing: {what}.", what=what))

    def take(self, what: str) -> Word:
        """The next word. `what` says what it should be, for the refusal if it is missing."""
        self.expect(what)
        if self.left[0].is_punctuation or not self.left[0].text:
            raise Malformed(_("Missing: {what}.", what=what))
        return self.left.pop(0)

    def number(self, what: str) -> int:
        word = self.take(what)
        if word.number is None:
            raise Malformed(_("{word} is not a whole number.", word=self._source(word, word, short=True)))
        return check_amount(word.number)

    def amount(self, what: str, least: int = 1) -> int:
        number = self.number(what)
        if number < least:
            raise Illegal(_("{number} is too low: the least is {least}.", number=number, least=least))
        return number

    def rest(self) -> str:
        """All that is left, as it was typed, or without its quotes if it is one quoted text."""
        words, self.left = self.left, []
        if len(words) == 1:
            return words[0].text
        text, end = "", words[0].start if words else 0
        for word in words:
            gap = self.line[end : word.start]
            text += (" " if gap.strip() else gap) + self._source(word, word)  # Words may have been taken from between.
            end = word.end
        return text

    def text(self, what: str) -> str:
        if text := self.rest():
            return text
        raise Incomplete(_("Missing: {what}.", what=what))

    def cut(self, count: int) -> "Words":
        first, self.left = self.left[:count], self.left[count:]
        return Words(self.line, first)

    def index(self, *keywords: str) -> int | None:
        return next((n for n, word in enumerate(self.left) if any(map(word.means, keywords))), None)

    def until(self, *keywords: str) -> "Words":
        """Take the words before the first of these keywords."""
        found = self.index(*keywords)
        return self.cut(len(self.left) if found is None else found)

    def split(self, keyword: str) -> list["Words"]:
        parts = [self.until(keyword)]
        while self.accept(keyword):
            parts.append(self.until(keyword))
        return parts

    def label(self) -> Word | None:
        """Take a leading `NAME:`. The name may have spaces without being quoted."""
        colon = self.index(":")
        if colon is None:
            return None
        name = self.cut(colon)
        self.accept(":")
        if len(name.left) > 1:
            return name.joined(colon)
        if not name:
            raise Malformed(_("Missing: {what}.", what=_("a name")))
        return name.take(_("a name"))

    def card_words(self) -> list[str]:
        """Take all that is left as the spelling of cards."""
        self.left = [word for word in self.left if not word.means(",")]
        words = []
        while self.left and not self.left[0].quoted:
            words.append(self.left.pop(0).text)
        self.finish()
        return words

    def finish(self) -> None:
        if self.left:
            extra = self._source(self.left[0], self.left[-1], short=True)
            raise Malformed(_("This does not belong here: {words}.", words=extra))

    def _source(self, first: Word, last: Word, short: bool = False) -> str:
        source = self.line[first.start : last.end]
        return shorten(source) if short else source
