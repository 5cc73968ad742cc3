"""Why something was not done. A refusal names the cause and the cure, and changes nothing."""

from collections.abc import Callable, Collection, Sequence
from typing import ClassVar, Self

from gm_tool.core.language.catalog import _, or_list
from gm_tool.core.language.text import first_of, matching, nearest, printable, shorten

MOST_CHOICES_LISTED = 8


class Refusal(Exception):
    code: ClassVar[str] = "illegal"

    def __init__(self, *sentences: str) -> None:
        super().__init__(printable(" ".join(filter(None, sentences))))
        self.readings: tuple[str, ...] = ()
        """What the line may have meant, as lines to send in its place."""
        self.span: tuple[int, int] | None = None
        """While the line is being read: the part of it that each reading replaces, if not the whole command."""

    def offering(self, *readings: str, span: tuple[int, int] | None = None) -> Self:
        self.readings, self.span = readings[:MOST_CHOICES_LISTED], span
        return self


class Illegal(Refusal):
    """Understood, but against the rules."""


class Forbidden(Refusal):
    """Not for this actor to do."""

    code = "forbidden"


class Stale(Refusal):
    """The choice that a player answered has changed since they saw it."""

    code = "stale"


class Unreadable(Refusal):
    code = "unreadable"


class Malformed(Unreadable):
    """A command's words are not in its form, so the form is shown with the refusal."""


class Incomplete(Malformed):
    """More typing could mend it."""


class Ambiguous(Refusal):
    code = "ambiguous"


class OverLimit(Refusal):
    code = "limit"


class FileProblem(Refusal):
    code = "file"


def two_readings(*readings: str, cause: str = "") -> Ambiguous:
    listed = _("Write {readings}.", readings=or_list(f"`{each}`" for each in readings))
    return Ambiguous(cause or _("That can be read in two ways."), listed).offering(*readings)


def suggestion(typed: str, names: Collection[str], in_local: Callable[[str], str] = str) -> str:
    """The nearest thing that would work, as a sentence. `in_local` gives a name's form in the user's language."""
    shown = list(map(in_local, names))
    if likely := nearest(typed, [*names, *shown]):
        return _("Did you mean {name}?", name=likely)
    return _("Choose from: {names}.", names=some_of(shown)) if names else ""


def some_of(names: Sequence[str]) -> str:
    return or_list(names) if len(names) <= MOST_CHOICES_LISTED else first_of(names, MOST_CHOICES_LISTED)


def choose(typed: str, names: Collection[str], unknown: str, cure: str = "") -> str:
    """The one name that `typed` spells or begins. `unknown` is what to say if there is none."""
    found = matching(typed, names)
    if len(found) > 1:
        raise Ambiguous(_("{typed} could be {names}. Type more of it.", typed=shorten(typed), names=some_of(found)))
    if not found:
        raise Illegal(unknown, suggestion(typed, names), cure)
    return found[0]


def for_gm_only() -> Forbidden:
    return Forbidden(_("Only the GM can do that. A player makes their own moves, one at a time."))
