"""Commands for chips and items outside the pot."""

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import ALL, AWARD, CHIPS, FOR, GIVE, PAY, TAKE, WISH, WORTH
from gm_tool.core.language.refusal import Ambiguous, Illegal, suggestion
from gm_tool.core.language.text import fold, quoted
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import chips
from gm_tool.core.model.state import State
from gm_tool.core.people.dues import OF_CHIPS
from gm_tool.core.people.events import Awarded, Banked, BuyInHeld, ChipsPaid, ItemMoved, Sold, StacksSet, Valued
from gm_tool.core.people.lookup import look_up, name_runs
from gm_tool.core.people.names import at_thing, read_pair, read_person, read_thing, same_text
from gm_tool.core.people.transfers import remark_on_payment

SELL = keyword("sell")
# Translators: the `to` before the winner in `lost Anna to Boris`, and before the buyer in `sell`.
TO_WHOM = keyword("to, against")


def bank(draft: Draft, words: Words) -> None:
    people = read_person_or_all(draft.state, words)
    if (stack := _read_stack(words)) is not None:
        _set_stacks(draft, people, stack)
        return
    has_sign = bool(words) and not words.left[0].text[:1].isdigit()
    span = words.left[0].span if words else None
    amount = words.number(_("an amount"))
    words.finish()
    if not has_sign:
        said = _(
            "Write `+{amount}` to buy in, `-{amount}` to cash out, or `={amount}` to set the stack.", amount=amount
        )
        raise Ambiguous(said).offering(*([f"+{amount}", f"-{amount}"] if amount else []), f"={amount}", span=span)
    if not amount:
        raise Illegal(_("{number} is too low: the least is {least}.", number=0, least=1))
    for who in people:
        _buy_in(draft, who, amount)


def _read_stack(words: Words) -> int | None:
    """`=50` or `= 50`."""
    if not words or words.at_quoted() or not words.left[0].text.startswith("="):
        return None
    first = words.left.pop(0)
    if first.text != "=":
        words.left.insert(0, first._replace(text=first.text[1:], start=first.start + 1))
    stack = words.amount(_("an amount"), least=0)
    words.finish()
    return stack


def _set_stacks(draft: Draft, people: list[PersonId], stack: int) -> None:
    for who in people:
        check_not_playing(draft, who)
    changes = {who: stack - draft.state.people[who].chips for who in people}
    draft.emit(StacksSet(changes, stack))


def _buy_in(draft: Draft, who: PersonId, amount: int) -> None:
    if amount < 0:
        check_can_pay(draft, who, -amount)
    if (table := draft.state.playing_at(who)) is None:
        draft.emit(Banked(who, amount))
    else:
        with draft.at(table):
            draft.emit(BuyInHeld(who, amount))


def read_person_or_all(state: State, words: Words, spare: int = 0) -> list[PersonId]:
    """`all` is everyone seated at this table, unless the word is someone's name or begins one."""
    if not words.at(ALL) or (fold(words.left[0].text) != ALL and look_up(state, words.left[0].text)):
        return [read_person(state, words, spare)]
    if any(count > 1 for count, _name in name_runs(state, words)):
        return [read_person(state, words, spare)]
    words.accept(ALL)
    if seated := [who for who in state.seats if state.is_present(who)]:
        return seated
    raise Illegal(_("Nobody is seated at this table."), _("Seat them with `add` or `in`."))


def check_can_pay(draft: Draft, who: PersonId, amount: int) -> None:
    check_not_playing(draft, who)
    check_has_chips(draft, who, amount)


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
    people = read_person_or_all(draft.state, words)
    item = _read_item(words)
    worth = words.amount(_("an amount"), least=0) if words.accept(WORTH) else None
    if worth is not None:
        words.accept(OF_CHIPS)
    words.finish()
    for who in people:
        held = same_text(item, draft.state.people[who].items)
        # For an item that they hold already, the line is about its worth, and gives no second one.
        if worth is None or held is None:
            draft.emit(ItemMoved(item, taker=who))
        if worth is not None:
            draft.emit(Valued(who, held or item, worth))


def take(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words)
    item = _read_own_item(draft, who, words)
    words.finish()
    draft.emit(ItemMoved(item, giver=who))


def sell(draft: Draft, words: Words) -> None:
    seller = read_person(draft.state, words)
    item = _read_own_item(draft, seller, words)
    price = draft.state.people[seller].worth.get(item)
    if words.accept(WORTH, FOR) or words.at_number() or price is None:
        price = words.amount(_("an amount"))
        words.accept(OF_CHIPS)
    buyer = read_person(draft.state, words) if words.accept(TO_WHOM) else None
    words.finish()
    if buyer == seller:
        raise Illegal(_("{name} is named twice. Name two different people.", name=draft.name(seller)))
    if buyer is not None:
        check_can_pay(draft, buyer, price)
    draft.emit(Sold(seller, item, price, buyer))


def pay(draft: Draft, words: Words) -> None:
    payer, payee = read_pair(draft.state, words)
    if at_thing(words):
        item = _read_own_item(draft, payer, words)
        words.finish()
        draft.emit(ItemMoved(item, payer, payee))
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
        mark("chips NAME +N | -N | =N"),
        mark(
            "Buy in, cash out or set a stack; `all` is everyone at this table. In a hand, a buy-in waits for its end."
        ),
        mark("chips Anna +50"),
        keywords=(ALL,),
        takes=("name",),
    ),
    Command(
        GIVE,
        give,
        Topic.DEBTS,
        mark('give NAME "ITEM" [worth N]'),
        mark("Add an item to someone's inventory, or with `all` to everyone's. Its worth follows it."),
        mark('give Anna "pistol"'),
        keywords=(ALL, WORTH),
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
        SELL,
        sell,
        Topic.DEBTS,
        mark('sell NAME "ITEM" N [to NAME]'),
        mark("Sell an item for chips: to someone, or to the house as a buy-in."),
        mark('sell Anna "pistol" 20'),
        keywords=(TO_WHOM,),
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
