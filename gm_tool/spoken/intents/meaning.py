"""From a matched sentence to its reading."""

from collections.abc import Callable

from gm_tool.spoken import guards
from gm_tool.spoken.intents import betting, characters, debts, games, people, showing, tests
from gm_tool.spoken.intents.implied import with_implied
from gm_tool.spoken.intents.plain_lines import equally_likely, orders_of, reason
from gm_tool.spoken.order import Reading
from gm_tool.spoken.said import Said
from gm_tool.spoken.sentences import Intent, Sentence

_MODULES = (betting, characters, debts, games, people, showing, tests)
FUNCTIONS: dict[str, Callable[[Said], Reading | None]] = {
    function.__name__: function for module in _MODULES for function in module.INTENTS
}


def reading_of(sentence: Sentence, said: Said) -> Reading | None:
    """None if it cannot mean that just now. It refuses what it understands in two ways, or only in part."""
    whole = with_implied(said, sentence.intent.implied)
    if whole is None or not all(_holds(whole, guard) for guard in sentence.guards):
        return None
    return meaning(sentence.intent, whole)


def _holds(said: Said, guard: str) -> bool:
    """`awaits:call` gives the guard an argument, and `!in_hand` turns it round."""
    name, *arguments = guard.removeprefix("!").split(":")
    return bool(getattr(guards, name)(said, *arguments)) != guard.startswith("!")


def meaning(intent: Intent, said: Said) -> Reading | None:
    if intent.either:
        if refusal := equally_likely(intent, said):
            raise refusal
        return None
    if intent.means is None:
        return FUNCTIONS[intent.name](said)
    parts = [said.about(each) for each in said.subjects] if intent.each else [said]
    made = [orders_of(intent.means, part) for part in parts]
    if None in made:
        return None
    others = tuple(filter(None, (orders_of(line, said) for line in intent.also)))
    return Reading(tuple(order for orders in made for order in orders or ()), reason(intent.doubt), others)
