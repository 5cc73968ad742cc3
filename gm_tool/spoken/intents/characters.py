"""Characters' stats and conditions, extras, and the order of a scene."""

from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.declension import with_plain_ending
from gm_tool.core.language.keywords import ALL, CONDITION, DURING, EXTRA, INITIATIVE, SCENE, STAT, TURNS, WITH
from gm_tool.core.language.refusal import Ambiguous, two_readings
from gm_tool.core.language.text import is_slip_for, matching, nearest, sentence, typable
from gm_tool.core.language.vocabulary import spellings
from gm_tool.core.language.words import Word
from gm_tool.core.people.lookup import look_up
from gm_tool.core.people.stats import ADJUST
from gm_tool.spoken.lexicon import lexicon
from gm_tool.spoken.line import Named
from gm_tool.spoken.matcher import Fields
from gm_tool.spoken.order import Keyword, Listing, Order, Reading, order
from gm_tool.spoken.said import Said
from gm_tool.spoken.slots.numbers import Amount, signed_amount
from gm_tool.spoken.stats import known_stat


class Change(NamedTuple):
    stat: str
    amount: Amount
    """With a sign it is added, and without one it is what the stat becomes."""
    is_known: bool
    is_theirs: bool

    def __str__(self) -> str:
        return f"{typable(self.stat)} {self.amount}"


def _change(said: Said, who: Named | None, fields: Fields, sign: int = 0) -> Change:
    parts = said.within(fields)
    word: Word = parts.get("stat")
    if parts.has("down") or parts.has("up"):
        amount = signed_amount(abs(parts.get("up").number) if parts.has("up") else -abs(parts.get("down").number))
    else:
        amount = parts.get("number") or Amount(1)
    amount = signed_amount(amount.number * sign) if sign else amount
    own = said.state.people[who.who].stats if who else {}
    known = known_stat(said.line, own, word.text, amount.has_sign, by_beginning=amount.has_sign and not sign)
    return Change(known or word.text, amount, known is not None, known in own)


def _changes(said: Said, who: Named | None, sign: int = 0) -> list[Change]:
    return [_change(said, who, fields, sign) for fields in said.all("changes") or [said.fields]]


def stats(said: Said) -> Reading | None:
    """`Anna life -3` adds. With no sign it sets a stat that she lacks, if that is known to be one."""
    changes = _changes(said, said.subjects[0])
    if not any(change.amount.has_sign for change in changes):
        return _sets(said, changes) if len(said.subjects) == 1 else None
    if not all(change.amount.has_sign for change in changes):
        return None
    orders = tuple(order(ADJUST, who, *_changes(said, who)) for who in said.subjects)
    new = [change.stat for change in changes if not change.is_known]
    if any(lexicon().is_listed(stat, "verb", "filler", "small") for stat in new):
        return None
    for stat in new:
        _check_is_no_slip(said, stat, orders[0])
    return Reading(orders, _("That would make a new stat.") if new else "", makes_something=bool(new))


def _check_is_no_slip(said: Said, typed: str, made: Order) -> None:
    commands = (form for command in said.line.commands for form in spellings(command.name) if len(form) > 2)
    slips = (form for form in commands if is_slip_for(typed, form) or matching(typed, [form]))
    if near := nearest(typed, said.line.stat_names) or next(slips, None):
        message = _("There is no stat {stat} yet, and it is close to {near}.", stat=typed, near=near)
        raise Ambiguous(message, _("For a new stat, write `{line}`.", line=str(made))).offering(str(made))


def _sets(said: Said, changes: list[Change]) -> Reading | None:
    who, made = said.subjects[0], order(STAT, said.subjects[0], *changes)
    is_said_to_be = not said.line.holds.isdisjoint(("becomes", "asides", "up_to", "at_person")) or who.word.start > 0
    is_theirs = is_said_to_be and who.is_declined and not said.options
    is_known = all(change.is_known for change in changes)
    if not (is_known or is_theirs):
        return None
    if not is_said_to_be and any(change.is_theirs for change in changes):
        added, taken = (order(ADJUST, who, *_changes(said, who, sign)) for sign in (+1, -1))
        raise two_readings(str(made), str(added), str(taken))
    return Reading((made,), "" if is_known else _("That would make a new stat."), makes_something=not is_known)


def has_stats(said: Said) -> Reading | None:
    """`Anna has strength 6`, or `set Anna strength to 6`. `Anna has 3 cats` is no stat."""
    changes = _changes(said, said.subjects[0])
    if any(change.amount.has_sign for change in changes):
        return None
    orders = tuple(order(STAT, who, *changes) for who in said.subjects)
    if all(change.is_known for change in changes):
        return Reading(orders)
    if said.get("changes")[0][0] == "number" or said.options or said.is_in_test:
        return None
    return Reading(orders, _("That would make a new stat."), makes_something=True)


def stats_for_all(said: Said) -> Reading | None:
    is_gift = not said.line.holds.isdisjoint(("gets", "GIVE", "i_give"))
    changes = _changes(said, None)
    changes = [change if change.amount.has_sign or not is_gift else _added(change) for change in changes]
    is_clear = all(change.is_known and change.amount.has_sign for change in changes)
    return Reading((order(ADJUST, Keyword(ALL), *changes),)) if is_clear else None


def _added(change: Change) -> Change:
    return change._replace(amount=signed_amount(change.amount.number))


def _shifted(said: Said, sign: int) -> Reading | None:
    lists = [_changes(said, who, sign) for who in said.subjects]
    if not all(change.is_known for changes in lists for change in changes):
        return None
    return Reading(tuple(order(ADJUST, who, *changes) for who, changes in zip(said.subjects, lists, strict=True)))


def loses_points(said: Said) -> Reading | None:
    return _shifted(said, -1)


def gains_points(said: Said) -> Reading | None:
    return _shifted(said, +1)


def condition(said: Said) -> Reading | None:
    lasting: list[object] = []
    if said.has("in_rounds"):
        lasting = [Keyword(DURING), said.get("rounds") or 1]
    elif said.has("in_turns"):
        lasting = [Keyword(DURING), said.get("turns") or 1, Keyword(TURNS)]
    name, change = typable(said.get("label").text), said.get("change")
    if worded := said.get("penalty") or said.get("boon"):
        change = signed_amount(-worded.number if said.has("penalty") else worded.number)
    return Reading(tuple(order(CONDITION, who, name, change, *lasting) for who in said.subjects))


def extra(said: Said) -> Reading | None:
    """`two guards show up, with 4 life each`. At a card table, `Jesse arrives` is more likely a player."""
    count = said.get("count").number if said.has("count") else 1
    changes = _changes(said, None) if said.has("changes") else []
    name = _kind(said, count)
    is_next_wave = look_up(said.state, f"{name}1") is not None
    is_called = said.has("called") or "an_extra" in said.line.holds
    is_told = is_called or changes or (is_next_wave and said.has("again"))
    if not (is_told or (said.has("appears") and said.state.shows_tests)):
        return None
    if not all(change.is_known and not change.amount.has_sign for change in changes[:1]):
        return None
    if look_up(said.state, name) and not is_next_wave:
        return None
    made = order(EXTRA, typable(name), f"x{count}" if count != 1 or is_next_wave else None, *changes)
    return Reading((made,), "" if is_told or count > 1 else _("That would make a new person."), makes_something=True)


def _kind(said: Said, count: int) -> str:
    kind = said.get("kind")
    if kind.is_quoted:
        return str(kind.text)
    words = kind.text.split()
    if words[-1].istitle() and words[0].islower():  # Before a capital, a word in small letters is no part of the name.
        words = words[1:]
    endings = lexicon().endings("counted") if count > 1 else []
    return sentence(" ".join(with_plain_ending(word, endings) for word in words))


def scene(said: Said) -> Reading | None:
    people = said.all("order")
    if not said.has("title") and len(people) < 2:
        return None
    name = said.get("title").text if said.has("title") else _("Scene")
    cast = (Keyword(WITH), Listing(tuple(people))) if people else ()
    return Reading((order(SCENE, typable(name), *cast),))


def initiative(said: Said) -> Reading | None:
    scores = zip(said.all("order"), said.all("scores"), strict=True)
    return Reading((order(INITIATIVE, Listing(tuple(f"{who} {score}" for who, score in scores))),))


INTENTS = (stats, has_stats, stats_for_all, loses_points, gains_points, condition, extra, scene, initiative)
