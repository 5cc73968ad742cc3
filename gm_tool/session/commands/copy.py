"""`copy`: what has been said, for pasting into a chat."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice, takewhile
from typing import NamedTuple, Protocol

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import ONLOOKER
from gm_tool.core.people.names import begins_a_name, find_holder, take_name
from gm_tool.session.history.log import log_entry, retell
from gm_tool.session.history.timeline import Moment, Timeline
from gm_tool.session.views.prompts import current_prompt

COPY = keyword("copy")
NEW = keyword("new")


class Source(Protocol):
    timeline: Timeline
    clipboard: Callable[[str], object]


class Place(NamedTuple):
    """A step, and how many of its events."""

    step: int
    events: int


def _is_missing(moment: Moment, others: list[Moment], oldest: int) -> bool:
    return moment.entry.id >= oldest and all(moment.entry.id != other.entry.id for other in others)


def _public_line(moment: Moment) -> str:
    entry = log_entry(moment, ONLOOKER)
    return entry.told.say and entry.place + entry.told.say


class Copier:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._copied = Place(2, 0)
        """How far this program has copied the public lines. The first step only sets the session up."""
        self._standing: list[Moment] = []
        """The latest steps as they stood then, to tell of any that have been taken back since."""

    def command(self) -> Command:
        return Command(
            COPY,
            self._copy,
            Topic.SESSION,
            mark("copy [new | NAME]"),
            mark(
                "Put the last public line on the clipboard; with `new`, every one since the last copy; "
                "with a name, that player's whisper."
            ),
            mark("copy Anna"),
            keywords=(NEW,),
            takes=("name",),
        )

    def _copy(self, draft: Draft, words: Words) -> None:
        is_new = self._asks_for_new(draft, words)
        who = find_holder(draft.state, take_name(draft.state, words)) if words else ONLOOKER
        words.finish()
        draft.end_preview(_("Enter copies it."))
        text = "\n".join(self._new_lines(draft)) if is_new else self._last_words(draft, who)
        if not text and is_new:
            draft.answer(Narration(aside=_("Nothing has been said since the last copy.")))
            return
        if not text:
            name = draft.name(who)
            raise Illegal(_("Nothing has been whispered to {name}. Whispers come with `cards virtual`.", name=name))
        if who == ONLOOKER:
            prompt = current_prompt(draft)
            text = f"{text} {prompt.text}" if prompt else text
            draft.afterwards.append(partial(self._note_copied, len(draft.events)))
        draft.effects.append(partial(self._source.clipboard, text))
        if not draft.narrations:
            draft.answer(Narration(text) if who == ONLOOKER else Narration(whispers={who: text}))

    def _asks_for_new(self, draft: Draft, words: Words) -> bool:
        """For a table with a Newton, `copy new` is his whisper, if he has one."""
        if len(words.left) != 1 or not words.at(NEW):
            return False
        word = words.left[0]
        if begins_a_name(draft.state, word.text) and self._last_words(draft, find_holder(draft.state, word)):
            return False
        return words.accept(NEW) is not None

    def _note_copied(self, own_events: int) -> None:
        """What a line does after its `copy` is still new."""
        timeline = self._source.timeline
        self._standing = list(timeline.recent)
        self._copied = Place(timeline.last.head, own_events) if own_events else Place(timeline.last.id + 1, 0)

    def _last_words(self, draft: Draft, who: PersonId) -> str:
        """The latest whisper to a player, or for an onlooker the latest public line. It may be this very line's."""
        moments = self._source.timeline.latest_first()
        earlier = ([narration for _event, _position, narration in retell(moment)] for moment in moments)
        for narrations in chain([draft.narrations], earlier):
            parts = [narration.say if who == ONLOOKER else narration.whispers.get(who, "") for narration in narrations]
            if any(parts):
                return " ".join(filter(None, parts))
        return ""

    def _retraced(self, step: int) -> Iterator[str]:
        now, then = list(self._source.timeline.recent), self._standing
        if not then:
            return
        oldest = max(now[0].entry.id, then[0].entry.id)
        undone = [each for each in reversed(then) if _is_missing(each, now, oldest)]
        redone = [each for each in now if each.entry.id < step and _is_missing(each, then, oldest)]
        yield from (_("Undone: {step}", step=said) for said in map(_public_line, undone) if said)
        yield from (_("Redone: {step}", step=said) for said in map(_public_line, redone) if said)

    def _new_lines(self, draft: Draft) -> Iterator[str]:
        step, events = self._copied
        yield from self._retraced(step)
        moments = takewhile(lambda each: each.entry.id >= step, self._source.timeline.latest_first())
        for moment in reversed(list(moments)):
            told = islice(retell(moment), events if moment.entry.id == step else 0, None)
            if said := " ".join(narration.say for _event, _position, narration in told if narration.say):
                yield log_entry(moment, ONLOOKER).place + said
        if said := " ".join(narration.say for narration in draft.narrations if narration.say):
            yield said
