"""Plain dice, such as `2d6+1`, which belong to no game."""

import re
from typing import NamedTuple

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import ROLL
from gm_tool.core.language.limits import check_amount
from gm_tool.core.language.refusal import Illegal, Malformed, OverLimit
from gm_tool.core.language.text import MINUS_SIGNS, shorten
from gm_tool.core.language.vocabulary import keyword, local, spellings
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Report, Result

# Translators: the letter for a die, as in 2d6.
DIE = keyword("d")
MOST_DICE, MOST_SIDES = 100, 1000


class Term(NamedTuple):
    """With no `sides`, it is a plain number."""

    sign: int
    number: int
    sides: int | None


class DiceRolled(Event, frozen=True, tag="dice-rolled"):
    formula: str
    """As in `2d6+1`, whatever the language."""
    dice: tuple[int, ...]
    total: int
    who: PersonId | None = None

    def tell(self, position: Position) -> Narration:
        rolled = f"{self.formula.replace(DIE, local(DIE))} = {self.total}"
        if self.dice != (self.total,):
            rolled += f" ({', '.join(map(str, self.dice))})"
        said = _("The dice: {roll}.", roll=rolled)
        if self.who is not None:
            said = _("{name} rolls {roll}.", name=position.name(self.who), roll=rolled)
        data = {"formula": self.formula, "dice": self.dice, "total": self.total}
        return Narration(said, result=Result("roll", data, Report(said, banner=str(self.total))))


def _formula(words: Words) -> str:
    text = words.copy().rest().lower().translate(MINUS_SIGNS)
    return re.sub("|".join(spellings(DIE)), DIE, re.sub(r" ?([-+]) ?", r"\1", text))


def names_dice(words: Words) -> bool:
    """Rather than what a game's own dice show, as `+5 circle` does."""
    return re.match(r"[-+0-9]*d[0-9]", _formula(words)) is not None


def _read_term(text: str) -> Term:
    found = re.fullmatch(r"([-+]?)(?:([0-9]{0,12})d([0-9]{1,12})|([0-9]{1,12}))", text)
    if not found:
        raise Malformed(_("{word} is no die and no number.", word=shorten(text)))
    sign = -1 if found[1] == "-" else 1
    if found[4]:
        return Term(sign, check_amount(int(found[4])), None)
    count, sides = int(found[2] or 1), int(found[3])
    if count < 1 or not 2 <= sides <= MOST_SIDES:
        raise Illegal(_("Roll at least one die, of 2 to {limit} sides.", limit=MOST_SIDES))
    return Term(sign, count, sides)


def roll(draft: Draft, words: Words) -> None:
    formula = _formula(words)
    terms = [_read_term(text) for text in re.split(r"(?<=.)(?=[-+])", formula)]
    if sum(term.number for term in terms if term.sides) > MOST_DICE:
        raise OverLimit(_("One roll has at most {limit} dice.", limit=MOST_DICE))
    chance = draft.chance("dice", _("The dice fall after Enter."))
    dice: list[int] = []
    total = 0
    for term in terms:
        if term.sides:
            thrown = [chance.below(term.sides) + 1 for _die in range(term.number)]
            dice += thrown
            total += term.sign * sum(thrown)
        else:
            total += term.sign * term.number
    draft.emit(DiceRolled(formula, tuple(dice), total, draft.mover))


COMMAND = Command(
    ROLL,
    roll,
    Topic.SCENES,
    mark("[NAME:] roll DICE"),
    mark("Roll plain dice, at any moment and in any game."),
    mark("roll 2d6+1"),
    is_personal=True,
)
