"""A new session's two questions: what is being played, and who is there.

They are asked on the table's own screen, and any command is as good as an answer, so nobody has to get past them.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from gm_tool.core.language.catalog import _, _p, current_language
from gm_tool.core.language.keywords import ADD, GAME
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import fold, typable
from gm_tool.core.language.vocabulary import keyword, local, means
from gm_tool.core.model.report import Offer, Prompt
from gm_tool.core.model.table import Shown
from gm_tool.session.first_steps import FOREMOST, Playable, Stage, playable, stage_of
from gm_tool.session.session import Session

MORE_GAMES = keyword("more")


class Question(NamedTuple):
    title: str
    prompt: Prompt
    advice: Sequence[str]
    games: Sequence[Playable] = ()
    """Those that are listed. Any other is found by its name."""
    has_more: bool = False

    def line_for(self, session: Session, typed: str) -> str:
        """The command that an answer stands for. A command stands for itself."""
        answer = typed.strip()
        if self.has_more and (answer == str(len(self.games) + 1) or means(answer, MORE_GAMES)):
            return MORE_GAMES
        if self.games and answer.isdecimal() and len(answer) < 4 and 0 < int(answer) <= len(self.games):
            return choosing(self.games[int(answer) - 1])
        commands = set(session.commands_in(typed))
        if commands == {ADD}:
            return _as_read(session, typed)
        is_game = GAME in commands and any(map(str.isdigit, answer))
        is_list = answer.partition(" ")[0].endswith(",") and not is_game
        if not answer or (commands and not is_list):
            return typed
        if self.games and not is_list:
            game = _meant(_games(current_language()), answer)
            return choosing(game) if game else typed
        return f"{local(ADD)} {answer}"


def _as_read(session: Session, typed: str) -> str:
    """Bare names might be mere talk at another time, but here they were asked for, and need no second Enter."""
    try:
        paraphrase = session.preview(typed).reply.paraphrase
    except Refusal:
        return typed
    return paraphrase.line if paraphrase else typed


def choosing(game: Playable) -> str:
    return f"{local(GAME)} {typable(game.name)}"


def _meant(games: Sequence[Playable], answer: str) -> Playable | None:
    begun = fold(answer)
    by_name = (game for game in games if fold(game.name).startswith(begun))
    by_title = (game for game in games if f" {begun}" in f" {fold(game.title)}")
    return next(by_name, None) or next(by_title, None)


@cache
def _games(_language: str) -> list[Playable]:
    return playable()


def question_for(session: Session, lists_all: bool) -> Question | None:
    match stage_of(session):
        case Stage.GAME:
            games = _games(current_language())[: None if lists_all else len(FOREMOST)]
            advice = [_("The game can be changed later. Commands work here too, and Esc skips this.")]
            prompt = Prompt(_("Type its number, or click it."))
            return Question(_("What is being played?"), prompt, advice, games, has_more=not lists_all)
        case Stage.PEOPLE:
            back = Offer("undo", _p("welcome", "another game"), local("undo"))
            return Question(_("Who is there?"), Prompt(_("Type their names."), (back,)), _about_people(session))
    return None


def _about_people(session: Session) -> list[str]:
    return [
        _("Give the characters' names, with commas: `Anna, Boris, Cyril`")
        if session.state.shown is not Shown.HAND
        else _("Give the names clockwise as they sit, with commas: `Anna, Boris, Cyril`"),
        _("With a cast list in a spreadsheet, type `import` and drop its file here."),
        _("With no deck at hand, type `cards virtual`, and the app will deal."),
    ]
