"""What one cell holds."""

import re
from collections.abc import Collection
from enum import Enum, auto
from functools import lru_cache

from gm_tool.core.language import limits
from gm_tool.core.language.text import MINUS_SIGNS, tidy, whole_number

# No name or number is this long, so the rest of a cell does not tell what kind it is.
TELLING_LENGTH = 200
# Enough of an over-long text to see that it is one.
KEPT_OF_A_CELL = limits.LINE + 1
SHORTEST_SERIAL_NUMBER = 8

_EMPTY = frozenset(("", "-", "--", "n/a", "na", "null", "none", "н/д", "b/d"))
# What a spreadsheet shows where a formula has failed, in any language: #N/A, #REF!, #ИМЯ?, #DZIEL/0!, Err:502.
_ERROR = re.compile(r"#(N/A|Н/Д|N/D|NV|[^\Wa-zа-я]+(/\w)?[!?])|(Err|Błąd|Ошибка):\d{3}")
_PLAIN_SIGNS = str.maketrans("’０１２３４５６７８９＋－．，", "'0123456789+-.,")
_NUMERIC = re.compile(r"[-+(]? ?(\d+([ '.,]\d{3})*([.,]\d+)?|[.,]\d+)(e[-+]?\d+)?[-)]?", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"([-+]?\d)(?:[.,](\d+))?e\+?(\d{1,3})", re.IGNORECASE)
_GROUPED = re.compile(r"([-+]?\d{1,3}(?:([ '.,])\d{3})(?:\2\d{3})*)((?!\2)[.,]0+)?")
_TWO_WAYS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_FRACTION = re.compile(
    r"[-+(]?([\d ',.]*[.,]\d+(e[-+]?\d+)?[-)]?|\d+e-\d+|(\d+ )?\d+/\d+|\d* ?[¼-¾⅐-⅞]|[\d.,]+ ?%)", re.I
)
_MONTH = (
    "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"
    r"|sty|lut|kwi|maj|cze|lip|sie|wrz|paź|lis|gru)[^\W\d]{0,9}\.?"
)
DATE = re.compile(
    rf"\b(\d{{4}}([-./])\d\d?\2\d\d?|\d\d?([-./])\d\d?\3\d\d(\d\d)?\b|\d\d?:\d\d\b"
    rf"|\d\d?(st|nd|rd|th)?[-. ]{_MONTH}(?!\w)|{_MONTH}[- ]\d\d?(\d\d)?\b)",
    re.IGNORECASE,
)
EMAIL = re.compile(r"\w@\w[\w-]*\.\w")
LINK = re.compile(rf"://|^www\.|{EMAIL.pattern}")
_PHONE = re.compile(r"(\+|0)\d{8,}|\+?\d*[ (]*\d+[-) ]+\d[-\d ()]{4,}")


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    DOUBTFUL = auto()
    """Meant for a number, but not plainly one: `1,500` or `(4)`."""
    OVERSIZED = auto()
    FRACTION = auto()
    DATE = auto()
    PHONE = auto()
    TEXT = auto()


def tidy_cell(text: str) -> str:
    if text.isascii() and text.isalnum():
        return text[:TELLING_LENGTH]
    # Spreadsheets write ="007" to keep a cell as text.
    return tidy((text[2:-1] if text.startswith('="') and text.endswith('"') else text).strip()[:TELLING_LENGTH])


def _plain(cell: str) -> str:
    return cell.translate(MINUS_SIGNS).translate(_PLAIN_SIGNS).removeprefix("'")


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Kind:
    text = _plain(cell)
    if text.lower() in _EMPTY:
        return Kind.EMPTY
    if (number := number_in(cell)) is not None:
        return Kind.NUMBER if abs(number) <= limits.AMOUNT else Kind.OVERSIZED
    if scientific := _SCIENTIFIC.fullmatch(text):
        if 10 ** int(scientific[3]) >= limits.AMOUNT:
            return Kind.OVERSIZED
        return Kind.FRACTION if (scientific[2] or "")[int(scientific[3]) :].strip("0") else Kind.DOUBTFUL
    if DATE.match(text):
        return Kind.DATE
    if _FRACTION.fullmatch(text) and not _TWO_WAYS.fullmatch(text):
        return Kind.FRACTION
    if _NUMERIC.fullmatch(text):
        return Kind.DOUBTFUL
    return Kind.PHONE if _PHONE.fullmatch(text) and sum(map(str.isdigit, text)) >= 7 else Kind.TEXT


def is_text(cell: str) -> bool:
    return kind_of(cell) is Kind.TEXT


def is_number(cell: str) -> bool:
    return kind_of(cell) is Kind.NUMBER


def is_empty(cell: str) -> bool:
    return kind_of(cell) is Kind.EMPTY


def is_error(cell: str) -> bool:
    return _ERROR.fullmatch(cell) is not None


def are_serial_numbers(cells: Collection[str]) -> bool:
    """Telephones and ids written as bare digits: long, all of one length, and not the round figures of a fortune."""
    lengths = {len(str(number_in(cell))) if is_number(cell) else 0 for cell in cells}
    is_round = all(cell.endswith("000") for cell in cells)
    return len(lengths) == 1 and min(lengths) >= SHORTEST_SERIAL_NUMBER and not is_round


def could_be_a_name(cell: str) -> bool:
    return kind_of(cell) in (Kind.TEXT, Kind.DATE) and len(cell) <= limits.NAME and not LINK.search(cell)


@lru_cache(maxsize=4096)
def number_in(cell: str) -> int | None:
    """None where it is no whole number, or reads two ways, as `1,500` does."""
    text = _plain(cell)
    if grouped := _GROUPED.fullmatch(text):
        digits, mark, fraction = grouped.groups()
        return whole_number(digits.replace(mark, "")) if mark in " '" or fraction or digits.count(mark) > 1 else None
    if scientific := _SCIENTIFIC.fullmatch(text):
        # 1.5E+03 may have been rounded from 1,520. 1.500E+03 has all its digits.
        first, decimals, places = scientific[1], scientific[2] or "", int(scientific[3])
        is_exact = len(decimals) >= places and not decimals[places:].strip("0")
        return whole_number(first + decimals[:places]) if is_exact else None
    return whole_number(re.sub(r"[.,]0+$", "", text))
