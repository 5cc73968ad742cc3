"""Telling how a text file was saved.

General detectors misjudge files of a few words. Knowing which alphabets to expect settles even one name.
"""

import codecs
import re
from contextlib import suppress

from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem

SAMPLE_BYTES = 8 * 1024
END_MARKS = "\x1a\x00"
"""What DOS and some editors leave at the end of a text."""
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_POLISH = "ąćęłńóśźż"
_WESTERN = "áàâäãåæçéèêëíîïñôöõøúùûüß"
# The likelier come first, and win a tie.
_CODE_PAGES = {
    "cp1251": _RUSSIAN,
    "cp1250": _POLISH,
    "cp1252": _WESTERN + "ó",
    "cp866": _RUSSIAN,
    "koi8-r": _RUSSIAN,
    "mac-cyrillic": _RUSSIAN,
    "iso8859-2": _POLISH,
    "cp852": _POLISH,
}
_PUNCTUATION = "\xa0«»„“”‘’–—…№×°"
_PROGRAM_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"SQLite format", b"{\\rtf")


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


def decode(data: bytes, name: str) -> str:
    """The text of a whole file, with `\\n` for every line end."""
    check_is_text(data, name)
    wide = wide_encoding(data)
    text = data.decode(wide, "replace") if wide else decode_narrow(data)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip(END_MARKS)
    if broken := re.search("[\ufffd\x00]", text):
        line = text.count("\n", 0, broken.start()) + 1
        raise FileProblem(
            _(
                "{file}, line {line}: a character is damaged. Mend it, and save as UTF-8.",
                file=name,
                line=line,
            )
        )
    return text


def decode_narrow(data: bytes) -> str:
    """UTF-8, or a Windows or DOS code page. A byte that is none of them becomes U+FFFD."""
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    if damaged <= sound:
        return text
    # The sample is of the words that tell, wherever in the file they begin.
    first = re.search(b"[\x80-\xff]", data)
    start = max(first.start() - 60, 0) if first else 0
    words = data[start : start + 32 * SAMPLE_BYTES].split()
    sample = b" ".join(word for word in words if not word.isascii())[:SAMPLE_BYTES]
    return data.decode(min(_CODE_PAGES, key=lambda page: _oddness(sample, page)), "replace")


def _oddness(sample: bytes, code_page: str) -> int:
    """How much of the text would be foreign to the code page's language."""
    text, alphabet = sample.decode(code_page, "replace"), _CODE_PAGES[code_page]
    foreign = sum(not (char.isascii() or char in _PUNCTUATION or char.lower() in alphabet) for char in text)
    # What is punctuation in one code page is a letter in another: Bąk must not become B№k.
    foreign += len(re.findall(r"[^\W\d][№«„×°]|[№»×°][^\W\d]", text))
    words = [word for word in re.findall(r"[^\W\d_]+", text) if not word.isascii()]
    has_latin = [bool(re.search("[A-Za-z]", word)) for word in words]
    wrong_script = sum(has_latin) if alphabet == _RUSSIAN else len(words) - sum(has_latin)
    wrong_case = sum(not (word.islower() or word.isupper() or word.istitle()) for word in words)
    return 2 * foreign + 2 * wrong_script + wrong_case
