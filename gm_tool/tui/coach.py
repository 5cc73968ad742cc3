"""What leads an evening that is only for learning, and is not kept."""

from tempfile import TemporaryDirectory
from typing import NamedTuple

from gm_tool.core.model.hand import PersonId
from gm_tool.session.session import Session


class Lesson(NamedTuple):
    text: str
    line: str


class Coach:
    name: str
    """A keyword, which stands for the session's name."""

    def __init__(self) -> None:
        self.folder = TemporaryDirectory(prefix="gm-tool-", ignore_cleanup_errors=True)

    def first_line(self) -> str:
        raise NotImplementedError

    def lesson(self, session: Session) -> Lesson | None:
        return None

    def follow(self, typed: list[str]) -> None:
        """`typed` names the commands of a line that was accepted while the latest lesson was shown."""

    def player(self, session: Session) -> PersonId | None:
        return None
