"""What one person owes, pays or has lost to another."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import OWE, PAY, SETTLE
from gm_tool.core.language.refusal import two_readings
from gm_tool.core.model.position import chips
from gm_tool.core.people.belongings import SELL, TO_WHOM
from gm_tool.core.people.debts import LOST
from gm_tool.core.people.dues import typed_due
from gm_tool.core.table.match_commands import DOUBLING, EVERY, HANDS, KNOCKOUT, MATCH, PLAYED_FOR
from gm_tool.spoken.intents import forms
from gm_tool.spoken.intents.plain_lines import checked_pair
from gm_tool.spoken.order import Keyword, Listing, Orders, Reading, as_line, order
from gm_tool.spoken.said import Said
from gm_tool.spoken.slots.numbers import CARDS, CHIPS, WISHES, Amount
from gm_tool.spoken.slots.people import by_name
from gm_tool.spoken.things import Text, known_thing, new_thing


def _between(said: Said, command: str, what: object = None) -> Orders:
    """From each of the subjects to the other."""
    return tuple(checked_pair(said, order(command, each, said.get("other"), what)) for each in said.subjects)


def _is_for_wishes(said: Said) -> bool:
    return said.position.table_rules.stakes == "wishes"


def _thing(said: Said, thing: Text) -> tuple[Text | None, str]:
    """One that the debtor has; or else, with a doubt, any few plain words."""
    items = [item for each in said.subjects for item in said.state.people[each.who].items]
    if known := known_thing(thing, items) or (thing if thing.is_quoted else None):
        return known, ""
    line = said.line
    places = [place for place, word in enumerate(line.words) if thing.span[0] <= word.start < thing.span[1]]
    is_plain = all(
        line.is_idle(place) and not line.has(place, "no_thing", "abstract", "doubts", "no_name") for place in places
    )
    return new_thing(thing) if is_plain and len(places) < 3 else None, _("That would make a new thing.")


def owe(said: Said) -> Reading | None:
    amount: Amount | None = said.get("amount")
    if said.has("wish"):
        return Reading(_between(said, OWE, forms.promise(said, said.get("wish"))))
    if said.has("thing"):
        thing, doubt = _thing(said, said.get("thing"))
        return thing and Reading(_between(said, OWE, thing), doubt, makes_something=bool(doubt))
    if amount is None:
        return Reading(_between(said, OWE))
    if amount.unit == CARDS:
        return None
    _check_is_a_new_debt(said, amount)
    orders = _between(said, OWE, forms.owed(said, amount))
    if amount.unit or _is_for_wishes(said):
        return Reading(orders)
    doubt = _("A bare number is wishes, but this table plays for chips.")
    return Reading(orders, doubt, (_between(said, OWE, chips(amount.number)),))


def _check_is_a_new_debt(said: Said, amount: Amount) -> None:
    """`Anna now owes Boris 5` may count what she owed him already."""
    if "as_it_stands" not in said.line.holds or "more" in said.line.holds:
        return
    debt = said.state.debt(said.subjects[0].who, said.get("other").who)
    if owed := debt.chips if amount.unit == CHIPS else debt.wishes:
        readings = [_between(said, OWE, forms.owed(said, amount))]
        if amount.number != owed:
            difference = forms.owed(said, amount._replace(number=abs(amount.number - owed)))
            readings.insert(0, _between(said, OWE if amount.number > owed else SETTLE, difference))
        cause = _("That debt stands at {count} already, and `owe` adds to it.", count=owed)
        raise two_readings(*map(as_line, readings), cause=cause)


def pay(said: Said) -> Reading | None:
    amount: Amount | None = said.get("amount")
    if amount is None:
        thing = said.get("thing")
        owned = known_thing(thing, said.state.people[said.subjects[0].who].items)
        is_command = said.line.has(0, "PAY")  # It refuses by name what they do not have.
        return Reading(_between(said, PAY, owned or thing)) if owned or thing.is_quoted or is_command else None
    if amount.unit not in (None, CHIPS):
        return None
    orders = _between(said, PAY, amount)
    if said.state.debt(said.subjects[0].who, said.get("other").who).chips < amount.number:
        return Reading(orders)
    doubt = _("That may be meant to pay the debt.")
    return Reading(orders, doubt, (_between(said, SETTLE, chips(amount.number)),))


def changes_owner(said: Said) -> Reading | None:
    """`the ring goes to Tom`, where only one person has one."""
    owners = {
        who: thing
        for who, person in said.state.people.items()
        if (thing := known_thing(said.get("thing"), person.items))
    }
    if len(owners) != 1:
        return None
    [(who, thing)] = owners.items()
    owner, taker = by_name(said.state, who), said.get("other")
    if said.has("amount"):
        return Reading((order(SELL, owner, thing, said.get("amount"), Keyword(TO_WHOM), taker),))
    return Reading((order(PAY, owner, taker, thing),))


def settle(said: Said) -> Reading | None:
    """A bare number, or none at all, is whatever is owed: wishes if there are any, and else chips."""
    debt = said.state.debt(said.subjects[0].who, said.get("other").who)
    amount: Amount | None = said.get("amount") or said.get("count")
    if wish := said.get("wish") or said.get("thing"):
        what = forms.owed(said, wish) or (forms.promise(said, wish) if said.has("wish") else None)
        return Reading(_between(said, SETTLE, what)) if what else None
    is_of_chips = debt.chips and (not debt.due.wishes_in_all or (amount and amount.number > debt.wishes))
    if amount is None and "one_wish" in said.line.holds:
        amount = Amount(1, unit=WISHES)
    if amount is None:
        return Reading(_between(said, SETTLE, typed_due(debt.due) if debt.chips or debt.things else None))
    what = forms.owed(said, amount._replace(unit=amount.unit or (CHIPS if is_of_chips else WISHES)))
    return Reading(_between(said, SETTLE, what)) if what else None


def settle_both_ways(said: Said) -> Reading | None:
    """`Anna and Boris are square`"""
    if len(said.subjects) != 2:
        return None
    pairs = (said.subjects, said.subjects[::-1])
    dues = [(pair, said.state.debt(pair[0].who, pair[1].who).due) for pair in pairs]
    orders = tuple(order(SETTLE, *pair, typed_due(due)) for pair, due in dues if due)
    return Reading(orders or (order(SETTLE, *said.subjects),))


def _stake(said: Said) -> tuple[object, str]:
    """With the doubt about it. A bare number is whatever the table plays for."""
    if amount := said.get("amount"):
        is_vague = amount.unit is None and said.line.starts_with_command  # The command itself asks which.
        return None if amount.unit == CARDS or is_vague else forms.with_unit(amount, _is_for_wishes(said)), ""
    if said.has("wish"):
        return forms.promise(said, said.get("wish")), ""
    return _thing(said, said.get("thing"))


def lost(said: Said) -> Reading | None:
    stake, doubt = _stake(said)
    if stake is None:
        return None
    losers, winner = said.subjects, said.get("other")
    if losers[0].is_declined and not winner.is_declined and losers[0].word.start < winner.word.start:
        losers, winner = (winner,), losers[0]  # `Анне проиграл Борис`
    made = order(LOST, Listing(losers), Keyword(TO_WHOM), winner, stake)
    return Reading((made,), doubt, makes_something=bool(doubt))


def match(said: Said) -> Reading | None:
    if said.line.starts_with_command and not said.fields:
        return None  # `match for` lacks its stake.
    terms: list[object] = [said.get("count"), Keyword(HANDS)] if said.has("count") else []
    terms += [Keyword(KNOCKOUT)] if said.has("knockout") else []
    terms += [Keyword(DOUBLING), Keyword(EVERY), said.get("doubling")] if said.has("doubling") else []
    if not any(map(said.has, ("amount", "wish", "thing"))):
        return Reading((order(MATCH, *terms),))
    stake, doubt = _stake(said)
    return Reading((order(MATCH, *terms, Keyword(PLAYED_FOR), stake),), doubt) if stake else None


INTENTS = (owe, pay, changes_owner, settle, settle_both_ways, lost, match)
