"""The answer to one line."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.draft import Omission, Paraphrase
from gm_tool.core.model.event import Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Result
from gm_tool.core.model.state import GM, State, may_see
from gm_tool.core.model.table import FIRST_TABLE
from gm_tool.session.views.prompts import cue_at, tables_moved_on


class Reply(Struct, frozen=True):
    """What was said about a line, for one viewer."""

    say: str = ""
    """Public."""
    cue: str = ""
    """What the table waits for now, if the line changed that. Public."""
    whispers: dict[str, str] = {}
    aside: str = ""
    results: tuple[Result, ...] = ()
    effects: tuple[Callable[[], object], ...] = ()
    table: TableId = FIRST_TABLE
    """The one that the sender has turned to by the end of the line."""
    acted_at: TableId = FIRST_TABLE
    """Where the line moved play on. A screen turns to it, so that a bare answer goes to the question that is shown."""
    commands: tuple[str, ...] = ()
    """The names of those that the line ran."""
    paraphrase: Paraphrase | None = None
    omission: Omission | None = None
    offers: tuple[str, ...] = ()
    """Whole lines that the GM may well want next."""

    @classmethod
    def of(cls, narrations: Iterable[Narration], position: Position, viewer: PersonId = GM) -> "Reply":
        said, asides, results = [], [], []
        whispers: dict[str, list[str]] = {}
        for narration in narrations:
            said.append(narration.say)
            asides.append(narration.aside if viewer == GM else "")
            if narration.result and (narration.result.owner is None or may_see(viewer, narration.result.owner)):
                results.append(narration.result)
            for who, whisper in narration.whispers.items():
                if may_see(viewer, who):
                    whispers.setdefault(position.key(who), []).append(whisper)
        joined = {name: _join(parts) for name, parts in whispers.items()}
        return cls(_join(said), "", joined, _join(asides), tuple(results))

    @property
    def spoken(self) -> str:
        return _join([self.say, self.cue])

    def as_json(self) -> dict[str, Any]:
        return {
            "ok": True,
            "say": self.spoken,
            "whispers": self.whispers,
            "results": [{"kind": result.kind, **result.data} for result in self.results],
            **({"aside": self.aside} if self.aside else {}),
            **({"offers": self.offers} if self.offers else {}),
            **(_paraphrase_json(self.paraphrase) if self.paraphrase else {}),
        }


def framed(reply: Reply, before: State, after: State, viewer: PersonId = GM, cues: bool = True) -> Reply:
    """Adds which table it is about, and what is awaited there if the line changed that."""
    moved, here = tables_moved_on(before, after), after.focus
    acted_at = moved[-1] if moved and here not in moved and before.focus == here else here
    cued = moved[-1] if moved and here not in moved else here
    cue = cue_at(before, after.at(cued), viewer) if cues and (moved or before.focus != here) else ""
    is_elsewhere = len(moved) == 1 and moved[0] not in (before.focus, here)
    said = f"[{after.tables[moved[0]].name}] {reply.say}" if is_elsewhere and reply.say else reply.say
    return replace(reply, say=said, cue=cue, table=here, acted_at=acted_at)


def _paraphrase_json(paraphrase: Paraphrase) -> dict[str, Any]:
    unsure = {"unsure": True, "readings": paraphrase.others} if paraphrase.doubt else {}
    return {"read_as": paraphrase.line, **unsure}


def refusal_json(refusal: Refusal) -> dict[str, Any]:
    readings = {"readings": list(refusal.readings)} if refusal.readings else {}
    return {"ok": False, "error": str(refusal), "code": refusal.code, **readings}


def _join(parts: Iterable[str]) -> str:
    return " ".join(filter(None, parts))
