"""What the odds of every game share."""

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal, Incomplete
from gm_tool.core.model.cards import HAND_SIZE, Cards
from gm_tool.core.model.event import Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Result


def check_whole_hand(cards: Cards, size: int = HAND_SIZE) -> None:
    if len(cards) != size:
        problem = _("The odds need the whole hand of {size}, not {count}.", size=size, count=len(cards))
        raise Incomplete(problem) if len(cards) < size else Illegal(problem)


def announced(result: Result) -> Narration:
    return Narration(result.report.headline, result=result)


def whispered(position: Position, asker: PersonId, result: Result) -> Narration:
    """For odds that rest on the asker's hidden cards."""
    said = _("{name} looks at the odds.", name=position.name(asker))
    return Narration(said, {asker: result.report.headline}, result=replace(result, owner=asker))
