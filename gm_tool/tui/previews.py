"""Deciding what the calculator shows."""

from contextlib import suppress
from functools import lru_cache, partial

from msgspec.structs import replace

from gm_tool.catalogue.games import side_games
from gm_tool.catalogue.presets import read_named_presets
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import LAY
from gm_tool.core.language.refusal import Refusal, Unreadable
from gm_tool.core.language.words import is_skipped
from gm_tool.core.model.command import Kind
from gm_tool.core.model.state import ONLOOKER
from gm_tool.session.commands.calculator import ODDS
from gm_tool.session.commands.completion import complete
from gm_tool.session.faults import contained
from gm_tool.session.history.log import log_entry
from gm_tool.session.host import Host
from gm_tool.session.reply import Reply
from gm_tool.session.session import Session
from gm_tool.session.views.view import View
from gm_tool.tui.nearby import latest_here
from gm_tool.tui.panels.calculator import Display

STEPS_WITH_A_HINT, HANDS_WITH_A_HINT = 5, 2


@lru_cache(maxsize=1)
def _read_presets_for(_session: Session) -> None:
    read_named_presets()


def _prepare_for(session: Session, line: str) -> None:
    """A preview reads no file, so the presets are read beforehand, but not until a line may name one."""
    commands = map(session.commands().find, line.split())
    if any(each and ("preset" in each.takes or each.kind is Kind.CALCULATION) for each in commands):
        _read_presets_for(session)


def while_typing(session: Session, line: str) -> Display:
    if is_skipped(line):
        return Display()
    try:
        with contained(line, session.path.parent):
            _prepare_for(session, line)
            endings = complete(session, line)
    except Refusal as refusal:
        return Display(remark=str(refusal))
    choices = tuple(word for word in endings.words if endings.line_with(word) != f"{line} ")
    try:
        if endings.refusal:
            raise endings.refusal
        return _previewed(session, line, choices)
    except Refusal as refusal:
        if refusal.readings and (endings.refusal or not choices):
            return Display(remark=str(refusal), offers=refusal.readings)
        if len(line.split()) > 1 or not (endings.command or choices):
            return Display(choices, remark=str(refusal))
        # A first word, whole or begun, is better met with its form than with a complaint.
        command = endings.command or session.commands().find(choices[0])
        return Display(choices, remark="" if isinstance(refusal, Unreadable) else str(refusal), command=command)


def of_line(session: Session, line: str) -> Display:
    """For a line that is not typed, and so needs no completion."""
    try:
        return _previewed(session, line)
    except Refusal as refusal:
        return Display(remark=str(refusal))


def _previewed(session: Session, line: str, choices: tuple[str, ...] = ()) -> Display:
    preview = session.preview(line)
    remark = " ".join(filter(None, [preview.stop, preview.undoes]))
    display = replace(Display.of(preview.reply), choices=choices, offers=(), remark=remark, preview=preview)
    if (paraphrase := preview.reply.paraphrase) and paraphrase.doubt:
        display = replace(display, warning=paraphrase.doubt)
    elif omission := preview.reply.omission:
        # A verdict that rests on a default would mislead, since Enter is going to ask.
        return Display(choices, warning=omission.question, preview=preview)
    if preview.is_slow:
        return replace(display, to_come=partial(_with_odds, session, line, display))
    own_commands = {command.name for game in side_games(session.state) for command in game.commands}
    may_declare = own_commands.intersection(preview.reply.commands) and LAY not in preview.reply.commands
    if may_declare and not (display.reports or preview.stop):
        return replace(display, to_come=partial(_with_chances, session, f"{line}; {ODDS}", display))
    return display


def _with_odds(session: Session, line: str, display: Display) -> Display:
    """Those that anyone may know. A remark that they are on their way gives way to the reason if there are none."""
    try:
        preview = session.preview(line, is_hurried=False)
    except Refusal as refusal:
        return replace(display, remark=display.remark and str(refusal))
    odds = tuple(result.report for result in preview.reply.results if result.kind == "odds")
    return replace(display, odds=odds, remark=display.remark and preview.stop)


def _with_chances(session: Session, line: str, display: Display) -> Display:
    return replace(display, chances=_with_odds(session, line, display).odds)


def without_secrets(reply: Reply) -> Reply:
    """While secrets are hidden. It says that there was one, lest the line seem to have done nothing."""
    results = tuple(result for result in reply.results if result.kind != "advice")
    aside = (
        _("Done. While secrets are hidden, the answer is not shown: F4 unhides them.")
        if reply.aside and not reply.say
        else ""
    )
    return replace(reply, aside=aside, results=results)


def answer_to(host: Host, line: str, is_hiding: bool) -> Display:
    """For a line of slow questions that has been entered."""
    try:
        reply = host.run(line)
        return Display.of(without_secrets(reply) if is_hiding else reply)
    except Refusal as refusal:
        return Display(refusal=str(refusal), offers=refusal.readings)


def at_rest(session: Session, view: View, reply: Reply | None) -> Display:
    """The reply to the last line typed here, or else what the latest step at this table came to."""
    latest = next(latest_here(session), None)
    told = log_entry(latest, ONLOOKER).told if latest else Reply()
    display = Display.of(reply or told)
    if view.side_rows:
        display = replace(display, sides=view.side_rows, said="" if display.said == told.say else display.said)
        if display.odds or _has_anyone_laid(view):
            return display
        return replace(display, to_come=partial(_with_chances, session, ODDS, display))
    has_answer = display.reports or display.odds
    if view.own_cards and view.table.hand:
        return replace(display, sides=view.table.own_cards)
    if view.table.virtual and view.table.hand and view.table.hand_number <= HANDS_WITH_A_HINT and not has_answer:
        return replace(display, remark=_("Ctrl+R hands the laptop round, for each player to see their own cards."))
    if session.timeline.last.depth < STEPS_WITH_A_HINT and not (
        has_answer or (reply and (reply.aside or reply.offers))
    ):
        hint = _("What you type is worked out here, before Enter. Tab completes it; F1 helps.")
        return replace(display, remark=hint, said=display.said if reply else "")
    return display


def _has_anyone_laid(view: View) -> bool:
    test = view.side_data.get("test")
    return test is not None and len(test["waiting"]) < sum(bool(row.label) for row in view.side_rows)


def endings_of(session: Session, line: str) -> list[str]:
    """What Tab can make of the line."""
    with suppress(Refusal):
        _prepare_for(session, line)
        endings = complete(session, line)
        return [endings.line_with(word) for word in endings.words]
    return []
