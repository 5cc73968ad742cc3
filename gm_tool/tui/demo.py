"""The demo table, and the lessons that go with it."""

from contextlib import suppress

from gm_tool.core.language import _, mark
from gm_tool.core.refusal import Refusal
from gm_tool.core.vocabulary import keyword
from gm_tool.session.session import Session
from gm_tool.tui.coach import Coach, Lesson

# Translators: each lesson is followed by a line to type. In it, keep 2 (a seat) and the cards as they are.
LESSONS = (
    Lesson(mark("Three players are seated, with real cards. Start a hand:"), mark("deal")),
    Lesson(mark("The bright line below says whose turn it is. Click a move, or type one:"), mark("bet 10")),
    Lesson(mark("Everyone else matches the bet:"), mark("call all")),
    Lesson(mark("The plot interrupts! A test leaves the hand as it is:"), mark("test K94h +12 vs Q7s +20 need 2")),
    Lesson(mark("Back to poker. Skip what does not matter, and name the winner's seat:"), mark("win 2")),
    Lesson(mark("Wrong player? Any line can be taken back, even after a restart:"), mark("undo")),
    Lesson(mark("Let the cards decide, from the dealer's left:"), mark("show JJ753; show JJ972; show AK864")),
    Lesson(mark("Now sabacc, which is played for wishes:"), mark("game sabacc; deal")),
    Lesson(mark("Read the two dice off the table:"), mark("roll +5 circle")),
    Lesson(mark("Go straight to the reveal:"), mark("show +2c +3t; show +5s; show +6c 0")),
    Lesson(mark("That is all. F2 is a test with no syntax, F5 shows who owes what. For a real evening:"), mark("open")),
)


class Demo(Coach):
    name = keyword("demo")
    _learnt = 0

    def first_line(self) -> str:
        return _("add Anna, Boris, Cyril")

    def lesson(self, session: Session) -> Lesson:
        """The next one that can be done: a GM who has gone their own way skips those that no longer fit."""
        for text, line in LESSONS[self._learnt : -1]:
            with suppress(Refusal):
                session.preview(_(line))
                return Lesson(_(text), _(line))
        return Lesson(_(LESSONS[-1].text), _(LESSONS[-1].line))

    def follow(self, session: Session, lesson: Lesson, typed: list[str]) -> None:
        if set(typed) & set(session.commands_in(lesson.line)):
            self._learnt = 1 + next((n for n, each in enumerate(LESSONS) if _(each.line) == lesson.line), self._learnt)
