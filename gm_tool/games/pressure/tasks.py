"""Complex actions: the commands that begin, move and close one, and the tests that count for it."""

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.declension import are_words_of, words_of
from gm_tool.core.language.keywords import AGAIN, END, FOR, NEED, PROGRESS, TASK
from gm_tool.core.language.limits import check_amount, check_name_length
from gm_tool.core.language.refusal import MOST_CHOICES_LISTED, Illegal, Incomplete, choose
from gm_tool.core.language.text import fold, matching, shorten, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.draft import Draft, Omission
from gm_tool.core.model.event import Narration
from gm_tool.core.model.state import State
from gm_tool.games.pressure.contest import Contest
from gm_tool.games.pressure.events import TaskBegan, TaskEnded, TaskMoved
from gm_tool.games.pressure.rules import PressureRules
from gm_tool.games.pressure.state import Task, tasks_of
from gm_tool.games.pressure.text import subject, tell_task


def find_task(state: State, typed: str) -> Task:
    """By its name, the beginning of that, or some of its words in any case."""
    tasks = tasks_of(state)
    by_words = [name for name in tasks if are_words_of(words_of(typed), name, declined=True)]
    if len(by_words) == 1 and not matching(typed, tasks):
        return tasks[by_words[0]]
    unknown = _("There is no task called {task}.", task=shorten(typed))
    cure = _("Start it with `task {task} N`.", task=typable(shorten(typed)))
    return tasks[choose(typed, tasks, unknown, cure)]


def direct_task(draft: Draft, words: Words) -> None:
    if len(words.left) < 2:
        raise Incomplete(_("Missing: {what}.", what=_("a name, and the successes needed")))
    name = check_name_length(words.cut(len(words.left) - 1).text(_("a name")))
    if words.accept(END):
        task = find_task(draft.state, name)
        draft.emit(TaskEnded(task.name, task.gained, task.need))
        return
    need = words.amount(_("the successes needed"))
    for task in tasks_of(draft.state).values():
        if fold(task.name) == fold(name):
            cure = _("Give the new task another name, or close this one with `{line}`.", line=_closing(task))
            raise Illegal(tell_task(task), cure)
    draft.emit(TaskBegan(name, need))


def move_task(draft: Draft, words: Words) -> None:
    if len(words.left) < 2 or words.left[-1].number is None:
        raise Incomplete(_("Missing: {what}.", what=_("a task, and how far it moves")))
    task = find_task(draft.state, words.cut(len(words.left) - 1).rest())
    amount = words.number(_("a number"))
    check_amount(task.gained + amount)
    draft.emit(TaskMoved(task.name, amount))
    offer_to_close(draft, task.name)


def _closing(task: Task) -> str:
    return f"{local(TASK)} {typable(task.name)} {local(END)}"


def offer_to_close(draft: Draft, name: str) -> None:
    if (task := tasks_of(draft.state).get(name)) and task.done:
        draft.offers.append(_closing(task))


def for_task(draft: Draft, contest: Contest, rules: PressureRules) -> Contest:
    """The GM should declare the need. A script that does not gets the last one given, or else all that is left."""
    task = find_task(draft.state, contest.task)
    if task.done:
        raise Illegal(tell_task(task), _("Start another with `task`."))
    if contest.need_given:
        return replace(contest, task=task.name)
    most = min(task.need - task.gained, rules.most_successes(contest.all_power))
    need = min(task.last_need or task.need, most)
    answers = [*([need] if task.last_need else []), *range(1, min(most, MOST_CHOICES_LISTED) + 1)]
    question = _("{task} How many successes does this test need?", task=tell_task(task))
    draft.omission = Omission(question, local(NEED), tuple(map(str, dict.fromkeys(answers))))
    return replace(contest, task=task.name, need=need)


def _task_it_is_about(state: State, contest: Contest) -> Task | None:
    if contest.task or not (about := subject(contest)):
        return None
    found = [task for task in tasks_of(state).values() if not task.done and _is_about(about, task.name)]
    return found[0] if len(found) == 1 else None


def _is_about(about: str, task: str) -> bool:
    """`picks the lock` is about the task `lock`, and `lock` is about `the vault's lock`."""
    said = words_of(about)
    has_all_words = all(any(are_words_of([word], own, declined=True) for word in said) for own in words_of(task))
    return has_all_words or are_words_of(said, task, declined=True)


def offer_to_declare_for_task(draft: Draft, contest: Contest) -> None:
    if task := _task_it_is_about(draft.state, contest):
        _offer(draft, task, f"{local(AGAIN)} {local(FOR)} {typable(task.name)}")


def offer_to_count_for_task(draft: Draft, contest: Contest, gained: int) -> None:
    if gained and (task := _task_it_is_about(draft.state, contest)):
        _offer(draft, task, f"{local(PROGRESS)} {typable(task.name)} +{gained}")


def _offer(draft: Draft, task: Task, line: str) -> None:
    draft.answer(Narration(aside=_("To count it for the task {task}: `{line}`.", task=task.name, line=line)))
    draft.offers.append(line)
