"""An open session: lines go in, replies and views come out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from gm_tool.core.chance import new_secret
from gm_tool.core.command import Command
from gm_tool.core.draft import Curtain, Draft, Slow
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.position import Position
from gm_tool.core.refusal import FileProblem, Refusal, suggestion
from gm_tool.core.report import Prompt
from gm_tool.core.state import GM, ONLOOKER, State
from gm_tool.core.text import tidy
from gm_tool.core.words import commands_of
from gm_tool.session import setup
from gm_tool.session.calculator import Calculator
from gm_tool.session.catalogue import find_game, slot_of
from gm_tool.session.dispatch import CommandTable, commands_for
from gm_tool.session.events import PresetChosen
from gm_tool.session.faults import contained
from gm_tool.session.log import log_entry
from gm_tool.session.presets import read_preset
from gm_tool.session.recall import REDO, UNDO, recall_commands
from gm_tool.session.reply import Reply
from gm_tool.session.timeline import Moment, Timeline, first_entry
from gm_tool.session.view import View, current_prompt, prompt_of, state_json, view_of
from gm_tool.storage import backups
from gm_tool.storage.files import is_file, writing
from gm_tool.storage.folders import SAVE_SUFFIX, is_path, list_saves, session_path
from gm_tool.storage.save_file import SaveFile, create_save

STARTING_PRESETS = ("poker", "pressure")


class NotSaved(FileProblem):
    """A step was decided, but could not be written."""


class Preview(NamedTuple):
    """What a line would do. It never holds a secret."""

    reply: Reply
    stop: str = ""
    """Why it shows no more."""
    is_slow: bool = False


class Session:
    def __init__(self, path: Path, read_only: bool = False, extra_commands: Sequence[Command] = ()) -> None:
        save = SaveFile(path, read_only)
        try:
            self.timeline = Timeline(save)
        except Refusal:
            save.close()
            raise
        self._calculator = Calculator(save.secret)
        self._own_commands = (*self._calculator.commands(), *recall_commands(self), *extra_commands)
        self._tables: dict[tuple[str, ...], CommandTable] = {}
        self.clipboard: Callable[[str], object] = lambda _text: None
        """What `copy` hands its text to. Only the screen has a clipboard."""

    @classmethod
    def open(cls, reference: str, create: bool = False, seed: int | None = None, **options: Any) -> Self:
        """By name or path."""
        path = session_path(reference)
        if not is_file(path):
            if not create:
                names = [each.stem for each in list_saves()]
                cure = _("It has backups: run `gm-tool recover` on it.") if backups.backups_of(path) else ""
                raise FileProblem(
                    _("There is no session called {name}.", name=reference),
                    cure or suggestion(reference, names),
                )
            presets = [read_preset(name) for name in STARTING_PRESETS]
            if not is_path(reference, SAVE_SUFFIX):
                with writing(path):
                    path.parent.mkdir(parents=True, exist_ok=True)
            create_save(
                path,
                new_secret(seed),
                [first_entry([PresetChosen(slot_of(each.game), each) for each in presets])],
            )
        return cls(path, **options)

    def close(self) -> None:
        self.timeline.keep_snapshot()
        self.timeline.save.close()

    @property
    def path(self) -> Path:
        return self.timeline.save.path

    @property
    def state(self) -> State:
        return self.timeline.state

    @property
    def position(self) -> Position:
        return Position(self.state, find_game)

    def commands(self, state: State | None = None) -> CommandTable:
        state = state or self.state
        games = (state.table_preset.game, *state.chosen)
        if games not in self._tables:
            self._tables[games] = commands_for(state, self._own_commands)
        return self._tables[games]

    def view(self, viewer: PersonId = GM) -> View:
        return view_of(self.position, viewer)

    def prompt(self) -> Prompt:
        return prompt_of(self.position)

    def state_json(self, viewer: PersonId = GM) -> dict[str, Any]:
        return state_json(self.position, viewer)

    def commands_in(self, line: str) -> list[str]:
        """The names of the line's commands, or none if it cannot be read."""
        with suppress(Refusal):
            return [self.commands().read(self.state, words)[1].name for words in commands_of(line)]
        return []

    def poll(self) -> bool:
        """Whether another program has moved the evening on. A save that cannot be read just now has not."""
        with suppress(FileProblem):
            return self.timeline.catch_up(wait=False)
        return False

    def run(self, line: str) -> Reply:
        """Make one step, whole or not at all. By the time it returns, the step is on the disk."""
        with contained(line, self.path.parent):
            self.timeline.keep_snapshot()
            if move := self._undo_or_redo(line):
                return self._retrace(move)
            return self._step(line, lambda draft: self._decide(draft, line))

    def change_rules(self, settings: Iterable[tuple[str, str]]) -> None:
        """Apply `--set` as one step, or as none if the rules are so already."""
        pairs = list(settings)

        def decide(draft: Draft) -> None:
            for key, text in pairs:
                setup.change_rule(draft, key, text, even_if_same=False)

        self._step("; ".join(f"{setup.SET} {key} {text}" for key, text in pairs), decide)

    def preview(self, line: str, is_hurried: bool = True) -> Preview:
        """A preview that is not hurried works out odds too. It touches no file, so any thread may ask for it."""
        draft, stop, is_slow = Draft(self.state, find_game, None, is_hurried), "", False
        with contained(line, self.path.parent):
            if move := self._undo_or_redo(line):
                return Preview(
                    Reply(),
                    _("Takes back the last step.") if move == UNDO else _("Takes back the last undo."),
                )
            try:
                self._decide(draft, line)
            except Curtain as curtain:
                stop, is_slow = str(curtain), isinstance(curtain, Slow)
            return Preview(Reply.of(draft.tellings, draft, ONLOOKER), stop, is_slow)

    def ask(self, line: str) -> Reply:
        """Answer a line of questions, such as `odds`. It leaves the save alone, so any thread may ask."""
        draft = Draft(self.state, find_game, self.timeline.save.secret)
        with contained(line, self.path.parent):
            self._decide(draft, line)
            return Reply.of(draft.tellings, draft)

    def _decide(self, draft: Draft, line: str) -> None:
        for words in commands_of(line):
            self.commands(draft.state).run(draft, words)

    def _step(self, line: str, decide: Callable[[Draft], None]) -> Reply:
        def attempt() -> tuple[Draft, Reply]:
            draft = Draft(self.state, find_game, self.timeline.save.secret)
            decide(draft)
            reply = Reply.of(draft.tellings, draft)
            return draft, replace(reply, cue=_cue(self.position, draft), effects=tuple(draft.effects))

        # Decided first without the lock, so that the calculator holds nobody up and works on a full disk.
        with suppress(FileProblem):
            self.timeline.catch_up()
        draft, reply = attempt()
        if draft.events:
            with self._saving() as is_stale:
                if is_stale:
                    draft, reply = attempt()
                if not draft.events:
                    return reply
                moment = self.timeline.write_step(tidy(line), draft.events, draft.state)
            self.timeline.adopt(moment.entry, moment)
        return reply

    def _undo_or_redo(self, line: str) -> str | None:
        commands = commands_of(line)
        command = self.commands().at(commands[0]) if len(commands) == len(commands and commands[0].left) == 1 else None
        return command.name if command and command.name in (UNDO, REDO) else None

    def _retrace(self, move: str) -> Reply:
        with self._saving():
            moment = self.timeline.step_to_undo() if move == UNDO else self.timeline.step_to_redo()
            reply = _retraced(move, moment)
            entry = self.timeline.write_undo() if move == UNDO else self.timeline.write_redo()
        self.timeline.adopt(entry)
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


def _cue(before: Position, after: Position) -> str:
    moved_on = before.state.hand is not after.state.hand or before.state.parts is not after.state.parts
    prompt = current_prompt(after) if moved_on else None
    return prompt.text if prompt else ""


def _retraced(move: str, moment: Moment) -> Reply:
    told = log_entry(moment, GM).told
    if move == REDO:
        cue = _cue(Position(moment.before, find_game), Position(moment.after, find_game))
        return replace(told, say=_("Redone: {step}", step=told.say) if told.say else _("Redone."), cue=cue)
    cue = _cue(Position(moment.after, find_game), Position(moment.before, find_game))
    return Reply(_("Undone: {step}", step=told.say) if told.say else _("Undone."), cue, aside=told.aside)
