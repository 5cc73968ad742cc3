"""From a text file's bytes to its text: in the encoding that is named, else as UTF-8, else as chardet guesses."""

import codecs
import re
from collections.abc import Sequence
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, Illegal, suggestion
from gm_tool.core.language.text import shorten

END_MARKS = "\x1a\x00"
"""What DOS and some editors leave at the end of a text."""
CODE_PAGES = (
    *("windows-1251", "mac-cyrillic", "cp866", "koi8-u"),
    *("windows-1250", "mac-latin2", "cp852"),
    *("windows-1252", "mac-roman", "cp850"),
)
"""Those that are guessed. Each one more makes the others' files likelier to be misread: see `benchmarks.encodings`."""
_UNICODE = ("utf-8", "utf-16-le", "utf-16-be")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_PROGRAM_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"SQLite format", b"{\\rtf")
# Python has other codecs too, such as zlib and rot13, that are no way of saving text.
_FAMILIES = ("utf-8", "utf-16", "utf-32", "ascii", "cp", "mac-", "iso8859", "koi8", "gb", "big5", "shift_jis", "euc")
_ALIASES = {"mac": "mac-roman", "mac-ce": "mac-latin2", "mac-ukrainian": "mac-cyrillic", "koi8": "koi8-r"}
_DECLARATION = rb"(?im)^[ \t]*#[^\r\n]*?coding[:=] *([-\w]+)"
_WORD = rb"[A-Za-z\x80-\xff]+"
SAMPLE_BYTES = 64 * 1024


class Guess(NamedTuple):
    """A code page that nobody named. The user is always told of it."""

    code_page: str
    runner_up: str | None
    example: str
    """A word of the file, as it was read."""

    def remark(self, file: object) -> str:
        return _(
            "{file} is not in Unicode. It was read as {encoding}, which gives {word}.",
            file=file,
            encoding=self.code_page,
            word=shorten(self.example),
        )

    def remark_with_cure(self, file: object) -> str:
        """For a file that can have comments."""
        line = f"# encoding: {self.runner_up or _('NAME')}"
        return f"{self.remark(file)} {_('If that is wrong, name another in its first line: `{line}`.', line=line)}"


class Decoded(NamedTuple):
    text: str
    guess: Guess | None = None


def find_encoding(typed: str) -> str:
    """Python's name for it."""
    if encoding := _known_encoding(typed):
        return encoding
    problem = _("There is no encoding called {name}.", name=shorten(typed))
    raise Illegal(problem, suggestion(typed, ("utf-8", *CODE_PAGES)))


def _known_encoding(typed: str) -> str | None:
    name = re.sub(r"^(windows|win|cp)-?(?=\d)", "cp", re.sub("[ _]", "-", typed.lower()).removeprefix("x-"))
    try:
        name = codecs.lookup(_ALIASES.get(name, name)).name
    except (LookupError, ValueError):
        return None
    return name if name.startswith(_FAMILIES) else None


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
    return Decoded(text, decoder.guess)


def _likeliest(sample: bytes, code_pages: Sequence[str]) -> list[str]:
    import chardet  # It is slow to load, and most files are UTF-8.

    candidates = {codecs.lookup(name).name: name for name in (*_UNICODE, *code_pages)}
    found = chardet.detect_all(sample, ignore_threshold=True, include_encodings=candidates, compat_names=False)
    return [candidates[codecs.lookup(each["encoding"]).name] for each in found if each["encoding"]]


def _declared_code_page(start: bytes) -> str | None:
    """From a comment such as `# encoding: mac-roman` in the first three lines."""
    comment = re.search(_DECLARATION, b"\n".join(start[:SAMPLE_BYTES].splitlines()[:3]))
    encoding = _known_encoding(comment[1].decode()) if comment else None
    return None if encoding is None or encoding.startswith("utf") else encoding


def _settled_encoding(start: bytes, named: str | None) -> str | None:
    """The file's own signs of Unicode outrank the encoding that was named."""
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # Zero bytes are valid UTF-8, but among letters they mean UTF-16 without its mark.
    if b"\0" in start[:SAMPLE_BYTES].rstrip(b"\0") and (found := _likeliest(start[:SAMPLE_BYTES], ())):
        return found[0]
    return f"{named}-le" if named in ("utf-16", "utf-32") else named


class Decoder:
    """Reads one text piece by piece. A byte that belongs to no letter becomes U+FFFD."""

    def __init__(self, start: bytes, encoding: str | None = None) -> None:
        settled = _settled_encoding(start, encoding)
        self._settled = codecs.getincrementaldecoder(settled)("replace") if settled else None
        self._declared = _declared_code_page(start)
        self._evidence = b""
        self.guess: Guess | None = None

    @property
    def needs_whole_lines(self) -> bool:
        """Unless the encoding is settled, a piece must not end in the middle of a letter."""
        return self._settled is None

    def decode(self, data: bytes, is_last: bool = False) -> str:
        if self._settled:
            return self._settled.decode(data, is_last)
        text = data.decode("utf-8", "replace")
        # A few damaged bytes must not turn every other letter into nonsense. And UTF-8 outranks a comment,
        # which outlives saving the file anew.
        if text.isascii() or 2 * text.count("\ufffd") < len(text) - len(text.encode("ascii", "ignore")):
            return text
        return data.decode(self._declared or self._guess(data), "replace")

    def _guess(self, data: bytes) -> str:
        """From the lines that are not ASCII, with those of the earlier pieces."""
        lines = b"\n".join(line for line in data.strip(END_MARKS.encode()).splitlines() if not line.isascii())
        self._evidence = (self._evidence + lines + b"\n")[:SAMPLE_BYTES]
        best, *others = _likeliest(self._evidence, CODE_PAGES) or ["utf-8"]
        if best in CODE_PAGES:
            text = self._evidence.decode(best, "replace")
            runner_up = next((each for each in others if self._evidence.decode(each, "replace") != text), None)
            words = [word for word in re.findall(_WORD, lines[:SAMPLE_BYTES]) if not word.isascii()]
            self.guess = Guess(best, runner_up, max(words, key=len, default=b"").decode(best, "replace"))
        return best
