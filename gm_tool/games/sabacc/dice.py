"""The gold die, which gives the target, and the silver die, which gives the suit."""

from msgspec import Struct

from gm_tool.core.chance import Chance
from gm_tool.core.language import _, or_list
from gm_tool.core.refusal import Illegal, Incomplete, Malformed
from gm_tool.core.report import Face
from gm_tool.core.text import fold, signed
from gm_tool.core.vocabulary import keyword, local, spellings
from gm_tool.core.words import Words
from gm_tool.games.sabacc.cards import SUIT_SPELLINGS, SYMBOLS
from gm_tool.games.sabacc.rules import SabaccRules

ROLL = keyword("roll")
SUITS = (keyword("circle"), keyword("triangle"), keyword("square"))


class Roll(Struct, frozen=True):
    target: int
    suit: str

    @property
    def symbol(self) -> str:
        return SYMBOLS[self.suit[0]]

    @property
    def faces(self) -> tuple[Face, Face]:
        return Face(signed(self.target)), Face("", self.symbol)

    @property
    def label(self) -> str:
        return f"{signed(self.target)} {self.symbol} {local(self.suit)}"


def throw(chance: Chance, rules: SabaccRules) -> Roll:
    return Roll(chance.pick(rules.gold_die), chance.pick(SUITS))


def read_roll(words: Words, rules: SabaccRules) -> Roll:
    """`+5 circle`"""
    target = words.number(_("the gold die's target"))
    if target not in rules.gold_die:
        faces = or_list(map(signed, dict.fromkeys(rules.gold_die)))
        raise Illegal(_("The gold die has no {target}: it shows {faces}.", target=signed(target), faces=faces))
    typed = fold(words.take(_("the silver die's suit")).text)
    for suit in SUITS:
        if SUIT_SPELLINGS.get(typed) == suit[0] or typed.removesuffix("s") in map(fold, spellings(suit)):
            return Roll(target, suit)
    raise Malformed(_("The silver die shows {suits}.", suits=or_list(map(local, SUITS))))


def read_stated_roll(words: Words, rules: SabaccRules) -> Roll:
    """`roll +5 circle`, as the calculator takes it."""
    if not words.accept(ROLL):
        raise (Malformed if words else Incomplete)(_("Start with the dice, as in `roll +5 circle`."))
    return read_roll(words, rules)
