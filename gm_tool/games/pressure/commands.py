"""The pressure test's commands."""

import msgspec
from msgspec.structs import replace

from gm_tool.core.command import Command, Kind, Topic
from gm_tool.core.draft import Draft
from gm_tool.core.language import _, mark
from gm_tool.core.limits import check_name_length
from gm_tool.core.move import Move
from gm_tool.core.playing_cards import JOKER
from gm_tool.core.refusal import Illegal, Incomplete, Malformed, choose
from gm_tool.core.text import fold, shorten, typable
from gm_tool.core.vocabulary import AUTO, NONE, VS, keyword
from gm_tool.core.words import Words
from gm_tool.games.pressure import play
from gm_tool.games.pressure.bonus import starts_bonus
from gm_tool.games.pressure.choices import read_choices
from gm_tool.games.pressure.contest import Contest, Side
from gm_tool.games.pressure.deck import draw_up
from gm_tool.games.pressure.events import Cancelled, Declared, LaidFaceDown, Resolved, TaskBegan, side_names
from gm_tool.games.pressure.reading import (
    BEAT,
    CLAUSES,
    EFFECTS,
    POWER,
    ContestReader,
    check_cards,
    check_need,
)
from gm_tool.games.pressure.resolution import resolve
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Tests
from gm_tool.games.pressure.wording import tell_task

TEST = keyword("test")
LAY = keyword("lay")
CANCEL = keyword("cancel")


def test(draft: Draft, words: Words) -> None:
    rules = draft.rules(PressureRules, NAME)
    reader = ContestReader(draft.state, rules)
    contest = reader.contest(words)
    if contest.task:
        contest = _for_task(draft, contest, rules)
    check_need(contest, rules)
    check_cards(contest, rules)
    if not any(side.has_laid for side in contest.sides):
        if reader.beat_words is not None:
            raise _too_early_to_beat()
        play.declare(draft, Declared(contest))
        return
    if draft.state.virtual:
        draw_up(draft, play.holders(contest), rules)
        for side in contest.sides:
            play.check_holds(draft, side)
    play.reveal(draft, contest, rules, draft.state.virtual, reader.beat_words)


def _too_early_to_beat() -> Illegal:
    return Illegal(_("The cards are not turned over yet. Use `beat` once both sides have laid."))


def _for_task(draft: Draft, contest: Contest, rules: PressureRules) -> Contest:
    tasks = draft.state.part(Tests).tasks
    unknown = _("There is no task called {task}.", task=shorten(contest.task))
    cure = _("Start it with `task {task} N`.", task=typable(shorten(contest.task)))
    task = tasks[choose(contest.task, tasks, unknown, cure)]
    if task.done:
        raise Illegal(tell_task(task), _("Start another with `task`."))
    if contest.need_given:
        return replace(contest, task=task.name)
    if task.last_need is None:
        raise Illegal(_("The first test for {task} must give its need, as in `need 3`.", task=task.name))
    need = min(task.last_need, task.need - task.gained, rules.max_successes + contest.all_power)
    return replace(contest, task=task.name, need=need)


def _open_contest(draft: Draft) -> Contest:
    if contest := draft.state.part(Tests).open:
        return contest
    raise Illegal(_("No test is open. Declare one, as in `test +12 vs +20`."))


def _rules_with_jokers_in_play(draft: Draft) -> PressureRules:
    """Jokers that were drawn or laid before `set pressure.jokers` can still be played."""
    tests, rules = draft.state.part(Tests), draft.rules(PressureRules, NAME)
    in_play = tests.deck.cards if tests.open_is_virtual else _open_contest(draft).laid
    return replace(rules, jokers=max(rules.jokers, in_play.count(JOKER)))


def _layer(draft: Draft, contest: Contest) -> int:
    if draft.mover is None:
        return next(number for number, side in enumerate(contest.sides) if not side.has_laid)
    who, names = draft.mover, side_names(draft, contest)
    if who not in play.holders(contest):
        raise Illegal(_("This test has two sides: {active} and {passive}.", active=names[0], passive=names[1]))
    number = play.holders(contest).index(who)
    if contest.sides[number].has_laid:
        raise Illegal(_("{name} has laid already. To change the cards, `undo` first.", name=names[number]))
    return number


class Lay(Move, frozen=True):
    word = LAY
    side: Side
    """The mover's side of the open test, with its cards."""
    power: int | None = None
    has_effects: bool = False

    def play(self, draft: Draft) -> None:
        contest, rules = _open_contest(draft), _rules_with_jokers_in_play(draft)
        number, is_virtual = _layer(draft, contest), draft.state.part(Tests).open_is_virtual
        contest = play.with_side(contest, number, self.side)
        if self.power is not None:
            contest = replace(contest, power=self.power)
        if is_virtual or all(each.has_laid for each in contest.sides):
            # A preview must not turn over the cards that the other side has laid face down.
            draft.curtain()
        if is_virtual:
            play.check_holds(draft, self.side)
        check_cards(contest, rules)
        if all(side.has_laid for side in contest.sides):
            play.reveal(draft, contest, rules, is_virtual, None)
        else:
            draft.emit(LaidFaceDown(number, contest))

    @property
    def needs_leave(self) -> bool:
        return self.has_effects


def read_lay(draft: Draft, words: Words) -> Lay:
    contest, reader = _open_contest(draft), ContestReader(draft.state, _rules_with_jokers_in_play(draft))
    bare = reader.cards(contest.sides[_layer(draft, contest)], words)
    side, power = reader.effects(bare, words), None
    if words.accept(POWER):
        power = words.amount(_("the successes from power cards"), least=0)
        side = reader.effects(side, words)
    if words and starts_bonus(words.left[0].text):
        raise Malformed(_("The bonus was set when the test was declared. Extra points go in `sleeve +N`."))
    words.finish()
    if not side.has_laid:
        raise Incomplete(_("Missing: {what}.", what=_("cards, `none` or `auto`")))
    return Lay(side, power, has_effects=power is not None or replace(side, mixed=False) != bare)


def correct_beating(draft: Draft, words: Words) -> None:
    tests = draft.state.part(Tests)
    if tests.latest is None:
        raise Illegal(_("There is no test to correct yet."))
    if tests.open and not tests.is_replay:
        raise _too_early_to_beat()
    contest = replace(tests.latest.contest, choices=read_choices(words, tests.latest.contest))
    verdict = resolve(contest, msgspec.convert(tests.latest.rules, PressureRules))
    play.conclude(draft, Resolved(contest, verdict, is_correction=True))


def cancel(draft: Draft, words: Words) -> None:
    words.finish()
    _open_contest(draft)
    draft.emit(Cancelled())


def begin_task(draft: Draft, words: Words) -> None:
    if len(words.left) < 2:
        raise Incomplete(_("Missing: {what}.", what=_("a name, and the successes needed")))
    name = check_name_length(words.cut(len(words.left) - 1).text(_("a name")))
    need = words.amount(_("the successes needed"))
    for task in draft.state.part(Tests).tasks.values():
        if fold(task.name) == fold(name):
            raise Illegal(tell_task(task), _("Give the new task another name."))
    draft.emit(TaskBegan(name, need))


COMMANDS = (
    Command(
        TEST,
        test,
        Topic.TESTS,
        mark("test [NAME:] CARDS +BONUS vs [NAME:] CARDS +BONUS [need N]"),
        mark(
            "Resolve a pressure test, or declare one by leaving out the cards. CARDS may be `none` or `auto`. "
            "A side also takes `mixed`, `mod ±N`, `sleeve ±N`, `sleeve NAME` and `destiny`; "
            "the test takes `power N`, `beat CARD/CARD` and `for TASK`."
        ),
        mark("test K94h +12 vs Q7s +20 need 2"),
        short="t",
        keywords=(VS, AUTO, NONE, *CLAUSES, *EFFECTS),
    ),
    Command(
        LAY,
        read_lay,
        Topic.TESTS,
        mark("[NAME:] lay CARDS | none | auto"),
        mark("Lay a side's cards in the open test. It also takes `mixed`, `sleeve`, `destiny` and `power N`."),
        mark("lay K94h"),
        keywords=(AUTO, NONE, POWER, *EFFECTS),
        kind=Kind.MOVE,
    ),
    Command(
        BEAT,
        correct_beating,
        Topic.TESTS,
        mark("beat CARD/CARD…"),
        mark("Correct the latest test with the owners' choice of what to beat."),
        mark("beat Kh/7s Qs/none"),
    ),
    Command(CANCEL, cancel, Topic.TESTS, mark("cancel"), mark("Drop the open test."), mark("cancel")),
    Command(
        keyword("task"),
        begin_task,
        Topic.TESTS,
        mark("task TEXT N"),
        mark("Start a complex action of N successes. Tests add to it with `for TEXT`."),
        mark("task vault 12"),
    ),
)
