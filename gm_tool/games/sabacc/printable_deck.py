"""Sabacc's cards for printing, and two more that turn ordinary dice into its own."""

from collections import Counter
from collections.abc import Iterator
from math import gcd

from gm_tool.core.guide import Entry, PrintableDeck, Section
from gm_tool.core.language import _, _n
from gm_tool.core.report import Face
from gm_tool.core.text import signed
from gm_tool.core.vocabulary import local
from gm_tool.games.sabacc import GAME
from gm_tool.games.sabacc.cards import DECK, SYMBOLS, face
from gm_tool.games.sabacc.dice import SUITS
from gm_tool.games.sabacc.rules import SabaccRules

SIDES = 6


def build_deck(rules: SabaccRules) -> PrintableDeck:
    silver = [Entry(text=local(suit), dice=(Face("", SYMBOLS[suit[0]]),)) for suit in SUITS]
    aids = (
        Section(_("Gold die"), tuple(_read_off_dice([Entry(text=signed(each)) for each in _targets(rules)]))),
        Section(_("Silver die"), tuple(_read_off_dice(silver))),
    )
    return PrintableDeck(GAME.title_of(rules), tuple(map(face, DECK)), aids, "".join(SYMBOLS.values()))


def _targets(rules: SabaccRules) -> list[int]:
    """The fewest faces that give the gold die's chances, with equal ones side by side."""
    counts = Counter(rules.gold_die)
    common = gcd(*counts.values())
    return [target for target, count in counts.items() for _copy in range(count // common)]


def _read_off_dice(faces: list[Entry]) -> Iterator[Entry]:
    """Give each face an equal run of the throws of as few six-sided dice as can do it."""
    dice = next(count for count in range(1, len(faces) + 1) if SIDES**count >= len(faces))
    throws = SIDES**dice
    share = throws // len(faces)

    def run(start: int, stop: int) -> str:
        first, last = (
            "".join(str(n // SIDES**i % SIDES + 1) for i in reversed(range(dice))) for n in (start, stop - 1)
        )
        return first if first == last else f"{first}–{last}"

    yield Entry(
        text=_("Roll an ordinary die.")
        if dice == 1
        else _n("Roll a die {count} time, and read the digits.", "Roll a die {count} times, and read the digits.", dice)
    )
    for each in dict.fromkeys(faces):
        start = faces.index(each) * share
        yield Entry(run(start, start + faces.count(each) * share), each.text, dice=each.dice)
    if (used := share * len(faces)) < throws:
        yield Entry(run(used, throws), _("roll again"))
