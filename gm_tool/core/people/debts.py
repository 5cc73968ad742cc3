"""Commands for what people owe each other, and booking a stake that one has lost to another."""

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import NET, OWE, SETTLE, WISH
from gm_tool.core.language.refusal import Illegal, Incomplete, Malformed
from gm_tool.core.language.text import quoted, typable
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.debt import Debt, Due
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.model.state import State
from gm_tool.core.people.belongings import TO_WHOM, check_can_pay
from gm_tool.core.people.debt_events import (
    Assigned,
    Cause,
    Claimed,
    Forgiven,
    Lent,
    Lost,
    Netted,
    Owed,
    Settled,
    Voided,
)
from gm_tool.core.people.dues import DUE_WORDS, OF_CHIPS, OF_WISHES, read_due, typed_due
from gm_tool.core.people.events import tell_debt
from gm_tool.core.people.names import read_pair, read_people, read_person, read_thing, same_text

LOST = keyword("lost")
LEND = keyword("lend")
CLAIM = keyword("claim")
FORGIVE = keyword("forgive")
ASSIGN = keyword("assign")


def book_loss(draft: Draft, loser: PersonId, winner: PersonId, stake: Due, cause: Cause = "reported") -> None:
    """Hand over what can be handed over now, and owe the rest."""
    state, person = draft.state, draft.state.people[loser]
    stake, in_pots = _as_listed(state, loser, stake), items_in_pots(state, loser)
    handed = stake & Due(chips=person.chips if state.playing_at(loser) is None else 0, things=person.items)
    if cause != "correction":
        # Players have more things than the GM has listed. In a correction, one that is missing has moved on.
        handed += Due(things=(stake - handed - Due(things=in_pots)).things)
    if stake:
        draft.emit(Lost(loser, winner, handed, stake - handed, cause))


def take_back_debt(draft: Draft, debt: Debt) -> None:
    """For a debt that should never have arisen. What has been settled of it since is due the other way."""
    standing = debt.due & draft.state.debt(debt.debtor, debt.creditor).due
    if standing:
        draft.emit(Voided(Debt.of(debt.debtor, debt.creditor, standing)))
    book_loss(draft, debt.creditor, debt.debtor, debt.due - standing, "correction")


def items_in_pots(state: State, who: PersonId) -> tuple[str, ...]:
    staked = [each for table in state.tables.values() if table.hand for each in table.hand.things]
    staked += [(each.owner, each.thing) for each in state.unawarded]
    return tuple(thing.text for owner, thing in staked if owner == who and not thing.wish)


def _as_listed(state: State, who: PersonId, due: Due) -> Due:
    """With each item spelled as it is among that person's own."""
    own = (*state.people[who].items, *items_in_pots(state, who))
    return replace(due, things=tuple(same_text(item, own) or item for item in due.things))


def lost(draft: Draft, words: Words) -> None:
    if words.index(TO_WHOM) is None:
        raise Incomplete(_("Missing: {what}.", what=_("`to` and the winner")))
    losers = read_people(draft.state, words.until(TO_WHOM))
    words.accept(TO_WHOM)
    winner = read_person(draft.state, words)
    stake = read_due(words, bare_is_wishes=draft.table_rules.stakes == "wishes")
    words.finish()
    _check_different(draft, winner, *losers)
    for loser in losers:
        book_loss(draft, loser, winner, stake)


def _check_different(draft: Draft, who: PersonId, *others: PersonId) -> None:
    if who in others:
        raise Illegal(_("{name} is named twice. Name two different people.", name=draft.name(who)))


def owe(draft: Draft, words: Words) -> None:
    debtor, creditor = read_pair(draft.state, words)
    due = read_due(words)
    words.finish()
    draft.emit(Owed(Debt.of(debtor, creditor, _as_listed(draft.state, debtor, due))))


def lend(draft: Draft, words: Words) -> None:
    lender, borrower = read_pair(draft.state, words)
    amount = words.amount(_("an amount"))
    words.accept(OF_CHIPS)
    words.finish()
    check_can_pay(draft, lender, amount)
    draft.emit(Lent(lender, borrower, amount))


def _read_open_debt(draft: Draft, words: Words) -> Debt:
    debtor, creditor = read_pair(draft.state, words)
    owed, other_way = draft.state.debt(debtor, creditor), draft.state.debt(creditor, debtor)
    if not owed.due:
        raise Illegal(
            _("{debtor} owes {creditor} nothing.", debtor=draft.name(debtor), creditor=draft.name(creditor)),
            tell_debt(draft, other_way) if other_way.due else "",
        )
    return owed


def _read_part(draft: Draft, owed: Debt, words: Words) -> Debt:
    """The part of the debt that the rest of the line names, or all of it."""
    if not words:
        return Debt.of(owed.debtor, owed.creditor, owed.due)
    span = words.joined(len(words.left)).span
    typed = read_due(words)
    words.finish()
    part = Due(typed.wishes, chips=typed.chips)
    for text in typed.described:
        part += Due(described=(same_text(text, owed.described) or text,))
    for text in typed.things:
        # A wish's text is taken without the word `wish` too, unless an item of that name is owed.
        item, wish = same_text(text, owed.things), same_text(text, owed.described)
        part += Due.of(Thing(item or wish or text, wish=bool(wish and not item)))
    if part - owed.due:
        as_chips = Due(chips=part.wishes)
        likely = as_chips if as_chips and not as_chips - owed.due else owed.due
        raise Illegal(_("That is not owed."), tell_debt(draft, owed)).offering(typed_due(likely), span=span)
    return Debt.of(owed.debtor, owed.creditor, part)


def settle(draft: Draft, words: Words) -> None:
    owed = _read_open_debt(draft, words)
    if words:
        paid = _read_part(draft, owed, words)
    elif owed.due.promises:
        paid = Debt.of(owed.debtor, owed.creditor, owed.due.promises)
    else:
        pair = f"{typable(draft.name(owed.debtor))} {typable(draft.name(owed.creditor))}"
        line = f"{local(SETTLE)} {pair} {typed_due(owed.due)}"
        raise Illegal(_("No wish is owed. Name what is handed over: `{line}`.", line=line)).offering(line)
    if paid.chips:
        check_can_pay(draft, paid.debtor, paid.chips)
    _check_not_staked(draft, paid)
    draft.emit(Settled(paid))


def _check_not_staked(draft: Draft, paid: Debt) -> None:
    lacking = paid.due - Due(things=draft.state.people[paid.debtor].items)
    for item in lacking.things:
        if same_text(item, items_in_pots(draft.state, paid.debtor)):
            raise Illegal(_("{thing} is in a pot. Settle the debt once that is decided.", thing=quoted(item)))


def claim(draft: Draft, words: Words) -> None:
    owed = _read_open_debt(draft, words)
    text = read_thing(words).text
    words.finish()
    if not owed.wishes:
        raise Illegal(_("No plain wish is left to call in."), tell_debt(draft, owed))
    draft.emit(Claimed(owed.debtor, owed.creditor, text))


def forgive(draft: Draft, words: Words) -> None:
    draft.emit(Forgiven(_read_part(draft, _read_open_debt(draft, words), words)))


def assign(draft: Draft, words: Words) -> None:
    owed = _read_open_debt(draft, words)
    words.accept(TO_WHOM)
    if words.at_number() and words.index(OF_CHIPS, OF_WISHES) == 1:  # The number is then no seat.
        raise Malformed(_("Missing: {what}.", what=_("a name")))
    heir = read_person(draft.state, words)
    if heir == owed.debtor:
        raise Illegal(_("Nobody can owe themselves. To end the debt, use `forgive`."))
    _check_different(draft, heir, owed.creditor)
    draft.emit(Assigned(_read_part(draft, owed, words), heir))


def net(draft: Draft, words: Words) -> None:
    words.finish()
    owed = {(debt.debtor, debt.creditor): debt.wishes for debt in draft.state.debts}
    mutual = (Debt(a, b, min(count, owed.get((b, a), 0))) for (a, b), count in owed.items() if a < b)
    draft.emit(Netted(tuple(debt for debt in mutual if debt.wishes)))


COMMANDS = (
    Command(
        LOST,
        lost,
        Topic.DEBTS,
        mark("lost NAME[, NAME…] to NAME STAKE"),
        mark('Book a result that you were told of. A STAKE is `N chips`, `N wishes`, `"item"` or `wish "text"`.'),
        mark("lost Anna to Boris 2 wishes"),
        keywords=(TO_WHOM, *DUE_WORDS),
        takes=("name", "thing"),
    ),
    Command(
        OWE,
        owe,
        Topic.DEBTS,
        mark("owe FROM TO STAKE"),
        mark("Record a debt of wishes, chips or things. A bare number is wishes."),
        mark('owe Anna Boris wish "sing at dinner"'),
        keywords=DUE_WORDS,
        takes=("name", "thing"),
    ),
    Command(
        LEND,
        lend,
        Topic.DEBTS,
        mark("lend FROM TO N"),
        mark("Hand over chips, which are then owed."),
        mark("lend Anna Boris 20"),
        takes=("name",),
    ),
    Command(
        SETTLE,
        settle,
        Topic.DEBTS,
        mark("settle FROM TO [STAKE]"),
        mark("Pay a debt: chips and items change hands. With no stake, all of that pair's wishes are granted."),
        mark("settle Anna Boris 1"),
        keywords=DUE_WORDS,
        takes=("name", "thing"),
        kind=Kind.CREDITORS,
    ),
    Command(
        CLAIM,
        claim,
        Topic.DEBTS,
        mark('claim FROM TO "TEXT"'),
        mark("Call in one plain wish, which then has that text. The debtor is named first."),
        mark('claim Anna Boris "steal the key"'),
        keywords=(WISH,),
        takes=("name",),
        kind=Kind.CREDITORS,
    ),
    Command(
        FORGIVE,
        forgive,
        Topic.DEBTS,
        mark("forgive FROM TO [STAKE]"),
        mark("Strike off a debt, or all of that pair's, with nothing handed over. The debtor is named first."),
        mark("forgive Anna Boris"),
        keywords=DUE_WORDS,
        takes=("name", "thing"),
        kind=Kind.CREDITORS,
    ),
    Command(
        ASSIGN,
        assign,
        Topic.DEBTS,
        mark("assign FROM TO NEW [STAKE]"),
        mark("Pass a debt, or all of that pair's, on to a new creditor."),
        mark("assign Anna Boris Cyril"),
        keywords=DUE_WORDS,
        takes=("name", "thing"),
    ),
    Command(
        NET,
        net,
        Topic.DEBTS,
        mark("net"),
        mark("Cancel the plain wishes that two people owe each other."),
        mark("net"),
    ),
)
