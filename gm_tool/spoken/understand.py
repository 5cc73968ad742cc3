"""The way in: from typed words to their reading, or to a refusal with offers."""

from gm_tool.catalogue.commands import CommandTable
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.words import Words
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import SentIn
from gm_tool.core.model.state import GM
from gm_tool.spoken.line import Line
from gm_tool.spoken.offers import offers_for
from gm_tool.spoken.order import Reading
from gm_tool.spoken.reader import Attempt, Reader
from gm_tool.spoken.refusals import misread
from gm_tool.spoken.said import Moment


class Utterance:
    """One command's worth of spoken words, at the moment that a draft has come to."""

    def __init__(self, draft: Draft, words: Words, commands: CommandTable, attempt: Attempt) -> None:
        done = [event for event in draft.events if not isinstance(event, SentIn)]
        self._moment, self._attempt = Moment(draft, done or draft.previous, draft.actor.desk), attempt
        self._line = Line(draft, words, commands, draft.actor.who)

    @property
    def starts_with_name(self) -> bool:
        return self._line.is_name(0)

    @property
    def starts_with_known_word(self) -> bool:
        return bool(self._line.phrases[0])

    @property
    def has_stray_words(self) -> bool:
        """Whether they are more than a command with its names and numbers."""
        line = self._line
        words = (place for place in range(line.length) if line.keys[place].isalpha() and not line.is_name(place))
        return sum(1 for _place in words) > 1

    def reading(self) -> Reading | None:
        """None if it means nothing. It refuses what it understands in two ways, or only in part."""
        reading = Reader(self._line, self._attempt).read(self._moment)
        if reading is None or not reading.others:
            return reading
        return reading._replace(others=tuple(each for each in reading.others if self._attempt(self._moment, each)))

    def offers(self) -> list[str]:
        """A player is offered nothing, since an offer could tell of other people's affairs."""
        return offers_for(self._line, self._moment, self._attempt) if self._line.speaker == GM else []

    def refusal(self, offers: list[str], example: str) -> Refusal:
        return misread(self._line, offers, example)
