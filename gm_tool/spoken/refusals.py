"""What to say of a line that means nothing: which word is amiss, and what would do."""

from gm_tool.core.language.catalog import _, and_list, or_list
from gm_tool.core.language.refusal import Incomplete, Malformed, Refusal, Unreadable
from gm_tool.core.language.text import quoted, shorten
from gm_tool.core.language.vocabulary import local
from gm_tool.core.people.names import nobody_called
from gm_tool.spoken.line import Line
from gm_tool.spoken.offers import slips_for, unknown_words
from gm_tool.spoken.slots import texts
from gm_tool.spoken.stats import is_stat


def misread(line: Line, offers: list[str], example: str) -> Refusal:
    return _refusal(line, _cure(line, offers, example)).offering(*offers)


def _refusal(line: Line, cure: str) -> Refusal:
    if hedge := line.not_meant():
        return Unreadable(_("Nothing was done, because {words} makes that no order.", words=quoted(hedge)), cure)
    if line.is_question or line.has(0, "asking"):
        return Unreadable(_("That is a question with no answer here."), cure)
    if length := _stranger(line):
        return nobody_called(line.state, line.span(0, length).joined(length))
    if line.is_name(0) and line.names_at(0)[0].end == line.length:
        return Incomplete(_("Say what {name} does, as in `{name} calls`.", name=line.text(0, line.length)))
    if unknown := unknown_words(line):
        words = shorten(" ".join(line.words[place].text for place in unknown))
        return Unreadable(_("These words are not understood: {words}.", words=words), cure)
    return Malformed(_("These words do not fit together, or not just now."), cure)


def _cure(line: Line, offers: list[str], example: str) -> str:
    unknown = unknown_words(line)
    likely = offers or [word for place in unknown[:1] for word in slips_for(line, place)][:1]
    cures = [_("Did you mean {name}?", name=or_list(f"`{each}`" for each in likely))] if likely else []
    is_a_deed = len(unknown) == 1 and all(place in unknown or line.is_name(place) for place in range(line.length))
    if is_a_deed and line.is_name(0) and line.actions and line.state.shows_tests:
        cures.append(_("The actions are {names}.", names=and_list(map(local, dict.fromkeys(line.actions.values())))))
    return " ".join(cures) or _("Write something like `{example}`. `help` lists the commands.", example=example)


def _stranger(line: Line) -> int:
    """Before a verb, words that are not known are a slip in a name. This is how many they are."""
    if line.length == 0 or (line.phrases[0] and not line.has(0, "other_pronouns", "myself")):
        return 0
    for place in range(1, min(line.length, texts.LONGEST_NAME + 1)):
        if line.is_name(place - 1) or not line.words[place - 1].text[:1].isalpha() or is_stat(line, place - 1):
            return 0
        if line.has(place, "verb") or line.keys[place] in (*line.actions, ":") or is_stat(line, place):
            return 0 if line.is_name(place + 1) and not line.words[0].text.istitle() else place
    return 0
