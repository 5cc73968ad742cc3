"""The demo table, and the lessons that go with it."""

from contextlib import suppress

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.vocabulary import keyword
from gm_tool.session.session import Session
from gm_tool.tui.coach import Coach, Lesson

# Translators: each lesson is followed by a line to type, in its shortest form. Keep the cards' ranks and the numbers.
LESSONS = (
    Lesson(mark("Three players are seated, with real cards. Start a hand:"), mark("deal")),
    Lesson(mark("The bright line below says whose turn it is. A bare number is their bet:"), mark("10")),
    Lesson(mark("Type what you would say aloud. Before Enter, you see how it was read:"), mark("Cyril calls")),
    Lesson(mark("One letter is enough for a move. Anna calls too:"), mark("c")),
    Lesson(
        mark(
            "The plot interrupts! A test is each side's cards and bonus, then the successes needed. "
            "K94h is the king, nine and four of hearts:"
        ),
        mark("K94h+12 Q7s+20 2"),
    ),
    Lesson(mark("Back to poker. Skip what does not matter, and say who won:"), mark("Boris wins")),
    Lesson(mark("Wrong player? Any line can be taken back, even after a restart:"), mark("undo")),
    Lesson(
        mark("Let the cards decide. Give only those that matter: JJ is a pair of jacks."), mark("show JJ; KK88; QQ")
    ),
    Lesson(mark("Now sabacc, which is played for wishes:"), mark("sabacc; deal")),
    Lesson(mark("Read the two dice off the table:"), mark("5 circle")),
    Lesson(mark("Each announces a total, and if it matters, how many cards are of that suit:"), mark("=5 2; =5 1; =6")),
    Lesson(mark("That is all. F2 is a test with no syntax, F5 shows who owes what. For a real evening:"), mark("open")),
)


class Demo(Coach):
    name = keyword("demo")

    def __init__(self) -> None:
        super().__init__()
        self._learnt = self._shown = 0
        self._taught: set[str] = set()

    def first_line(self) -> str:
        return _("add Anna, Boris, Cyril")

    def lesson(self, session: Session) -> Lesson:
        """The next one that can be done: a GM who has gone their own way skips those that no longer fit."""
        places = range(self._learnt, len(LESSONS) - 1)
        self._shown = next((place for place in places if _can_be_done(session, LESSONS[place])), len(LESSONS) - 1)
        text, line = LESSONS[self._shown]
        self._taught = set(session.commands_in(_(line)))
        return Lesson(_(text), _(line))

    def follow(self, typed: list[str]) -> None:
        if self._taught.intersection(typed):
            self._learnt = self._shown + 1


def _can_be_done(session: Session, lesson: Lesson) -> bool:
    with suppress(Refusal):
        session.preview(_(lesson.line))
        return True
    return False
