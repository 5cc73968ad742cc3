"""Who sends a line in."""

from msgspec import Struct

from gm_tool.core.card_table import FIRST_TABLE
from gm_tool.core.hand import PersonId
from gm_tool.core.person import TableId
from gm_tool.core.state import GM


class Actor(Struct, frozen=True):
    who: PersonId = GM
    """Anyone but the GM may only make their own legal moves."""
    table: TableId = FIRST_TABLE
    """The one that they have turned to."""
    is_remote: bool = False
    """Away from the keyboard, nobody reads or writes a file, or works the screen."""
    is_bot: bool = False
    """Each of a bot's lines is `NAME: MOVE`, with that player's rights. It gets every whisper, to pass on."""
