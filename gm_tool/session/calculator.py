"""`judge` and `odds`: they answer, and change nothing."""

import hashlib
from itertools import count

from gm_tool.core.chance import new_secret
from gm_tool.core.command import Command, Topic
from gm_tool.core.event import Telling
from gm_tool.core.language import _, mark
from gm_tool.core.people.names import find_holder
from gm_tool.core.refusal import Illegal, Incomplete, Malformed
from gm_tool.core.state import Preset, State
from gm_tool.core.step import Slow, Step
from gm_tool.core.vocabulary import keyword
from gm_tool.core.words import Words
from gm_tool.session.catalogue import find_game, games_in_play
from gm_tool.session.presets import preset_for, rules_of
from gm_tool.session.reply import Reply

JUDGE = keyword("judge")
ODDS = keyword("odds")


class Calculator:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._uses = count()

    def _scratch(self, state: State, is_preview: bool = False) -> Step:
        """Its chance is apart from the session's, so asking neither shows nor changes the cards to come."""
        if is_preview:
            return Step(state, find_game, None)
        return Step(state, find_game, hashlib.sha256(self._secret + b"calculator %d" % next(self._uses)).digest())

    def answer(self, question: str, preset: Preset, words: Words, step: Step | None = None) -> Telling:
        game = find_game(preset.game)
        if step is None:
            scratch = self._scratch(State())
        else:
            scratch = self._scratch(step.state, is_preview=step.is_preview and question == JUDGE)
        return (game.judge if question == JUDGE else game.odds)(scratch, rules_of(preset), words)

    def judge(self, step: Step, words: Words) -> None:
        step.answer(self.answer(JUDGE, preset_for(step, words.take(_("a preset")).text), words, step))

    def odds(self, step: Step, words: Words) -> None:
        if step.is_hurried:
            raise Slow(_("Working out the odds…"))
        if not words:
            step.answer(self._odds_now(step))
        elif step.speaker:
            raise Malformed(_("With a name, `odds` looks at that player's own cards, and takes no more words."))
        else:
            step.answer(self.answer(ODDS, preset_for(step, words.take(_("a preset")).text), words, step))

    def _odds_now(self, step: Step) -> Telling:
        asker = find_holder(step.state, step.speaker) if step.speaker else None
        for game in reversed(games_in_play(step.state)):
            telling: Telling | None = game.odds_now(self._scratch(step.state), asker)
            if telling:
                return telling
        problem = _("The app knows no cards to work from just now. Give a preset and the cards.")
        raise Illegal(problem) if step.speaker else Incomplete(problem)

    def commands(self) -> tuple[Command, ...]:
        return (
            Command(
                JUDGE,
                self.judge,
                Topic.CALCULATOR,
                mark("judge PRESET [NAME:] CARDS vs [NAME:] CARDS…"),
                mark("Say who wins and why. For sabacc, start with `roll +5 circle`."),
                mark("judge poker JJ753 vs JJ972"),
            ),
            Command(
                ODDS,
                self.odds,
                Topic.CALCULATOR,
                mark("odds PRESET CARDS… | [NAME:] odds"),
                mark("The chances of every way to draw, select or lay. Alone, it looks at the play in progress."),
                mark("odds poker Jc Js 9d 7s 2c"),
                is_move=True,
            ),
        )


class PocketCalculator:
    """The calculator with no session, for one preset."""

    def __init__(self, question: str, preset: Preset, seed: int | None) -> None:
        self._question, self._preset = question, preset
        self._calculator = Calculator(new_secret(seed))
        self._nobody = Step(State(), find_game, None)

    def run(self, line: str) -> Reply:
        return Reply.of([self._calculator.answer(self._question, self._preset, Words.of(line))], self._nobody)
