"""The sizes past which input is refused at once."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import OverLimit

LINE = 4_000
NAME = 60
AMOUNT = 10**9
PEOPLE = 5_000
TABLES = 50
PRESET_BYTES = 256 * 1024
PRESET_LEVELS = 20
PRESET_VALUES = 10_000
IMPORT_BYTES = 10 * 1024 * 1024


def check_amount(amount: int) -> int:
    if abs(amount) > AMOUNT:
        raise OverLimit(_("That number is past the limit of {limit}.", limit=AMOUNT))
    return amount


def check_name_length(name: str) -> str:
    if len(name) > NAME:
        raise OverLimit(_("A name has at most {limit} characters. Shorten it.", limit=NAME))
    return name


def check_line_length(line: str) -> None:
    if len(line) > LINE:
        raise OverLimit(_("A line has at most {limit} characters. Split it into several.", limit=LINE))


def check_roster_size(size: int) -> None:
    if size > PEOPLE:
        raise OverLimit(_("A session holds at most {limit} people.", limit=PEOPLE))
