"""The stakes, the betting and the pot, as a guide tells them."""

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.model.guide import Entry, Section
from gm_tool.core.model.position import chips, wishes
from gm_tool.games.steps.rules import StepRules


def amount(number: int, rules: StepRules) -> str:
    return wishes(number) if rules.stakes == "wishes" else chips(number)


def table_facts(players: range, deck: Entry, rules: StepRules) -> tuple[Entry, ...]:
    count = f"{players[0]}–{players[-1]}" if len(players) > 1 else str(players[0])
    facts = [Entry(_p("guide", "Players"), count, keys=("players",)), deck]
    if rules.blinds and not rules.ante:
        facts.append(Entry(_p("guide", "Blinds"), " / ".join(map(str, rules.blinds)), keys=("blinds", "ante")))
    else:
        facts.append(Entry(_p("guide", "Ante"), amount(rules.ante, rules) if rules.ante else "—", keys=("ante",)))
    if rules.stakes == "chips":
        facts.append(Entry(_p("guide", "Start with"), chips(rules.stack), keys=("stack",)))
    return tuple(facts)


def moves(rules: StepRules, title: str) -> Section:
    entries = [
        Entry(_p("move", "Check"), _("Stay in, if you owe nothing.")),
        Entry(_p("move", "Bet"), _betting(rules), keys=("betting",)),
        Entry(_p("move", "Call"), _("Match the highest bet.")),
        Entry(_p("move", "Raise"), _raising(rules), assumed=True, keys=("min_raise", "limit")),
        Entry(_p("move", "Fold"), _("Give up the hand and your stake.")),
    ]
    if rules.stakes == "chips":
        all_in = _("Stake all you have. You can win that much from each rival.")
        entries.append(Entry(_p("move", "All-in"), all_in, assumed=True))
    return Section(title, tuple(entries))


def _betting(rules: StepRules) -> str:
    if rules.betting == "casino" and rules.blinds and rules.limit != "fixed":
        return _("Make the round's first stake: {amount} or more.", amount=rules.blinds[-1])
    return _("Make the round's first stake.")


def _raising(rules: StepRules) -> str:
    if rules.limit == "fixed":
        return _("Go higher, by exactly the round's bet.")
    is_free = rules.min_raise == "any" and rules.betting == "house"
    if rules.limit == "pot":
        least = _("Go higher.") if is_free else _("Go higher, by at least the last bet or raise.")
        return f"{least} {_('At most by the pot, once you have called.')}"
    return _("Go higher, by any amount.") if is_free else _("Go higher, by at least the last bet or raise.")


def pot_rules(rules: StepRules, has_betting: bool) -> Section:
    if rules.stakes == "wishes":
        owing = _("Each loser owes the winner as many as they staked.")
        payout = Entry(_p("guide", "Wishes"), owing, assumed=True, keys=("stakes",))
    else:
        sharing = _("Equal winners share. Odd chips go out from the dealer's left.")
        payout = Entry(_p("guide", "Chips"), sharing, assumed=True, keys=("stakes",))
    if not has_betting:
        return Section(_("The pot"), (payout,))
    rounds = _("Go on until all have acted and the bets are level. If all others fold, you win.")
    things = _("An item or a named wish may stand in for a bet. It is never split.")
    entries = (Entry(_p("guide", "Rounds"), rounds), payout, Entry(_p("guide", "Things"), things, assumed=True))
    return Section(_("The pot"), entries)
