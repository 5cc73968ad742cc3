"""The commands that only make sense on the screen. Each does its work after the line is accepted."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from textual.app import App

from gm_tool.core.language.catalog import _, language_name, languages, mark, or_list
from gm_tool.core.language.keywords import LOG, ROSTER, RULES
from gm_tool.core.language.refusal import Incomplete, Malformed
from gm_tool.core.language.text import matching
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.people.names import find_holder, read_person
from gm_tool.session.commands.ledger import COMMAND
from gm_tool.session.commands.printing import print_command
from gm_tool.tui.themes import THEMES

SAVE_AS, QUIT = keyword("saveas"), keyword("quit")
Effect = Callable[[], object]
Reader = Callable[[Draft, Words], Effect]
"""Reads a command's words, and gives what the screen is to do."""


def _command(
    name: str, form: str, summary: str, example: str, read: Reader, keywords: tuple[str, ...] = (), names: bool = False
) -> Command:
    """One that `names` someone has names completed after it."""

    def run(draft: Draft, words: Words) -> None:
        effect = read(draft, words)
        words.finish()
        draft.end_preview(_(summary))
        draft.effects.append(effect)

    return Command(name, run, Topic.SCREEN, form, summary, example, keywords=keywords, takes=("name",) if names else ())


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


def screen_commands(app: App[None]) -> tuple[Command, ...]:
    """Each runs the same action as its key does."""

    def does(action: str, *arguments: object) -> Effect:
        owner, _dot, name = action.partition(".")
        return partial(app.run_action, (owner, name, arguments))

    def peek(draft: Draft, words: Words) -> Effect:
        if words:
            return does("app.own_cards", find_holder(draft.state, words.take(_("a name"))))
        return does("screen.peek")

    def ledger(draft: Draft, words: Words) -> None:
        if draft.actor.is_remote:
            COMMAND.run(draft, words)
            return
        who = read_person(draft.state, words) if words else None
        words.finish()
        draft.end_preview(_(COMMAND.summary))
        draft.effects.append(does("app.ledger", who))

    return (
        _command(
            keyword("peek"),
            mark("peek [NAME]"),
            mark("Turn the virtual cards face up, or down again. With a name, show that player only their own."),
            mark("peek Anna"),
            peek,
            names=True,
        ),
        _plain(
            keyword("hide"),
            mark("hide"),
            mark("Hide every secret at once: cards, notes and earlier lines."),
            does("app.hide"),
        ),
        _command(
            ROSTER,
            mark("roster [NAME]"),
            mark("List the characters with their stats, or those whose names hold NAME. Esc brings the seats back."),
            mark("roster Anna"),
            lambda _draft, words: does("screen.cast", words.rest()),
            names=True,
        ),
        _plain(
            keyword("pass-round"),
            mark("pass-round"),
            mark("Hand the laptop round: each player sees only their own virtual cards, and ticks their choice."),
            does("app.pass_round"),
        ),
        _plain(keyword("form"), mark("form"), mark("A pressure test as a form."), does("app.form")),
        _plain(RULES, mark("rules"), mark("The rules in force, and their printed sheet."), does("app.rules")),
        replace(COMMAND, run=ledger),
        print_command(lambda what, file: does("app.print", what, file)()),
        _plain(keyword("floor"), mark("floor"), mark("All the tables at a glance."), does("app.floor")),
        _plain(keyword("menu"), mark("menu"), mark("Find a command."), does("app.palette")),
        _plain(LOG, mark("log"), mark("The whole log."), does("app.log")),
        _command(
            keyword("language"),
            mark("language CODE"),
            mark("Change the language of the screen and the log. The choice is remembered."),
            mark("language pl"),
            lambda _draft, words: does("app.speak", _read_language(words)),
            languages(),
        ),
        _command(
            keyword("theme"),
            mark("theme dark | contrast"),
            mark("Colours for a dim room, or with high contrast. The choice is remembered."),
            mark("theme contrast"),
            lambda _draft, words: does("app.wear", _read_theme(words)),
            tuple(THEMES),
        ),
        _plain(
            keyword("ascii"),
            mark("ascii"),
            mark("Draw with plain ASCII for an old console, or stop doing so."),
            does("app.toggle_ascii"),
        ),
        _command(
            keyword("open"),
            mark("open [SESSION]"),
            mark("Switch to another session, or start one."),
            mark("open friday"),
            lambda _draft, words: does("app.open", words.rest()) if words else does("app.sessions"),
        ),
        _command(
            SAVE_AS,
            mark("saveas [FILE]"),
            mark("Save the evening in another place, and play on there."),
            mark("saveas friday-2"),
            lambda _draft, words: does("app.save_as", words.rest()),
        ),
        _plain(QUIT, mark("quit"), mark("Quit. Everything is saved already."), app.exit),
    )
