"""Why a game that is written in steps cannot be played, with the cure."""

from typing import TYPE_CHECKING

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import OverLimit, suggestion
from gm_tool.core.model.cards import HAND_SIZE
from gm_tool.core.model.rules import Carry, Problems
from gm_tool.games import rankings
from gm_tool.games.rankings import checks
from gm_tool.games.rankings.keys import Totals
from gm_tool.games.steps.keys import MOST_HELD, MOST_STEPS, Bet
from gm_tool.games.steps.layout import layout_of
from gm_tool.games.steps.plan import Plan, Step, board_size, cards_needed, first_of_kind, held_after

if TYPE_CHECKING:
    from gm_tool.games.steps.rules import StepRules

_MOVING_CARDS = ("deal", "deal_up", "draw", "discard", "turn", "hit", "doubles", "select")
_NEEDING_CARDS = ("draw", "discard", "doubles", "select")


def problems_of(rules: "StepRules") -> Problems:
    plan = rules.plan
    if len(plan) > MOST_STEPS:
        said = _("A hand has at most {limit} steps, with its repeats written out. Cut some.", limit=MOST_STEPS)
        yield "steps", OverLimit(said)
        return
    # A step inside a repeat would be told of each time round.
    in_steps = dict(_in_steps(rules, plan))
    in_deck = list(checks.deck_problems(rules.deck))
    yield from (*in_steps.items(), *in_deck, *_in_stakes(rules, plan))
    if not (in_steps or in_deck):
        yield from _in_cards(rules, plan)


def _in_steps(rules: "StepRules", plan: Plan) -> Problems:
    if not plan:
        yield "steps", _("The game has no steps. Add a line such as `{line}`.", line="steps: [{deal: 5}, bet]")
    elif not held_after(plan)[1]:
        yield "steps", _("Nobody holds a card at the showdown. Add a `deal`, or discard fewer.")
    for place, step in enumerate(plan):
        before = plan[:place]
        for problem in (_card_problem(before, step), _order_problem(before, step), _own_problem(rules, before, step)):
            if problem:
                yield step.path, problem


def _own_problem(rules: "StepRules", before: Plan, step: Step) -> str:
    is_poker = not isinstance(rules.ranking, Totals)
    if step.kind == "hit" and is_poker:
        return _("`hit` needs a ranking by total. Give `ranking` a `target`, or use `draw`.")
    if step.kind == "select" and is_poker:
        least = max(HAND_SIZE - board_size(rules.plan), rules.hole_cards, 1)
        return _("A poker hand needs 5 cards. Write `{line}`.", line=f"select: {least}") if step.count < least else ""
    if step.kind == "roll" and not (step.throw.faces or step.throw.suit):
        return _("Say what is rolled, as in `{line}`.", line="roll: {die: 6}")
    return _bet_problem(rules, before, step) if step.kind == "bet" else ""


def _card_problem(before: Plan, step: Step) -> str | OverLimit:
    held = held_after(before)[0]
    unhit = [each for each in (*before, step) if each.kind != "hit"]
    if max(held_after(unhit)[1], board_size(unhit)) > MOST_HELD:
        return OverLimit(_("A hand or a board has at most {limit} cards. Deal fewer.", limit=MOST_HELD))
    if step.kind in _NEEDING_CARDS and held <= 0:
        return _("The players hold no cards yet. Put a `deal` before this step.")
    if step.kind in ("discard", "select") and step.count > held:
        said = _(
            "This step asks for {count} of a player's cards, who may hold only {held}.", count=step.count, held=held
        )
        return f"{said} {_('Deal more, or ask for fewer.')}"
    return ""


def _order_problem(before: Plan, step: Step) -> str:
    earlier = {each.kind for each in before}
    if step.kind in ("roll", "select", "improve") and step.kind in earlier:
        return _("A hand has one `{step}` at most. Remove the other, or take it out of the repeat.", step=step.kind)
    if step.kind == "improve" and "select" not in earlier:
        return _("`improve` adds to the cards that were set aside. Put a `select` before it.")
    if step.kind in _MOVING_CARDS and "select" in earlier:
        return _("After `select`, only `improve` changes a hand. Move this step before it.")
    if step.kind == "roll" and earlier & {"hit", "select"}:
        return _("The players choose by the dice. Move `roll` before `hit` and `select`.")
    return ""


def _bet_problem(rules: "StepRules", before: Plan, step: Step) -> str:
    bet = step.bet
    if rules.banker:
        if step.number > 1 or bet != Bet():
            return _("Against a banker each player stakes once. Keep one plain `bet`.")
        return ""
    size = bet.size or max(rules.blinds, default=0)
    if rules.limit == "fixed" and not size:
        return _("A fixed limit needs each round's size, as in `{line}`.", line="bet: {size: 10}")
    if bet.bring_in and rules.blinds and step.number == 1:
        return _("A round opens with blinds or with a bring-in. Remove one of them.")
    if 0 < bet.size <= bet.bring_in:
        return _("A bring-in is less than a whole bet. Make it less than {size}.", size=bet.size)
    if bet.first != "left" and not first_of_kind(before, "deal_up"):
        return _("No card is showing yet. Put a `deal_up` before this round, or remove `first`.")
    return ""


def _in_stakes(rules: "StepRules", plan: Plan) -> Problems:
    if list(rules.players) != sorted(rules.players):
        yield "players", _("Give the fewest players first: {players}.", players=sorted(rules.players))
    if plan and not first_of_kind(plan, "bet"):
        if rules.banker:
            yield "banker", _("The players need a step in which to stake. Add `bet` to the steps.")
        elif rules.blinds:
            yield "blinds", _("Blinds need a betting round. Add `bet` to the steps, or use an ante.")
    if rules.banker:
        if rules.ante:
            yield "ante", _("A game against a banker has no ante. Write `ante: 0`.")
        unused = {"blinds": bool(rules.blinds), "carry": rules.carry != Carry(), "limit": rules.limit != "none"}
        for key in filter(unused.get, unused):
            yield key, _("A game against a banker has no `{key}`. Remove it.", key=key)


def _in_cards(rules: "StepRules", plan: Plan) -> Problems:
    deck, fewest = rankings.deck_of(rules.deck), min(rules.players, default=2)
    if (needed := cards_needed(plan, fewest)) > len(deck.cards):
        said = _(
            "The steps take {needed} cards for the fewest players ({players}), but the deck has {count}.",
            needed=needed,
            players=fewest,
            count=len(deck.cards),
        )
        yield "steps", f"{said} {_('Deal fewer cards, allow fewer players, or take a larger deck.')}"
        return
    if (roll := first_of_kind(plan, "roll")) and roll.throw.suit and not deck.suit_names:
        yield roll.path, _("This deck has no suits for a die to name. Remove `suit`.")
        return
    layout = layout_of(plan, rules.hole_cards, tuple(deck.suit_names))
    if in_ranking := list(checks.problems(rules.deck, rules.ranking, layout)):
        yield from in_ranking
        return
    by_highest = [step for step in plan if step.kind == "bet" and step.bet.first == "highest-card"]
    if by_highest and not rankings.ranking_of(rules.deck, rules.ranking, layout).lowest_wins:
        yield by_highest[0].path, _("The highest card speaks first only where the lowest hand wins. Write `best-hand`.")
    if rules.carry != Carry():
        yield from _in_carry(rules, rankings.ranking_of(rules.deck, rules.ranking, layout))


def _in_carry(rules: "StepRules", ranking: rankings.Ranking) -> Problems:
    for place, rank in enumerate(rules.carry.won_by):
        if rank not in ranking.ranks:
            unknown = _("There is no hand called {name}.", name=rank)
            yield f"carry.won_by.{place}", f"{unknown} {suggestion(rank, list(ranking.ranks))}"
    if rules.carry.totals and not isinstance(rules.ranking, Totals):
        yield "carry.total", _("Poker hands have no total. Name the hands under `won_by`.")
