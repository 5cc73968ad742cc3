"""`judge` and `odds`: they answer, and change nothing."""

import hashlib
from itertools import count

from gm_tool.core.chance import new_secret
from gm_tool.core.command import Command, Kind, Topic
from gm_tool.core.draft import Draft, Slow
from gm_tool.core.event import Telling
from gm_tool.core.language import _, mark
from gm_tool.core.refusal import Illegal, Incomplete, Malformed
from gm_tool.core.state import Preset, State
from gm_tool.core.text import typable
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

    def _scratch(self, state: State, purpose: bytes) -> Draft:
        """Its chance is apart from the session's, so asking neither shows nor changes the cards to come."""
        return Draft(state, find_game, hashlib.sha256(self._secret + b"calculator " + purpose).digest())

    def _scratch_for_odds(self, state: State) -> Draft:
        """Always the same chance, so that an estimate does not change each time that it is asked for."""
        return self._scratch(state, b"odds")

    def answer(self, question: str, preset: Preset, words: Words, draft: Draft | None = None) -> Telling:
        game, state = find_game(preset.game), State() if draft is None else draft.state
        if question == ODDS:
            return game.odds(self._scratch_for_odds(state), rules_of(preset), words)
        if draft is not None and draft.is_preview:
            return game.judge(Draft(state, find_game, None), rules_of(preset), words)
        return game.judge(self._scratch(state, b"%d" % next(self._uses)), rules_of(preset), words)

    def judge(self, draft: Draft, words: Words) -> None:
        draft.answer(self.answer(JUDGE, preset_for(draft, words.take(_("a preset")).text), words, draft))

    def odds(self, draft: Draft, words: Words) -> None:
        if draft.is_hurried:
            raise Slow(_("Working out the odds…"))
        if not words:
            draft.answer(self._odds_now(draft))
        elif draft.mover is not None:
            raise Malformed(_("With a name, `odds` looks at that player's own cards, and takes no more words."))
        else:
            draft.answer(self.answer(ODDS, preset_for(draft, words.take(_("a preset")).text), words, draft))

    def _odds_now(self, draft: Draft) -> Telling:
        asker = draft.mover
        for game in reversed(games_in_play(draft.state)):
            telling: Telling | None = game.odds_now(self._scratch_for_odds(draft.state), asker)
            if telling:
                return telling
        if asker is None and draft.state.virtual and draft.state.hand and draft.hand.turn is not None:
            name = typable(draft.name(draft.hand.turn))
            raise Illegal(_("Whose odds? Write `{name}: odds`, or give a preset and the cards.", name=name))
        problem = _("The app knows no cards to work from just now.")
        if asker is None:
            raise Incomplete(problem, _("Give a preset and the cards."))
        raise Illegal(problem, _("Leave out the name, and give a preset and the cards."))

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
                mark(
                    "The chances of every way to draw, select or lay. Alone, it looks at the play in progress. "
                    "In a pressure test, `auto` is five unknown cards and `hand CARDS` ranks the ways to lay them; "
                    "`odds pressure table` helps to set a difficulty."
                ),
                mark("odds poker Jc Js 9d 7s 2c"),
                kind=Kind.CALCULATION,
                is_personal=True,
            ),
        )


class PocketCalculator:
    """The calculator with no session, for one preset."""

    def __init__(self, question: str, preset: Preset, seed: int | None) -> None:
        self._question, self._preset = question, preset
        self._calculator = Calculator(new_secret(seed))
        self._nobody = Draft(State(), find_game, None)

    def run(self, line: str) -> Reply:
        return Reply.of([self._calculator.answer(self._question, self._preset, Words.of(line))], self._nobody)
