"""The parts of a guide that all table games share: the stakes, the betting and the pot."""

from collections.abc import Iterator

from gm_tool.core.guide import Entry, Section
from gm_tool.core.language import _, _p, and_list
from gm_tool.core.position import chips, wishes
from gm_tool.core.rules import TableRules


def _amount(amount: int, rules: TableRules) -> str:
    return wishes(amount) if rules.stakes == "wishes" else chips(amount)


def table_facts(players: range, deck: Entry, rules: TableRules) -> tuple[Entry, ...]:
    ante = Entry(_p("guide", "Ante"), _amount(rules.ante, rules), keys=("ante",))
    facts = [Entry(_p("guide", "Players"), f"{players[0]}–{players[-1]}"), deck, ante]
    if rules.stakes == "chips":
        facts.append(Entry(_p("guide", "Start with"), chips(rules.stack), keys=("stack",)))
    return tuple(facts)


def opening_steps(rules: TableRules) -> Iterator[Entry]:
    if rules.ante:
        text = _("Everyone stakes {amount}.", amount=_amount(rules.ante, rules))
        yield Entry(_p("guide", "Ante"), text, keys=("ante",))
    if rules.blinds:
        text = _("Forced bets, from the dealer's left: {amounts}.", amounts=and_list(rules.blinds))
        yield Entry(_p("guide", "Blinds"), text, keys=("blinds",))
    yield Entry(_p("step", "Deal"), _("Five hidden cards each."))


def betting_steps(rules: TableRules) -> tuple[Entry, Entry]:
    first = _("First round, from the left of the last blind.") if rules.blinds else _("From the dealer's left.")
    second = _("Second round, from the dealer's left.") if rules.blinds else _("A second round.")
    return Entry(_p("step", "Betting"), first), Entry(_p("step", "Betting"), second)


def moves(rules: TableRules) -> Section:
    is_free = rules.min_raise == "any"
    raising = _("Go higher, by any amount.") if is_free else _("Go higher, by at least the last bet or raise.")
    entries = [
        Entry(_p("move", "Check"), _("Stay in, if you owe nothing.")),
        Entry(_p("move", "Bet"), _("Make the round's first stake.")),
        Entry(_p("move", "Call"), _("Match the highest bet.")),
        Entry(_p("move", "Raise"), raising, assumed=True, keys=("min_raise",)),
        Entry(_p("move", "Fold"), _("Give up the hand and your stake.")),
    ]
    if rules.stakes == "chips":
        all_in = _("Stake all you have. You can win that much from each rival.")
        entries.append(Entry(_p("move", "All-in"), all_in, assumed=True))
    return Section(_("On your turn"), tuple(entries))


def pot_rules(rules: TableRules) -> Section:
    if rules.stakes == "wishes":
        owing = _("Each loser owes the winner as many as they staked.")
        payout = Entry(_p("guide", "Wishes"), owing, assumed=True, keys=("stakes",))
    else:
        sharing = _("Equal winners share. Odd chips go out from the dealer's left.")
        payout = Entry(_p("guide", "Chips"), sharing, assumed=True, keys=("stakes",))
    things = _("An item or a named wish may stand in for a bet. It is never split.")
    entries = (
        Entry(
            _p("guide", "Rounds"), _("Go on until all have acted and the bets are level. If all others fold, you win.")
        ),
        payout,
        Entry(_p("guide", "Things"), things, assumed=True),
    )
    return Section(_("The pot"), entries)
