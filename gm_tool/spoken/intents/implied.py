"""People whom a sentence need not name, when only one can be meant: `Tom pays off his debt`, `the ring is gone`."""

from gm_tool.spoken.said import Said
from gm_tool.spoken.slots.people import by_name
from gm_tool.spoken.things import known_thing


def with_implied(said: Said, role: str) -> Said | None:
    """None if nobody has that role, or several do."""
    if role == "owner":
        return said if said.subjects else _with_owner(said)
    if not role or said.has("other"):
        return said
    state, named = said.state, said.subjects[0].who
    pairs = {who: (named, who) if role == "creditor" else (who, named) for who, _person in state.people.items()}
    others = [who for who, pair in pairs.items() if who != named and state.debt(*pair).due]
    if len(others) != 1 or len(said.subjects) != 1:
        return None
    return Said(said.line, said.moment, (*said.fields, ("other", by_name(state, others[0]))), said.subjects)


def _with_owner(said: Said) -> Said | None:
    owners = [who for who, person in said.state.people.items() if known_thing(said.get("thing"), person.items)]
    return Said(said.line, said.moment, said.fields, (by_name(said.state, owners[0]),)) if len(owners) == 1 else None
