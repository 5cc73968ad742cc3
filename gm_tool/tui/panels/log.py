"""What has happened, with the latest at the bottom."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from textual.content import Content

from gm_tool.core.language.catalog import _, current_language
from gm_tool.session.history.log import LogEntry, log_entry, retell
from gm_tool.session.history.timeline import Moment
from gm_tool.session.host import Host
from gm_tool.tui.drawing.text import MUTED, SPACE, fitted, styled, wrapped
from gm_tool.tui.secrecy import Secrecy
from gm_tool.tui.widgets.panel import Panel


class LogPanel(Panel):
    newest_first = True

    def show_whole(self, host: Host, secrecy: Secrecy) -> None:
        self.show(_("Log"), partial(_whole_lines, host, secrecy))

    def show_briefly(self, host: Host, secrecy: Secrecy, in_calculator: str) -> None:
        """It leaves out a verdict's working, and whatever the calculator is saying of the latest step."""
        shown = (host, host.session.timeline.last.head, secrecy, in_calculator, current_language())
        self.show(_("Log"), partial(_brief_lines, host, secrecy, in_calculator), shown)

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


def _whole_lines(host: Host, secrecy: Secrecy, width: int, height: int) -> Iterator[Content]:
    for moment in _latest_first(host):
        yield from reversed(_entry_lines(log_entry(moment, secrecy.reader), secrecy, width))


def _brief_lines(host: Host, secrecy: Secrecy, in_calculator: str, width: int, height: int) -> Iterator[Content]:
    for age, moment in enumerate(_latest_first(host)):
        if not moment.entry.depth:
            return  # A session opens with default rules, which the GM did not choose and may never use.
        entry = log_entry(moment, secrecy.reader)
        # The calculator does not say whose desk a line came from.
        repeated = "" if age or entry.desk else in_calculator
        lines = _entry_lines(_in_brief(entry, moment, repeated), secrecy, width)
        if len(lines) > height:
            lines[height - 1 :] = [fitted(lines[height - 1].rstrip() + " …", width)]
        yield from reversed(lines)


def _in_brief(entry: LogEntry, moment: Moment, repeated: str) -> LogEntry:
    told, sentences = entry.told, [entry.told.say]
    if told.results:
        narrations = (narration for _event, _position, narration in retell(moment))
        sentences = [each.result.report.headline if each.result else each.say for each in narrations]
    said = " ".join(sentence for sentence in sentences if sentence not in repeated)
    return entry._replace(told=replace(told, say=said, aside="" if told.aside in repeated else told.aside))


def _entry_lines(entry: LogEntry, secrecy: Secrecy, width: int) -> list[Content]:
    private = [*(entry.told.whispers.values() if secrecy is Secrecy.PEEKING else ()), entry.told.aside]
    parts = [styled(entry.told.say), *(styled(text, "italic $typed") for text in private)]
    if not (text := SPACE.join(filter(None, parts))):
        return []
    place, time = styled(entry.place, "$primary"), styled(f"{entry.at:%H:%M} ", MUTED)
    return list(wrapped(Content.assemble(place, text), width, time))
