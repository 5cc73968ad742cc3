"""Commands for chips and items outside the pot."""

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import AWARD, CHIPS, GIVE, PAY, TAKE, WISH
from gm_tool.core.language.refusal import Ambiguous, Illegal, suggestion
from gm_tool.core.language.text import fold, quoted
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import chips
from gm_tool.core.people.events import Awarded, Banked, BuyInHeld, ChipsPaid, ItemMoved
from gm_tool.core.people.names import at_thing, read_pair, read_person, read_thing, same_text
from gm_tool.core.people.transfers import remark_on_payment


def bank(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words)
    has_sign = bool(words) and not words.left[0].text[:1].isdigit()
    span = words.left[0].span if words else None
    amount = words.number(_("an amount"))
    words.finish()
    if not amount:
        raise Illegal(_("{number} is too low: the least is {least}.", number=0, least=1))
    if not has_sign:
        said = _("Write `+{amount}` to buy in, or `-{amount}` to cash out.", amount=amount)
        raise Ambiguous(said).offering(f"+{amount}", f"-{amount}", span=span)
    if amount < 0:
        check_not_playing(draft, who)
        check_has_chips(draft, who, -amount)
    if (table := draft.state.playing_at(who)) is None:
        draft.emit(Banked(who, amount))
    else:
        with draft.at(table):
            draft.emit(BuyInHeld(who, amount))


def check_not_playing(draft: Draft, who: PersonId) -> None:
    if draft.state.playing_at(who) is not None:
        raise Illegal(
            _(
                "{name} is still in the hand. Their chips can move once it ends or they fold.",
                name=draft.name(who),
            )
        )


def check_has_chips(draft: Draft, who: PersonId, amount: int) -> None:
    person = draft.state.people[who]
    if amount > person.chips:
        raise Illegal(_("{name} has only {chips}.", name=person.name, chips=chips(person.chips)))


def _read_item(words: Words) -> str:
    thing = read_thing(words)
    words.finish()
    if thing.wish:
        raise Illegal(_("A wish is no item. Record it with `owe`, and strike it off with `settle`."))
    return thing.text


def _read_own_item(draft: Draft, who: PersonId, words: Words) -> str:
    typed, items = _read_item(words), draft.state.people[who].items
    if item := same_text(typed, items):
        return item
    raise Illegal(
        _("{name} does not have {thing}.", name=draft.name(who), thing=quoted(typed)),
        suggestion(quoted(typed), [*map(quoted, items)]) or _("Items are added with `give`."),
    )


def give(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words)
    draft.emit(ItemMoved(_read_item(words), taker=who))


def take(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words)
    draft.emit(ItemMoved(_read_own_item(draft, who, words), giver=who))


def pay(draft: Draft, words: Words) -> None:
    payer, payee = read_pair(draft.state, words)
    if at_thing(words):
        draft.emit(ItemMoved(_read_own_item(draft, payer, words), payer, payee))
        return
    amount = words.amount(_("an amount"))
    words.finish()
    check_not_playing(draft, payer)
    check_not_playing(draft, payee)
    check_has_chips(draft, payer, amount)
    remark = remark_on_payment(draft, payer, payee, amount)
    draft.emit(ChipsPaid(payer, payee, amount))
    draft.answer(remark)


def award(draft: Draft, words: Words) -> None:
    typed = read_thing(words)
    winner = read_person(draft.state, words)
    words.finish()
    waiting = draft.state.unawarded
    places = [place for place, each in enumerate(waiting) if fold(each.thing.text) == fold(typed.text)]
    if not places:
        raise Illegal(
            _("Not waiting to be awarded: {thing}.", thing=typed.label),
            suggestion(quoted(typed.text), [quoted(each.thing.text) for each in waiting]),
        )
    place = min(places, key=lambda place: (waiting[place].thing != typed, waiting[place].thing.wish != typed.wish))
    draft.emit(Awarded(place, waiting[place].thing, waiting[place].owner, winner))


COMMANDS = (
    Command(
        CHIPS,
        bank,
        Topic.DEBTS,
        mark("chips NAME +N | -N"),
        mark("Buy in or cash out. In the middle of a hand, a buy-in waits for its end."),
        mark("chips Anna +50"),
        takes=("name",),
    ),
    Command(
        GIVE,
        give,
        Topic.DEBTS,
        mark('give NAME "ITEM"'),
        mark("Add an item to someone's inventory."),
        mark('give Anna "pistol"'),
        takes=("name", "thing"),
    ),
    Command(
        TAKE,
        take,
        Topic.DEBTS,
        mark('take NAME "ITEM"'),
        mark("Remove an item from someone's inventory."),
        mark('take Anna "pistol"'),
        takes=("name", "thing"),
    ),
    Command(
        PAY,
        pay,
        Topic.DEBTS,
        mark('pay FROM TO N | "ITEM"'),
        mark("Hand over an item, or chips between people who are not in a hand."),
        mark("pay Anna Boris 30"),
        takes=("name", "thing"),
    ),
    Command(
        AWARD,
        award,
        Topic.DEBTS,
        mark("award THING NAME"),
        mark("Give out a thing from a shared pot."),
        mark('award "pistol" Boris'),
        keywords=(WISH,),
        takes=("thing", "name"),
    ),
)
