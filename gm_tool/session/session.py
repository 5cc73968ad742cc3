"""An open session: lines go in, replies and views come out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from gm_tool.catalogue.commands import CommandTable
from gm_tool.catalogue.games import find_game
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import SET
from gm_tool.core.language.refusal import FileProblem, Refusal, Stale, for_gm_only
from gm_tool.core.language.text import tidy
from gm_tool.core.model.command import Command
from gm_tool.core.model.draft import Actor, Draft, PreviewEnd, Slow
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Prompt
from gm_tool.core.model.state import GM, ONLOOKER, State
from gm_tool.core.table.floor import find_table
from gm_tool.session.commands import lines, rights, setup
from gm_tool.session.commands.calculator import Calculator
from gm_tool.session.commands.dispatch import commands_for, table_games
from gm_tool.session.commands.fix import Corrector
from gm_tool.session.commands.phones import phone_commands
from gm_tool.session.commands.undo import recall_commands
from gm_tool.session.faults import contained
from gm_tool.session.history import undo
from gm_tool.session.history.log import log_entry
from gm_tool.session.history.timeline import Timeline, signed_by
from gm_tool.session.reply import Reply, framed
from gm_tool.session.requests import digest
from gm_tool.session.saves.paths import find_save
from gm_tool.session.views.builder import view_of
from gm_tool.session.views.prompts import prompt_of
from gm_tool.session.views.state_json import state_json
from gm_tool.session.views.view import Reach, View
from gm_tool.storage.saves import backups
from gm_tool.storage.saves.save_file import SaveFile


class NotSaved(FileProblem):
    """A step was decided, but could not be written."""


class Preview(NamedTuple):
    """What a line would do. It never holds a secret."""

    reply: Reply
    stop: str = ""
    """Why it shows no more."""
    is_slow: bool = False
    token: str = ""
    """Stands for all that was shown. Given back with the line, it holds the line to that."""
    undoes: str = ""
    """What was said aloud of the line that an `undo` would take back."""


class Session:
    def __init__(self, path: Path, read_only: bool = False, extra_commands: Sequence[Command] = ()) -> None:
        save = SaveFile(path, read_only)
        try:
            self.timeline = Timeline(save)
        except Refusal:
            save.close()
            raise
        self._calculator = Calculator(save.secret)
        self._own_commands = (
            *self._calculator.commands(),
            *recall_commands(self),
            *Corrector(self.timeline, self.commands).commands(),
            *phone_commands(self),
            *extra_commands,
        )
        self._commands: dict[tuple[object, ...], CommandTable] = {}
        self.clipboard: Callable[[str], object] = lambda _text: None
        """What `copy` hands its text to. Only the screen has a clipboard."""
        self.keyboard = Actor()
        """The GM at this program's keyboard, and the table that they have turned to."""

    @classmethod
    def open(cls, reference: str, create: bool = False, seed: int | None = None, **options: Any) -> Self:
        """By name or path."""
        return cls(find_save(reference, create, seed), **options)

    def close(self) -> None:
        self.timeline.keep_snapshot()
        self.timeline.save.close()

    @property
    def path(self) -> Path:
        return self.timeline.save.path

    @property
    def state(self) -> State:
        return self.timeline.state.at(self.keyboard.table)

    @property
    def position(self) -> Position:
        return Position(self.state, find_game)

    def commands(self, state: State | None = None) -> CommandTable:
        state = state or self.state
        games = (*table_games(state), *state.side_chosen)
        if games not in self._commands:
            self._commands[games] = commands_for(state, self._own_commands)
        return self._commands[games]

    def view(self, viewer: PersonId = GM, reach: Reach | None = None, table: TableId | None = None) -> View:
        return view_of(self.position if table is None else self.position.looking_at(table), viewer, reach)

    def prompt(self) -> Prompt:
        return prompt_of(self.position)

    def state_json(self, viewer: PersonId = GM) -> dict[str, Any]:
        return state_json(self.view(viewer))

    def turn_to(self, table: TableId) -> None:
        self.keyboard = replace(self.keyboard, table=table)

    def turn_to_named(self, name: str | None) -> None:
        """For `--table`."""
        if name is not None:
            self.turn_to(find_table(self.state, name))

    def commands_in(self, line: str) -> list[str]:
        """The names of the line's commands, or none if it cannot be read."""
        return lines.commands_in(self.position, line, self.commands())

    def poll(self) -> bool:
        """Whether another program has moved the evening on. A save that cannot be read just now has not."""
        with suppress(FileProblem):
            return self.timeline.catch_up(wait=False)
        return False

    def run(self, line: str) -> Reply:
        """A line from the keyboard."""
        reply = self.submit(self.keyboard, line)
        self.turn_to(reply.table)
        return reply

    def submit(
        self, actor: Actor, line: str, seen: str | None = None, previewed: str | None = None, is_hurried: bool = False
    ) -> Reply:
        """Make one step, whole or not at all. By the time it returns, the step is on the disk.

        `seen` is the token of the choice that a player is answering, and `previewed` that of the preview which a GM
        saw. If it `is_hurried`, a line that is only a calculation raises `Slow`, so that the caller can `ask` it where
        nobody waits.
        """

        def decide(draft: Draft) -> None:
            if seen is not None and seen != rights.choice_token(draft, actor.who):
                raise Stale(_("The table has moved on since you looked. Look again, and choose."))
            if previewed is not None:
                self._check_as_previewed(actor, line, previewed)
            draft.is_hurried = is_hurried
            self._decide(draft, line)

        with contained(line, self.path.parent, passing=(Slow,)):
            self.timeline.keep_snapshot()
            return self._step(actor, line, decide)

    def blank_token(self) -> str:
        """For a line whose preview showed a refusal or nothing. It holds until the evening moves on."""
        return f"{self.timeline.last.id}."

    def _check_as_previewed(self, actor: Actor, line: str, token: str) -> None:
        if token.startswith(self.blank_token()):
            return
        if self.preview(line, actor=actor).token.partition(".")[2] != token.partition(".")[2]:
            raise Stale(_("Things have moved on, and this line would now do something else. Look, and send it again."))

    def change_rules(self, settings: Iterable[tuple[str, str]]) -> None:
        """Apply `--set` as one step, or as none if the rules are so already."""
        pairs = list(settings)

        def decide(draft: Draft) -> None:
            for key, text in pairs:
                setup.change_rule(draft, key, text, even_if_same=False)

        self._step(self.keyboard, "; ".join(f"{SET} {key} {text}" for key, text in pairs), decide)

    def preview(self, line: str, is_hurried: bool = True, actor: Actor | None = None) -> Preview:
        """A preview that is not hurried works out odds too. It touches no file, so any thread may ask for it."""
        moment, actor = self.blank_token(), actor or self.keyboard
        draft, stop, is_slow = self._draft(actor, None, is_hurried), "", False
        before, undoes, unshown = draft.state, "", list[object]()
        with contained(line, self.path.parent):
            try:
                self._decide(draft, line)
            except PreviewEnd as end:
                stop, is_slow = str(end), isinstance(end, Slow)
                # It has not said whose move this is, so the question that the line answers stands for that.
                unshown.append(prompt_of(Position(before.at(draft.last_table), find_game)).text)
            if draft.undo_request:
                stop = undo.promise(draft.undo_request)
                if meant := undo.line_to_undo(self.timeline, draft.undo_request, _turned(draft)):
                    entry = log_entry(meant, ONLOOKER)
                    undoes = entry.told.say and entry.place + entry.told.say
                    unshown += [meant.entry.at, meant.entry.events]
            reply = framed(
                _about_line(Reply.of(draft.narrations, draft, ONLOOKER), draft), before, draft.state, cues=False
            )
            shown = digest(self.timeline.save.secret, reply.say, stop, reply.commands, draft.last_table, unshown)
            return Preview(reply, stop, is_slow, moment + shown, undoes)

    def rehearse(self, line: str, actor: Actor | None = None) -> Draft:
        """Decide a line in full, hidden cards included, and save nothing. Any thread may do so."""
        draft = self._draft(actor or self.keyboard, self.timeline.save.secret)
        with contained(line, self.path.parent):
            self._decide(draft, line)
        return draft

    def ask(self, line: str, actor: Actor | None = None) -> Reply:
        """Answer a line of calculations."""
        return _reply(self.rehearse(line, actor))

    def _draft(self, actor: Actor, secret: bytes | None, is_hurried: bool = False) -> Draft:
        state = self.timeline.state.at(actor.table)
        if actor.who != GM:
            if actor.who not in state.people.by_id:
                raise for_gm_only()
            state = state.at(state.table_of(actor.who))
        draft = Draft(state, find_game, secret, is_hurried, actor, self.timeline.undone_lines)
        draft.previous = self.timeline.recent[-1].events
        return draft

    def _decide(self, draft: Draft, line: str) -> None:
        lines.run_line(draft, line, self.commands)

    def _step(self, actor: Actor, line: str, decide: Callable[[Draft], None]) -> Reply:
        def attempt() -> tuple[Draft, Reply]:
            draft = self._draft(actor, self.timeline.save.secret)
            before = draft.state
            decide(draft)
            return draft, framed(_reply(draft), before, draft.state, actor.who)

        # Decided first without the lock, so that the calculator holds nobody up and works on a full disk.
        with suppress(FileProblem):
            self.timeline.catch_up()
        draft, reply = attempt()
        if draft.undo_request:
            with self._saving():
                entry, reply = undo.carry_out(self.timeline, draft.undo_request, _turned(draft))
            self.timeline.adopt(entry)
            reply = _about_line(reply, draft)
        elif draft.events:
            with self._saving() as is_stale:
                if is_stale:
                    draft, reply = attempt()
                if not draft.events:
                    return reply
                moment = self.timeline.write_line(tidy(line), signed_by(actor, draft.events), draft.state)
            self.timeline.adopt(moment.entry, moment)
        for chore in draft.afterwards:
            chore()
        return reply

    @contextmanager
    def _saving(self) -> Iterator[bool]:
        """Gives whether another program wrote since this one last looked."""
        try:
            with self.timeline.save.transaction():
                yield self.timeline.catch_up()
        except FileProblem as problem:
            raise NotSaved(_("The step was not saved, and so was not made."), str(problem)) from problem

    def back_up(self, share: float = 0) -> None:
        backups.back_up(self.path, self.timeline.last.id, share)


def _reply(draft: Draft) -> Reply:
    reply = Reply.of(draft.narrations, draft, draft.actor.who)
    return replace(_about_line(reply, draft), effects=tuple(draft.effects), table=draft.state.focus)


def _about_line(reply: Reply, draft: Draft) -> Reply:
    commands, offers = tuple(draft.commands), tuple(draft.offers)
    return replace(reply, commands=commands, paraphrase=draft.paraphrase, omission=draft.omission, offers=offers)


def _turned(draft: Draft) -> Actor:
    """Its sender, at the table that the line has turned to."""
    return replace(draft.actor, table=draft.state.focus)
