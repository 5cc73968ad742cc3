"""Newcomers, and things that people are given."""

from string import capwords

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ADD, ALL, CHIPS, GIVE, IN, PAY, TABLE_WORD, WORTH
from gm_tool.core.language.refusal import Ambiguous, Malformed, two_readings
from gm_tool.core.language.text import is_slip_for, typable
from gm_tool.core.model.state import State
from gm_tool.core.people.lookup import look_up
from gm_tool.core.people.names import is_a_name, nearest_name
from gm_tool.spoken.guards import in_chips, names_money
from gm_tool.spoken.intents.forms import NoOrder, elsewhere
from gm_tool.spoken.lexicon import lexicon
from gm_tool.spoken.order import Keyword, Listing, Orders, Reading, as_line, order
from gm_tool.spoken.said import Said
from gm_tool.spoken.slots.people import by_name
from gm_tool.spoken.things import Text, known_thing, new_thing

LONGEST_NEW_THING = 3
"""In words."""


def add(said: Said) -> Reading | None:
    """Seats those who are on the roster and adds the others, unless one may be a slip for somebody."""
    names: tuple[Text, ...] = said.get("names")
    is_command = not said.line.holds.isdisjoint(("ADD", "i_add"))
    known = [name for name in names if look_up(said.state, name.text) and not is_command]
    new = [name for name in names if name not in known]
    if not new or not in_chips(said) or (known and said.has("amount")):
        return None
    if len(names) == 1 and " " in new[0].text and not new[0].is_quoted:
        _check_is_one(said, new[0].text)
    seating = tuple(order(IN, typable(name.text)) for name in known)

    def adding(spelled: list[str]) -> Orders:
        return (*seating, order(ADD, Listing(tuple(map(typable, spelled))), said.get("amount")))

    orders = adding([name.text for name in new])
    for name in () if is_command else new:
        _check_is_no_slip(said.state, name.text, orders)
    is_plainly_meant = (
        is_command or said.has("amount") or not said.line.holds.isdisjoint(("at_the_table", "newcomer_first"))
    )
    if is_plainly_meant or not any(name.text.islower() and not name.is_quoted for name in new):
        return Reading(orders, makes_something=True)
    doubt = _("That would make a new person.")
    return Reading(orders, doubt, (adding([capwords(name.text) for name in new]),), makes_something=True)


def _check_is_one(said: Said, name: str) -> None:
    """After a verb that is said of one person, several words are one name."""
    is_of_one = not said.line.holds.isdisjoint(("joins_alone", "and_also", "does_the_same", "newcomer"))
    if is_of_one and not any(is_a_name(said.state, word) for word in name.split()):
        return
    one, several = typable(name), ", ".join(name.split())
    message = _("Is that one name or several? Write `add {one}` or `add {several}`.", one=one, several=several)
    raise Ambiguous(message).offering(*(str(order(ADD, each, said.get("amount"))) for each in (one, several)))


def _check_is_no_slip(state: State, name: str, orders: Orders) -> None:
    near = nearest_name(state, name)
    if near and any(is_slip_for(name, part) for part in (near, *near.split())):
        raise two_readings(
            str(order(IN, typable(near))), as_line(orders), cause=_("Nobody is called {name}.", name=name)
        )


def list_of_names(said: Said) -> Reading | None:
    reading = add(said)
    return reading and reading._replace(doubt=_("That would make a new person."))


def add_at_table(said: Said) -> Reading | None:
    reading, place = add(said), elsewhere(said, said.get("table"))
    if reading is None or place is NoOrder:
        return reading
    turn = order(TABLE_WORD, place)
    return reading._replace(orders=(turn, *reading.orders), others=tuple((turn, *each) for each in reading.others))


def give(said: Said) -> Reading | None:
    things = [new_thing(each) for each in said.get("things")]
    if any(not each.is_quoted and lexicon().is_listed(each.text, "the_stakes", "in_cards") for each in things):
        return None
    worth = (Keyword(WORTH), said.get("worth")) if said.has("worth") else ()
    takers = (Keyword(ALL),) if said.has("all") else said.subjects
    orders = tuple(order(GIVE, taker, thing, *worth) for taker in takers for thing in things)
    if names_money(said) and (sum_ := things[0].text.split()[0]).isdigit() and not things[0].is_quoted:
        as_chips = tuple(order(CHIPS, taker, f"+{sum_}") for taker in takers)
        return Reading(orders, _("That may be a thing, or chips."), (as_chips,), makes_something=True)
    return Reading(orders, makes_something=True)


def gets(said: Said) -> Reading | None:
    """`has` and `gets` begin many a sentence, so what follows them is a new thing only with a doubt."""
    if (reading := give(said)) is None:
        return None
    things = [each for each in said.get("things") if not each.is_quoted]
    if any(character.isdigit() for each in things for character in each.text):
        return None
    if any(_is_no_thing(said, each) for each in things):
        raise Malformed(_("For a new thing, write `{line}`.", line=as_line(reading.orders)))
    if not things or said.has("worth") or "from_the_gm" in said.line.holds:
        return reading
    return reading._replace(doubt=_("That would make a new thing."), others=_from_its_owner(said, things[0]))


def _from_its_owner(said: Said, thing: Text) -> tuple[Orders, ...]:
    """Someone else may have had it until now."""
    owned = ((who, known_thing(thing, person.items)) for who, person in said.state.people.items() if who != said.first)
    takers = said.subjects[:1]
    return tuple(
        (order(PAY, by_name(said.state, who), taker, item),) for who, item in owned if item for taker in takers
    )


def _is_no_thing(said: Said, thing: Text) -> bool:
    line, words = said.line, thing.text.split()
    places = [place for place, word in enumerate(line.words) if thing.span[0] <= word.start < thing.span[1]]
    if len(words) > LONGEST_NEW_THING or any(not line.is_idle(place) for place in places):
        return True
    if any(line.has(place, "no_thing", "doubts", "usual_conditions") for place in places):
        return True
    has_article = places[0] > 0 and line.has(places[0] - 1, "articles")
    return not has_article and words[-1].lower().endswith(tuple(lexicon().endings("states")))


INTENTS = (add, list_of_names, add_at_table, give, gets)
