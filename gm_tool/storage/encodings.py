"""Telling how a text file was saved, and reading it so."""

import codecs
import re
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, Illegal, suggestion
from gm_tool.core.language.text import shorten

SAMPLE_BYTES = 8 * 1024
END_MARKS = "\x1a\x00"
"""What DOS and some editors leave at the end of a text."""
USUAL_ENCODINGS = ("utf-8", "windows-1250", "windows-1251", "windows-1252", "mac-roman", "mac-cyrillic", "mac-latin2")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PROGRAM_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"SQLite format", b"{\\rtf")
# Python has other codecs too, such as zlib and rot13, that are no way of saving text.
_FAMILIES = ("utf-8", "utf-16", "utf-32", "ascii", "cp", "mac-", "iso8859", "koi8", "gb", "big5", "shift_jis", "euc")
_ALIASES = {"mac": "mac-roman", "mac-ce": "mac-latin2", "mac-ukrainian": "mac-cyrillic", "koi8": "koi8-r"}
_DECLARATION = rb"(?im)^[ \t]*#[^\r\n]*?coding[:=] *([-\w]+)"
# Two accented letters of a code page can pass for one letter of UTF-8: Armenian, say, in the middle of a Latin word.
_BY_CHANCE = "(?<=[A-Za-z])[\u0460-\u07ff]"
_BETWEEN_WORDS = rb"[\s,;|\"]+"


class Doubt(NamedTuple):
    """A code page that was guessed, and may be the wrong one."""

    code_page: str
    rival: str | None
    word: bytes
    """One that shows the difference."""

    def remark(self, file: object) -> str:
        reading = shorten(self.word.decode(self.code_page, "replace"))
        said = _(
            "The encoding of {file} is not certain. It was read as {encoding}, which gives {word}.",
            file=file,
            encoding=self.code_page,
            word=reading,
        )
        if self.rival is None:
            return said
        other = shorten(self.word.decode(self.rival, "replace"))
        return f"{said} {_('In {encoding} that would be {word}.', encoding=self.rival, word=other)}"

    def remark_with_cure(self, file: object) -> str:
        """For a file that can have comments."""
        line = f"# encoding: {self.rival or _('NAME')}"
        return f"{self.remark(file)} {_('If it is wrong, start the file with the line `{line}`.', line=line)}"


class Decoded(NamedTuple):
    text: str
    doubt: Doubt | None = None


def find_encoding(typed: str) -> str:
    """Python's name for it."""
    if encoding := _known_encoding(typed):
        return encoding
    raise Illegal(_("There is no encoding called {name}.", name=shorten(typed)), suggestion(typed, USUAL_ENCODINGS))


def _known_encoding(typed: str) -> str | None:
    name = re.sub(r"^(windows|win|cp)-?(?=\d)", "cp", re.sub("[ _]", "-", typed.lower()).removeprefix("x-"))
    try:
        name = codecs.lookup(_ALIASES.get(name, name)).name
    except (LookupError, ValueError):
        return None
    return name if name.startswith(_FAMILIES) else None


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, by the mark or else by where the zero bytes are."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    sample = start[:SAMPLE_BYTES]
    # In these the high byte of Latin and Cyrillic letters is 0, 1 or 4, which no 8-bit text has.
    even, odd = (sum(map(half.count, (0, 1, 4))) for half in (sample[0::2], sample[1::2]))
    if abs(even - odd) * 5 > len(sample) > 1:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def check_is_text(start: bytes, name: str) -> None:
    if start.startswith(_PROGRAM_FILES):
        raise FileProblem(_("{file} is not plain text. Save it as CSV, or as a text file in UTF-8.", file=name))


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """The text of a whole file, with `\\n` for every line end."""
    check_is_text(data, name)
    decoder = Decoder(data, encoding)
    text = decoder.decode(data, is_last=True)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip(END_MARKS)
    if broken := re.search("[\ufffd\x00]", text):
        line = text.count("\n", 0, broken.start()) + 1
        if encoding:
            problem = _("{file}, line {line}: this is not {encoding}.", file=name, line=line, encoding=encoding)
            raise FileProblem(problem, _("Name another encoding, or none."))
        raise FileProblem(
            _("{file}, line {line}: a character is damaged. Mend it, and save as UTF-8.", file=name, line=line)
        )
    return Decoded(text, decoder.doubt)


def _declared_code_page(start: bytes) -> str | None:
    """From a comment such as `# encoding: mac-roman` in the first three lines."""
    comment = re.search(_DECLARATION, b"\n".join(start[:SAMPLE_BYTES].splitlines()[:3]))
    encoding = _known_encoding(comment[1].decode()) if comment else None
    return None if encoding is None or encoding.startswith("utf") else encoding


class Decoder:
    """Reads one text piece by piece. A byte that belongs to no letter becomes U+FFFD."""

    def __init__(self, start: bytes, encoding: str | None = None) -> None:
        """The file's own signs of Unicode outrank the `encoding` that was named."""
        known = wide_encoding(start) or ("utf-8" if start.startswith(codecs.BOM_UTF8) and encoding else encoding)
        if known in ("utf-16", "utf-32") and not start.startswith(tuple(mark for mark, _name in _MARKS)):
            known += "-le"
        self._known = codecs.getincrementaldecoder(known)("replace") if known else None
        self._declared = _declared_code_page(start)
        self._narration: list[bytes] = []
        self.doubt: Doubt | None = None

    @property
    def needs_whole_lines(self) -> bool:
        """Unless the encoding is known, a piece must not end in the middle of a letter."""
        return self._known is None

    def decode(self, data: bytes, is_last: bool = False) -> str:
        if self._known:
            return self._known.decode(data, is_last)
        text = data.decode("utf-8", "replace")
        if text.isascii():
            return text
        damaged = text.count("\ufffd")
        chance = len(re.findall(_BY_CHANCE, text[:SAMPLE_BYTES]))
        sound = len(text) - len(text.encode("ascii", "ignore")) - damaged - chance
        is_utf8 = damaged < sound or (damaged == sound and re.search("[\u00c0-\u045f]", text))
        if is_utf8 or damaged == data.count("\ufffd".encode()) > 0:
            return text  # Even against a comment, which outlives saving the file anew.
        return data.decode(self._declared or self._guess(data), "replace")

    def _guess(self, data: bytes) -> str:
        """From the words that tell, wherever they begin, and those of the earlier pieces."""
        from gm_tool.storage.code_pages import MOST_WORDS, guess_code_page  # Most files are UTF-8.

        first = re.search(b"[\x80-\xff]", data)
        start = max(first.start() - 60, 0) if first else 0
        words = re.split(_BETWEEN_WORDS, data[start : start + 32 * SAMPLE_BYTES])
        fresh = [word[:80] for word in words if not word.isascii()]
        self._narration = list(dict.fromkeys(fresh + self._narration))[:MOST_WORDS]
        page, rival, is_sure = guess_code_page(self._narration)
        if not (is_sure or self.doubt):
            differing = (
                word
                for word in self._narration
                if rival and word.decode(page, "replace") != word.decode(rival, "replace")
            )
            self.doubt = Doubt(page, rival, next(differing, self._narration[0]))
        return page
