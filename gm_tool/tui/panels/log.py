"""What has happened, with the latest at the bottom."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from gm_tool.core.language.catalog import _, current_language
from gm_tool.session.history.log import log_entry, retell
from gm_tool.session.history.timeline import Moment
from gm_tool.session.host import Host
from gm_tool.tui.drawing.text import MUTED, SPACE, fitted, styled, wrapped
from gm_tool.tui.secrecy import Secrecy
from gm_tool.tui.widgets.panel import Panel


class LogPanel(Panel):
    newest_first = True

    def show_session(self, host: Host, secrecy: Secrecy, is_brief: bool = False) -> None:
        """A brief log leaves a verdict's working to the calculator, and cuts an entry that is higher than the panel."""
        shown = (host, host.session.timeline.last.head, secrecy, current_language())
        self.show(_("Log"), partial(_lines, host, secrecy, is_brief), shown)

    def more_hint(self) -> str:
        return "PgUp"


def _latest_first(host: Host) -> Iterator[Moment]:
    """Older steps are read from the save as they are scrolled to, while another thread may be writing to it."""
    moments = host.session.timeline.latest_first()
    while True:
        with host.lock:
            moment = next(moments, None)
        if moment is None:
            return
        yield moment


def _without_working(moment: Moment) -> str:
    narrations = (narration for _event, _position, narration in retell(moment))
    return " ".join(filter(None, (each.result.report.headline if each.result else each.say for each in narrations)))


def _lines(host: Host, secrecy: Secrecy, is_brief: bool, width: int, height: int) -> Iterator[Content]:
    for moment in _latest_first(host):
        entry = log_entry(moment, secrecy.reader)
        said = _without_working(moment) if is_brief and entry.told.results else entry.told.say
        private = [*(entry.told.whispers.values() if secrecy is Secrecy.PEEKING else ()), entry.told.aside]
        parts = [styled(said), *(styled(text, "italic $typed") for text in private)]
        if text := SPACE.join(filter(None, parts)):
            lines = list(
                wrapped(
                    Content.assemble(styled(entry.place, "$primary"), text), width, styled(f"{entry.at:%H:%M} ", MUTED)
                )
            )
            if len(lines) > height and is_brief:
                lines[height - 1 :] = [fitted(lines[height - 1].rstrip() + " …", width)]
            yield from reversed(lines)
