"""Any deck's cards for printing, with tables that turn ordinary dice into the game's own."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import gcd

from gm_tool.core.language.catalog import _, _n
from gm_tool.core.model.guide import Entry, PrintableDeck, Section
from gm_tool.core.model.report import Face
from gm_tool.games.rankings.decks import PlayingCards, SabaccCards
from gm_tool.games.rankings.judge import Judge

SIDES = 6


def build_deck(ranking: Judge, title: str) -> PrintableDeck:
    deck = ranking.deck
    is_ordinary = isinstance(deck, PlayingCards)
    counts_as_every_suit = isinstance(deck, SabaccCards) or (deck.needs_suits and not is_ordinary)
    return PrintableDeck(
        title,
        tuple(map(deck.face, deck.cards)),
        tuple(_aids(ranking)),
        "".join(suit.sign for suit in deck.suits) if counts_as_every_suit else "",
        is_ordinary,
    )


def dice_names(ranking: Judge) -> tuple[str, str]:
    """Of the die with numbers, and of the die with suits."""
    if isinstance(ranking.deck, SabaccCards):
        return _("Gold die"), _("Silver die")
    return _("Target die"), _("Suit die")


def _aids(ranking: Judge) -> Iterator[Section]:
    deck, rolls = ranking.deck, ranking.layout.dice
    numbers, suits = dice_names(ranking)
    targets = fewest_faces(roll.total for roll in rolls if roll.total is not None)
    if targets and targets != list(range(1, SIDES + 1)):
        yield Section(numbers, tuple(_read_off_dice([Entry(text=ranking.spell_total(target)) for target in targets])))
    if any(roll.suit for roll in rolls):
        faces = [Entry(text=deck.suit_label(suit.name), dice=(Face("", suit.sign),)) for suit in deck.suits]
        yield Section(suits, tuple(_read_off_dice(faces)))


def fewest_faces(targets: Iterable[int]) -> list[int]:
    """The fewest faces that give a die's chances, with equal ones side by side."""
    counts = Counter(targets)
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
