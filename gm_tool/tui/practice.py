"""Playing alone against NPCs, to learn a game before the evening."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import typable
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.model.hand import PersonId
from gm_tool.session.first_steps import Playable, most_players
from gm_tool.session.session import Session
from gm_tool.tui.coach import Coach, Lesson
from gm_tool.tui.welcome import choosing

STYLES = ("sharp", "bold", "careful")
FIRST_PERSON = 0


class Practice(Coach):
    name = keyword("practice")

    def __init__(self, game: Playable) -> None:
        super().__init__()
        self._game = game

    def first_line(self) -> str:
        # Translators: the name of whoever practises, then those of three NPCs. Each is one word.
        player, *rivals = _("Player Anna Boris Cyril").split()[: most_players(self._game)]
        npcs = (f"npc {typable(name)} {style}" for name, style in zip(rivals, STYLES, strict=False))
        seating = f"add {', '.join([player, *rivals])}"
        return "; ".join([choosing(self._game), "cards virtual", seating, *npcs, "deal"])

    def lesson(self, session: Session) -> Lesson | None:
        if session.state.hands_played > 1:
            return None
        if not session.state.hand:
            return Lesson(_("F3 has the rules. For the next hand:"), local("deal"))
        return Lesson(_("You play the first seat. Click a move below, or type it. For a hint:"), local("advice"))

    def player(self, session: Session) -> PersonId | None:
        return FIRST_PERSON if FIRST_PERSON in session.state.people.by_id else None
