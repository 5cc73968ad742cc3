"""How a field is put into a plain command: `{amount:plus}` gives `+50`. One that gives None spoils the reading."""

from collections.abc import Callable, Collection
from typing import Any

from gm_tool.core.language.catalog import _
from gm_tool.core.language.declension import plain_forms, words_of
from gm_tool.core.language.refusal import Illegal, Incomplete, Malformed
from gm_tool.core.language.text import typable
from gm_tool.core.language.words import Word
from gm_tool.core.model.card_spelling import read_cards
from gm_tool.core.model.hand import Thing
from gm_tool.core.model.position import chips, wishes
from gm_tool.core.table.floor import table_called
from gm_tool.spoken.lexicon import lexicon
from gm_tool.spoken.line import Named
from gm_tool.spoken.matcher import Fields
from gm_tool.spoken.order import Keyword
from gm_tool.spoken.said import Said
from gm_tool.spoken.slots.cards import Called, CardWords, read_at_table, spelled_out
from gm_tool.spoken.slots.games import Place
from gm_tool.spoken.slots.numbers import CARDS, CHIPS, WISHES, Amount, signed_amount
from gm_tool.spoken.stats import known_stat, life_among
from gm_tool.spoken.things import Text, known_thing

SHORTEST_STEM = 4
"""In letters, of a word that is taken for a form of a condition's name."""


class NoOrder:
    """Stands for an argument that makes its whole order needless."""


def stake(said: Said, amount: Amount) -> Amount | None:
    """In a hand, the unit has to be the one that is played for."""
    hand = said.state.hand
    if amount.unit == CARDS:
        return None
    if hand and amount.unit == (CHIPS if hand.for_wishes else WISHES):
        if hand.for_wishes:
            raise Illegal(_("This hand is played for wishes. Give a number of wishes, or a thing."))
        raise Incomplete(_('This hand is played for chips. A wish is staked with its words: `wish "sing"`.'))
    return Amount(amount.number)


def handed(_said: Said, amount: Amount) -> Amount | None:
    return amount if amount.unit in (None, CHIPS) else None


def plus(_said: Said, amount: Amount) -> Amount | None:
    return signed_amount(amount.number) if amount.unit != WISHES and amount.number > 0 else None


def minus(_said: Said, amount: Amount) -> Amount | None:
    return (
        None if amount.unit == WISHES or (amount.has_sign and amount.number > 0) else signed_amount(-abs(amount.number))
    )


def exact(_said: Said, amount: Amount) -> str | None:
    return f"={amount.number}" if amount.unit != WISHES else None


def owed(said: Said, due: Amount | Text) -> object:
    """A number with its unit, or a thing or wish that is named in a debt between the two."""
    if isinstance(due, Amount):
        return {CHIPS: chips(due.number), WISHES: due, None: due}.get(due.unit)
    one, other = said.subjects[0].who, said.get("other").who
    debts = said.state.debt(one, other), said.state.debt(other, one)
    if wish := known_thing(due, [text for debt in debts for text in debt.described]):
        return promise(said, wish)
    return known_thing(due, [text for debt in debts for text in debt.things]) or (due if due.is_quoted else None)


def with_unit(amount: Amount, is_for_wishes: bool) -> str:
    return (
        wishes(amount.number) if amount.unit == WISHES or (is_for_wishes and not amount.unit) else chips(amount.number)
    )


def promise(_said: Said, wish: Text) -> str:
    return Thing(wish.text, wish=True).typed


def _items(said: Said, named: Named) -> Collection[str]:
    return said.state.people[named.who].items


def own(said: Said, thing: Text | CardWords) -> object:
    """A thing that the subject has, or cards of their game."""
    if isinstance(thing, Text):
        return known_thing(thing, _items(said, said.subjects[0]))
    spelled = spelled_out(thing.called)
    return " ".join(spelled) if read_at_table(said.position, spelled) is not None else None


def others(said: Said, thing: Text) -> Text | None:
    return known_thing(thing, _items(said, said.get("other")))


def anyones(said: Said, thing: Text) -> Text | None:
    known = [item for person in said.state.people for item in person.items]
    return known_thing(thing, known) or (thing if thing.is_quoted or "who_has" in said.line.holds else None)


def unawarded(said: Said, thing: Text) -> object:
    waiting = {each.thing.text: each.thing for each in said.state.unawarded}
    if found := known_thing(thing, waiting):
        return waiting[found.text].typed
    return thing if "AWARD" in said.line.holds else None


def staked(said: Said, thing: Text) -> Text | None:
    """One in quotes, or one that the player has, so that the slip `call al` stakes nothing."""
    items = () if said.bettor is None else said.state.people[said.bettor].items
    if found := known_thing(thing, items) or (thing if thing.is_quoted else None):
        return found
    is_command = said.line.starts_with_command or ":" in said.line.keys
    is_known = lexicon().is_listed(thing.text, "small", "filler", "verb") or said.line.is_name(said.line.length - 1)
    if said.state.hand and is_command and thing.text.isalpha() and not is_known:
        raise Malformed(_("A thing that is not among the player's own goes in quotes: `{line}`.", line=str(thing)))
    return None


def cards(said: Said, amount: Amount) -> Amount | None:
    """How many real ones. Virtual ones are named."""
    is_count = amount.unit in (None, CARDS) and not amount.has_sign
    return amount if is_count and (not said.state.virtual or amount.number == 0) else None


def laid(_said: Said, side: Called | Fields) -> object:
    return side if isinstance(side, Called) else Keyword("none")


def _joined(field: str) -> Callable[[Said, Any], str]:
    return lambda said, _first: " ".join(map(str, said.all(field)))


def dice(said: Said, _first: object) -> str | None:
    """The numbers come first, and then at most one suit."""
    parts = [str(part) for die in said.all("dice") for part in die]
    suits = [part for part in parts if part[0].isalpha()]
    return " ".join([*(part for part in parts if part not in suits), *suits]) if len(suits) < 2 else None


def _one_card(spelled: tuple[str, ...]) -> str:
    return "".join(read_cards(spelled, stand_ins=True))


def blows(said: Said, _first: object) -> str | None:
    pairs = [(dict(blow)["high"].spelled, dict(blow)["low"].spelled) for blow in said.all("beats")]
    return " ".join(f"{_one_card(high)}/{_one_card(low)}" for high, low in pairs)


def life(said: Said, _subjects: object) -> str | None:
    found = life_among(said.state.people[said.subjects[0].who].stats)
    return found and typable(found)


def existing(said: Said, stat: Word) -> str | None:
    own = said.state.people[said.subjects[0].who].stats if said.subjects else {}
    found = known_stat(said.line, own, stat.text, is_change=True)
    return found and typable(found)


def borne(said: Said, label: Text) -> str | None:
    """`stun` is of `stunned`, and `оглушения` of `оглушён`."""

    def is_meant(condition: str) -> bool:
        pairs = ((typed, word) for typed in words_of(label.text) for word in words_of(condition))
        return any(word in plain_forms(typed) or word[:SHORTEST_STEM] == typed[:SHORTEST_STEM] for typed, word in pairs)

    ended = [each.name for each in said.state.people[said.subjects[0].who].conditions if is_meant(each.name)]
    return typable(ended[0]) if len(ended) == 1 else None


def elsewhere(said: Said, place: Place) -> object:
    """There is no need to turn to the table that is in focus."""
    return NoOrder if table_called(said.state, place.name) == said.moment.position.state.focus else place


def or_last(said: Said, number: Amount | None) -> object:
    return number or said.state.hands_played or None


FORMS: dict[str, Callable[[Said, Any], object]] = {
    form.__name__: form
    for form in (
        *(stake, handed, plus, minus, exact, owed, promise, own, others, anyones, unawarded, staked),
        *(cards, laid, dice, blows, life, existing, borne, elsewhere, or_last),
    )
} | {
    "in_chips": lambda _said, amount: with_unit(amount, is_for_wishes=False),
    "terms": _joined("term"),
    "refund": lambda _said, _refund: Keyword("refund"),
    "one": lambda _said, names: typable(names[0].text) if len(names) == 1 else None,
    "name": lambda _said, name: typable(name.text),
}
