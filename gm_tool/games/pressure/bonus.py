"""Reading a bonus such as `+2*strength+climb-2`."""

import re

from gm_tool.core.language import _
from gm_tool.core.limits import check_amount
from gm_tool.core.person import Person
from gm_tool.core.refusal import Illegal, Incomplete, Malformed, choose
from gm_tool.core.text import MINUS_SIGNS, QUOTES, matching, shorten, typable, whole_number

_FACTOR = rf"(?:{'|'.join(f'{opening}[^{ends}]*.' for opening, ends in QUOTES.items())}|[^-+*\s{''.join(QUOTES)}]+)"
_TERM = re.compile(rf"\s*([+-])\s*({_FACTOR})(?:\s*\*\s*({_FACTOR}))?")


def starts_bonus(text: str) -> bool:
    return text[:1].translate(MINUS_SIGNS) in ("+", "-")


def read_bonus(typed: str, character: Person | None) -> tuple[int, str]:
    """The sum of the terms, which may be below 0, and its working if there is more to it than one number."""
    text = typed.translate(MINUS_SIGNS).replace("×", "*")
    total, terms, start = 0, [], 0
    while start < len(text):
        found = _TERM.match(text, start)
        if not found:
            rest = text[start:].strip()
            problem = _(
                "{word} is no part of a bonus. Write terms such as `+12` or `+2*strength`.",
                word=shorten(rest),
            )
            raise Incomplete(problem) if rest in ("+", "-", "*") else Malformed(problem)
        factors = [_factor(factor, character) for factor in found.groups()[1:] if factor]
        value = factors[0][0] * (factors[1][0] if len(factors) > 1 else 1)
        total = check_amount(total - value if found[1] == "-" else total + value)
        terms.append(found[1] + "×".join(shown for _value, shown in factors))
        start = found.end()
    working = " ".join(terms).removeprefix("+")
    return total, "" if whole_number(working) is not None else working


def _factor(text: str, character: Person | None) -> tuple[int, str]:
    if (number := whole_number(text)) is not None:
        return check_amount(number), str(number)
    if text[0] in QUOTES:
        text = text[1:-1]
    elif text[0].isdigit() and not (character and matching(text, character.stats)):
        raise Malformed(
            _("{word} is no part of a bonus. Write terms such as `+12` or `+2*strength`.", word=shorten(text))
        )
    if character is None:
        raise Illegal(_("Whose {stat}? Start the side with a name from the roster, as in `Anna:`.", stat=shorten(text)))
    unknown = _("{name} has no stat {stat}.", name=character.name, stat=shorten(text))
    cure = _("Set it with `stat {name} {stat} N`.", name=typable(character.name), stat=typable(shorten(text)))
    stat = choose(text, character.stats, unknown, cure)
    return character.stats[stat], f"{stat} {character.stats[stat]}"
