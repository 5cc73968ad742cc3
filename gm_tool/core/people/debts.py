"""Commands for wishes that people owe each other."""

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import NET, OWE, SETTLE, WISH
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.text import quoted
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.debt import Debt
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.people.events import Netted, Owed, Settled, tell_debt
from gm_tool.core.people.names import at_thing, read_pair, read_thing, same_text


def _read_debt(debtor: PersonId, creditor: PersonId, words: Words) -> Debt:
    if at_thing(words):
        thing = read_thing(words)
        if not thing.wish:
            raise Illegal(_("Only wishes can be owed. Write `wish {text}`.", text=quoted(thing.text)))
        debt = Debt(debtor, creditor, described=(thing.text,))
    else:
        debt = Debt(debtor, creditor, words.amount(_("a number of wishes, or a wish")))
    words.finish()
    return debt


def owe(draft: Draft, words: Words) -> None:
    draft.emit(Owed(_read_debt(*read_pair(draft.state, words), words)))


def settle(draft: Draft, words: Words) -> None:
    debtor, creditor = read_pair(draft.state, words)
    owed = draft.state.debt(debtor, creditor)
    if owed not in draft.state.debts:
        other_way = draft.state.debt(creditor, debtor)
        raise Illegal(
            _("{debtor} owes {creditor} nothing.", debtor=draft.name(debtor), creditor=draft.name(creditor)),
            tell_debt(draft, other_way) if other_way in draft.state.debts else "",
        )
    granted = _read_debt(debtor, creditor, words) if words else owed
    described = tuple(filter(None, (same_text(text, owed.described) for text in granted.described)))
    if granted.wishes > owed.wishes or len(described) < len(granted.described):
        raise Illegal(_("That is not owed."), tell_debt(draft, owed))
    draft.emit(Settled(Debt(debtor, creditor, granted.wishes, described)))


def net(draft: Draft, words: Words) -> None:
    words.finish()
    owed = {(debt.debtor, debt.creditor): debt.wishes for debt in draft.state.debts}
    mutual = (Debt(a, b, min(count, owed.get((b, a), 0))) for (a, b), count in owed.items() if a < b)
    draft.emit(Netted(tuple(debt for debt in mutual if debt.wishes)))


COMMANDS = (
    Command(
        OWE,
        owe,
        Topic.DEBTS,
        mark('owe FROM TO N | wish "…"'),
        mark("Record a debt of wishes."),
        mark('owe Anna Boris wish "sing at dinner"'),
        keywords=(WISH,),
        takes=("name", "thing"),
    ),
    Command(
        SETTLE,
        settle,
        Topic.DEBTS,
        mark('settle FROM TO [N | wish "…"]'),
        mark("Strike off wishes that were granted: those given, or all of that pair's."),
        mark("settle Anna Boris 1"),
        keywords=(WISH,),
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
