"""`status`: the answers to what a GM asks in the middle of play."""

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import ANTE, DEALER, POT
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position, chips
from gm_tool.core.people.names import is_a_name, read_people
from gm_tool.core.table.dealing import next_dealer
from gm_tool.session.views.prompts import prompt_of

STATUS = keyword("status")
TURN = keyword("turn")


def status(draft: Draft, words: Words) -> None:
    is_word = len(words.left) == 1 and not (words.left[0].text.istitle() and is_a_name(draft.state, words.left[0].text))
    if is_word and words.accept(POT):
        draft.answer(_pot(draft))
    elif is_word and words.accept(TURN):
        draft.answer(prompt_of(draft).text)
    elif is_word and words.accept(DEALER):
        draft.answer(_dealer(draft))
    elif is_word and words.accept(ANTE):
        rules = draft.table_rules
        blinds = _("Blinds: {blinds}.", blinds=", ".join(map(str, rules.blinds))) if rules.blinds else ""
        draft.answer(blinds or _("The ante is {amount}.", amount=rules.ante))
    elif words:
        draft.answer(" ".join(_stack(draft, who) for who in read_people(draft.state, words)))
    else:
        stacks = [_stack(draft, who) for who in draft.state.seats if draft.state.is_present(who)]
        draft.answer(" ".join([*stacks, *([_pot(draft)] if draft.state.hand else [])]) or prompt_of(draft).text)


def _pot(position: Position) -> str:
    if (hand := position.state.hand) is None:
        return _("No hand is being played, so there is no pot.")
    contents = [position.amount(hand.pot), *(thing.label for _owner, thing in hand.things)]
    return _("In the pot: {contents}.", contents=", ".join(contents))


def _dealer(position: Position) -> str:
    hand = position.state.hand
    who = hand.dealer if hand else next_dealer(position)
    return prompt_of(position).text if who is None else _("The dealer: {name}.", name=position.name(who))


def _stack(position: Position, who: PersonId) -> str:
    return f"{position.name(who)}: {chips(position.state.people[who].chips)}."


COMMAND = Command(
    STATUS,
    status,
    Topic.SESSION,
    mark("status [pot | turn | dealer | ante | NAME]"),
    mark("Answer a question about this table, or say how many chips someone has. Alone, it lists the stacks."),
    mark("status pot"),
    keywords=(POT, TURN, DEALER, ANTE),
    takes=("name",),
)
