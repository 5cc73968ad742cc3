"""`judge` and `odds`: they answer, and change nothing."""

import re
from hashlib import sha256
from itertools import count

from gm_tool.catalogue.games import find_game, games_in_play
from gm_tool.catalogue.presets import preset_for, preset_name, rules_of, shipped_name
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import AUTO, BOARD, HAND, ROLL
from gm_tool.core.language.refusal import Illegal, Incomplete, Malformed, Refusal
from gm_tool.core.language.text import typable
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.language.words import Words
from gm_tool.core.model.chance import new_secret
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.state import TABLE_SLOT, State
from gm_tool.core.model.table import Preset
from gm_tool.session.reply import Reply
from gm_tool.storage.presets.files import find_preset, is_preset_path

JUDGE = keyword("judge")
ODDS = keyword("odds")
_OPENINGS = (BOARD, ROLL, HAND, AUTO)


def _starts_with_cards(draft: Draft, words: Words) -> bool:
    """Rather than with a preset, or with a word that may be one misspelt. A preset of that very name wins."""
    first = words.left[0].text
    if words.index(":") is None and not words.at(*_OPENINGS) and re.match(r"[^\W\d]{3}", first):
        try:
            draft.table_game.read_cards([first])
        except Refusal:
            return False
    if is_preset_path(first) or preset_name(first) in draft.state.presets:
        return False
    try:
        find_preset(shipped_name(first))
    except Refusal:
        return True
    return False


class Calculator:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._uses = count()

    def _scratch(self, state: State, purpose: bytes) -> Draft:
        """Its chance is apart from the session's, so asking neither shows nor changes the cards to come."""
        return Draft(state, find_game, sha256(self._secret + b"calculator " + purpose).digest())

    def _scratch_for_odds(self, state: State) -> Draft:
        """Always the same chance, so that an estimate does not change each time that it is asked for."""
        return self._scratch(state, b"odds")

    def answer(self, question: str, preset: Preset, words: Words, draft: Draft | None = None) -> Narration:
        game, state = find_game(preset.game), State() if draft is None else draft.state
        if question == ODDS:
            return game.odds(self._scratch_for_odds(state), rules_of(preset), words)
        if draft is not None and draft.is_preview:
            return game.judge(Draft(state, find_game, None), rules_of(preset), words)
        return game.judge(self._scratch(state, b"%d" % next(self._uses)), rules_of(preset), words)

    def judge(self, draft: Draft, words: Words) -> None:
        draft.answer(self.answer(JUDGE, preset_for(draft, words.take(_("a preset")).text), words, draft))

    def odds(self, draft: Draft, words: Words) -> None:
        if not words:
            draft.answer(self._odds_now(draft))
        elif draft.mover is not None:
            raise Malformed(_("With a name, `odds` looks at that player's own cards, and takes no more words."))
        elif _starts_with_cards(draft, words):
            draft.answer(self._odds_in_play(draft, words))
        else:
            draft.answer(self.answer(ODDS, preset_for(draft, words.take(_("a preset")).text), words, draft))

    def _odds_in_play(self, draft: Draft, words: Words) -> Narration:
        """In the table's game, or else in a side game that can read the words."""
        refusals = []
        for preset in map(draft.state.preset_in, (TABLE_SLOT, *draft.state.side_chosen)):
            try:
                narration = self.answer(ODDS, preset, Words(words.line, words.left), draft)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                words.rest()
                return narration
        raise refusals[-1 if draft.state.shows_tests else 0]

    def _odds_now(self, draft: Draft) -> Narration:
        asker = draft.mover
        for game in reversed(games_in_play(draft.state)):
            narration: Narration | None = game.odds_now(self._scratch_for_odds(draft.state), asker)
            if narration:
                return narration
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
                mark("Say who wins and why. With dice or a board, start with `roll +5 circle` or `board CARDS`."),
                mark("judge poker JJ753 vs JJ972"),
                takes=("preset", "label"),
            ),
            Command(
                ODDS,
                self.odds,
                Topic.CALCULATOR,
                mark("odds [PRESET] CARDS [vs CARDS…] | [NAME:] odds"),
                mark(
                    "Each hand's chance of winning, or the chances of every way to draw, select or lay. "
                    "With no preset it uses the table's game, board and dice; alone, the play in progress. "
                    "`auto` is an unknown hand. In a pressure test `hand CARDS` ranks the ways to lay them, and "
                    "`odds pressure table` helps to set a difficulty."
                ),
                mark("odds poker Jc Js 9d 7s 2c"),
                kind=Kind.CALCULATION,
                is_personal=True,
                takes=("preset",),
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
