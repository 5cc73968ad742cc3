"""A game's rules as they are told to players: one description for the screen and for print.

All its text is plain and already translated. Only a title is required, so a small game needs only a small guide.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from gm_tool.core.language.catalog import _
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.report import Face
from gm_tool.core.model.rules import Rules

ASSUMED = "*"
HOUSE_RULE = "§"


class Entry(Struct, frozen=True):
    """One step, move, rank or line of an example. Its picture is `dice`, `cards`, `spare`, `against`, in that order."""

    term: str = ""
    """A word or two in bold."""
    text: str = ""
    cards: tuple[Face, ...] = ()
    spare: tuple[Face, ...] = ()
    """Cards of the same hand that matter less, such as kickers. They are drawn faint."""
    against: tuple[Face, ...] = ()
    """The other side's cards."""
    dice: tuple[Face, ...] = ()
    caption: str = ""
    """A figure or two that go with the picture."""
    strong: bool = False
    """The winner or the result of an example."""
    assumed: bool = False
    """Whether it rests on an assumption that changes a result."""
    keys: tuple[str, ...] = ()
    """The preset keys that change it."""
    scale: tuple[tuple[str, str], ...] = ()
    """A small table to look up: pairs of what one has and what that gives."""


class Section(Struct, frozen=True):
    title: str
    entries: tuple[Entry, ...]
    kind: Literal["list", "steps", "ranks", "example"] = "list"
    """Steps are numbered. Ranks run from the best down."""

    def bullet(self, place: int) -> str:
        return f"{place + 1}." if self.kind == "steps" else "-"


class Guide(Struct, frozen=True):
    title: str
    aim: str = ""
    """The game in one sentence."""
    facts: tuple[Entry, ...] = ()
    """Figures for the head of the page: each a label in `term` and a value in `text`."""
    sections: tuple[Section, ...] = ()
    notes: str = ""
    """The preset's own text, as typed."""
    house_keys: frozenset[str] = frozenset()
    """The keys whose values are not the game's defaults."""
    sources_differ: bool = False
    """Whether what it marks was chosen among sources, rather than supplied where one is silent."""

    @property
    def entries(self) -> Iterator[Entry]:
        yield from self.facts
        for section in self.sections:
            yield from section.entries

    def mark_of(self, entry: Entry) -> str:
        """The sign to put after an entry's text, if any."""
        assumed = ASSUMED if entry.assumed else ""
        return assumed if self.house_keys.isdisjoint(entry.keys) else assumed + HOUSE_RULE

    def legend(self) -> list[tuple[str, str]]:
        """The signs in use, each with its meaning."""
        used = "".join(map(self.mark_of, self.entries))
        meanings = {ASSUMED: _("Our assumption, where the original rules are silent."), HOUSE_RULE: _("House rule.")}
        if self.sources_differ:
            meanings[ASSUMED] = _("Our choice, where sources differ.")
        return [(sign, meaning) for sign, meaning in meanings.items() if sign in used]


class PrintableDeck(Struct, frozen=True):
    title: str
    cards: tuple[Face, ...]
    aids: tuple[Section, ...] = ()
    """Tables that go with the deck: on one more card if they fit, and else on a page."""
    wild_suits: str = ""
    """The suits to draw on a card that has none of its own."""
    is_ordinary: bool = False
    """Playing cards, whose signs differ without colour, and whose joker needs a picture."""


def house_keys(rules: Rules) -> frozenset[str]:
    usual = asdict(type(rules)())
    return frozenset(key for key, value in asdict(rules).items() if value != usual[key])


def picture_text(entry: Entry) -> str:
    """An entry's dice and cards, or its scale, as one line. Beaten cards are in square brackets, spare in round."""

    def spell(faces: tuple[Face, ...]) -> str:
        return " ".join(face.marked_label for face in faces)

    spare = f"({spell(entry.spare)})" if entry.spare else ""
    own = " ".join(filter(None, [spell(entry.dice), spell(entry.cards), spare]))
    own = own or ", ".join(f"{given} → {result}" for given, result in entry.scale)
    return _("{cards} vs {others}", cards=own, others=spell(entry.against)) if entry.against else own


def keys_text(entry: Entry) -> str:
    """How to change an entry, for the GM. It goes with `keys_legend`."""
    return " ".join(f"`{local(key)}`" for key in entry.keys)


def keys_legend() -> str:
    return _(
        "A word such as `ante` after a rule is the preset key that changes it: "
        "`set ante 10`, or for a test `set pressure.jokers 0`. A rule with no key is fixed."
    )


def entry_text(guide: Guide, entry: Entry) -> str:
    """The whole entry as one line, starting with its term."""
    words = ": ".join(filter(None, [entry.term, entry.text])) + guide.mark_of(entry)
    return " — ".join(filter(None, [words, picture_text(entry), entry.caption]))


def text_legend(guide: Guide) -> list[str]:
    """The meanings of the marks, and of the brackets that `picture_text` puts round cards."""
    lines = [f"{sign} {meaning}" for sign, meaning in guide.legend()]
    if any(face.struck for entry in guide.entries for face in entry.cards + entry.against):
        lines.append(_("A card in [square brackets] is beaten."))
    return lines


def guide_text(guide: Guide, with_keys: bool = True) -> str:
    """Plain text, for `help rules`, and without the preset keys for a chat."""

    def line(entry: Entry) -> str:
        return f"{entry_text(guide, entry)} {keys_text(entry) if with_keys else ''}".rstrip()

    blocks = [[guide.title, guide.aim, " · ".join(map(line, guide.facts))]]
    for section in guide.sections:
        lines = (f"{section.bullet(place)} {line(entry)}" for place, entry in enumerate(section.entries))
        blocks.append([section.title.upper(), *lines])
    if guide.notes.strip():
        blocks.append([_("House notes").upper(), guide.notes.strip()])
    has_keys = with_keys and any(entry.keys for entry in guide.entries)
    blocks.append([*text_legend(guide), keys_legend() if has_keys else ""])
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks if any(block))
