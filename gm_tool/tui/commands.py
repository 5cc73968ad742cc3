"""The commands that only make sense on the screen. Each does its work after the line is accepted."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gm_tool.core.command import Command, Topic
from gm_tool.core.draft import Draft
from gm_tool.core.language import _, language_name, languages, mark, or_list
from gm_tool.core.people.names import find_holder
from gm_tool.core.refusal import Incomplete, Malformed
from gm_tool.core.text import matching
from gm_tool.core.vocabulary import keyword, local
from gm_tool.core.words import Words
from gm_tool.tui.looks import THEMES

if TYPE_CHECKING:
    from gm_tool.tui.app import GmApp

SAVE_AS = keyword("saveas")
Effect = Callable[[], object]
Reader = Callable[[Draft, Words], Effect]
"""Reads a command's words, and gives what the screen is to do."""


def _command(name: str, form: str, summary: str, example: str, read: Reader, keywords: tuple[str, ...] = ()) -> Command:
    def run(draft: Draft, words: Words) -> None:
        effect = read(draft, words)
        words.finish()
        draft.curtain(_(summary))
        draft.effects.append(effect)

    return Command(name, run, Topic.SCREEN, form, summary, example, keywords=keywords)


def _plain(name: str, form: str, summary: str, effect: Effect) -> Command:
    return _command(name, form, summary, form, lambda _draft, _words: effect)


def _read_language(words: Words) -> str:
    names = {name: code for code in languages() for name in (code, language_name(code))}
    if found := words and matching(words.left[0].text, names):
        words.cut(1)
        return names[found[0]]
    raise (Malformed if words else Incomplete)(_("Choose from: {names}.", names=or_list(languages())))


def _read_theme(words: Words) -> str:
    if name := words.accept(*THEMES):
        return name
    raise (Malformed if words else Incomplete)(_("Choose from: {names}.", names=or_list(map(local, THEMES))))


def screen_commands(gm: "GmApp") -> tuple[Command, ...]:
    def peek(draft: Draft, words: Words) -> Effect:
        if words:
            return partial(gm.show_own_cards, find_holder(draft.state, words.take(_("a name"))))
        return lambda: gm.table.action_peek()

    def roster(draft: Draft, words: Words) -> Effect:
        name = words.rest()
        return lambda: gm.table.show_cast(name) if name else gm.table.action_cast()

    return (
        _command(
            keyword("peek"),
            mark("peek [NAME]"),
            mark("Turn the virtual cards face up, or down again. With a name, show that player only their own."),
            mark("peek Anna"),
            peek,
        ),
        _plain(
            keyword("hide"), mark("hide"), mark("Hide every secret at once: cards, notes and earlier lines."), gm.hide
        ),
        _command(
            keyword("roster"),
            mark("roster [NAME]"),
            mark("List the characters with their stats, or those whose names hold NAME. Esc brings the seats back."),
            mark("roster Anna"),
            roster,
        ),
        _plain(keyword("form"), mark("form"), mark("A pressure test as a form."), gm.action_form),
        _plain(keyword("rules"), mark("rules"), mark("The rules in force, and their printed sheet."), gm.action_rules),
        _plain(keyword("ledger"), mark("ledger"), mark("The ledger: who won, lost and owes what."), gm.action_ledger),
        _plain(keyword("log"), mark("log"), mark("The whole log."), gm.action_log),
        _command(
            keyword("language"),
            mark("language CODE"),
            mark("Change the language of the screen and the log. The choice is remembered."),
            mark("language pl"),
            lambda _draft, words: partial(gm.speak, _read_language(words)),
            languages(),
        ),
        _command(
            keyword("theme"),
            mark("theme dark | contrast"),
            mark("Colours for a dim room, or with high contrast. The choice is remembered."),
            mark("theme contrast"),
            lambda _draft, words: partial(gm.wear, _read_theme(words)),
            tuple(THEMES),
        ),
        _plain(
            keyword("ascii"),
            mark("ascii"),
            mark("Draw with plain ASCII for an old console, or stop doing so."),
            gm.toggle_ascii,
        ),
        _command(
            keyword("open"),
            mark("open [SESSION]"),
            mark("Switch to another session, or start one."),
            mark("open friday"),
            lambda _draft, words: partial(gm.switch_to, words.rest()) if words else gm.action_sessions,
        ),
        _command(
            SAVE_AS,
            mark("saveas [FILE]"),
            mark("Save the evening in another place, and play on there."),
            mark("saveas friday-2"),
            lambda _draft, words: partial(gm.save_as, words.rest()),
        ),
        _plain(keyword("quit"), mark("quit"), mark("Quit. Everything is saved already."), gm.exit),
    )
