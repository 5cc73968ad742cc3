"""How much the GM's own screen gives away."""

from enum import Enum, auto

from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import GM, ONLOOKER
from gm_tool.session.views.view import Reach


class Secrecy(Enum):
    HIDING = auto()
    """Only what an onlooker may know: no notes, and no history in the command bar."""
    USUAL = auto()
    """The GM's notes show, but cards are face down."""
    PEEKING = auto()

    @property
    def viewer(self) -> PersonId:
        """Whose eyes see the cards."""
        return GM if self is Secrecy.PEEKING else ONLOOKER

    @property
    def reach(self) -> Reach:
        return Reach.CAST if self is Secrecy.HIDING else Reach.GM

    @property
    def reader(self) -> PersonId:
        """Whose eyes read the log."""
        return ONLOOKER if self is Secrecy.HIDING else GM
