"""Why a game that is written in steps cannot be played, with the cure."""

from collections.abc import Iterator

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import OverLimit, suggestion
from gm_tool.core.model.rules import Carry, Problems
from gm_tool.games.rankings import kinds
from gm_tool.games.rankings.deck_checks import deck_problems
from gm_tool.games.rankings.decks import deck_of
from gm_tool.games.rankings.kinds import ranking_of
from gm_tool.games.rankings.ranking import Ranking
from gm_tool.games.steps.rules import MOST_HELD, MOST_STEPS, CardRules
from gm_tool.games.steps.step import Plan, Step, board_size, cards_needed, has_step, held_after, layout_of


def problems_of(rules: CardRules, plan: Plan) -> Problems:
    if len(plan) > MOST_STEPS:
        said = _("A hand has at most {limit} steps, with its repeats written out. Cut some.", limit=MOST_STEPS)
        yield "steps", OverLimit(said)
        return
    # A step inside a repeat would be told of each time round.
    in_steps = dict(_in_steps(rules, plan))
    in_deck = list(deck_problems(rules.deck))
    yield from (*in_steps.items(), *in_deck, *_in_stakes(rules, plan))
    if not (in_steps or in_deck):
        yield from _in_cards(rules, plan)


def _in_steps(rules: CardRules, plan: Plan) -> Problems:
    if not plan:
        yield "steps", _("The game has no steps. Add a line such as `{line}`.", line="steps: [{deal: 5}, bet]")
    elif not held_after(plan)[1]:
        yield "steps", _("Nobody holds a card at the showdown. Add a `deal`, or discard fewer.")
    for place, step in enumerate(plan):
        before = plan[:place]
        for problem in (*_place_problems(before, step), *step.problems(rules, plan, before)):
            yield step.path, problem


def _place_problems(before: Plan, step: Step) -> Iterator[str | OverLimit]:
    unhit = [each for each in (*before, step) if each.kind != "hit"]
    if max(held_after(unhit)[1], board_size(unhit)) > MOST_HELD:
        yield OverLimit(_("A hand or a board has at most {limit} cards. Deal fewer.", limit=MOST_HELD))
    elif step.needs_cards and held_after(before)[0] <= 0:
        yield _("The players hold no cards yet. Put a `deal` before this step.")
    if step.is_once and has_step(before, step.kind):
        yield _("A hand has one `{step}` at most. Remove the other, or take it out of the repeat.", step=step.kind)
    elif step.changes_hand and not step.may_follow_selection and has_step(before, "select"):
        yield _("After `select`, only `improve` changes a hand. Move this step before it.")


def _in_stakes(rules: CardRules, plan: Plan) -> Problems:
    if list(rules.players) != sorted(rules.players):
        yield "players", _("Give the fewest players first: {players}.", players=sorted(rules.players))
    if plan and not has_step(plan, "bet"):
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
    if rules.banker_rules.stands is not None and plan and not has_step(plan, "hit"):
        yield "banker.stands", _("The banker takes no cards in this game. Add `hit` to the steps, or remove `stands`.")
    if rules.banker_rules.stays and rules.one_deal_each:
        yield "banker.stays", _("Nobody else would ever deal. Remove `stays` or `one_deal_each`.")


def _in_cards(rules: CardRules, plan: Plan) -> Problems:
    deck, fewest = deck_of(rules.deck), min(rules.players, default=2)
    if (needed := cards_needed(plan, fewest)) > len(deck.cards):
        said = _(
            "The steps take {needed} cards for the fewest players ({players}), but the deck has {count}.",
            needed=needed,
            players=fewest,
            count=len(deck.cards),
        )
        yield "steps", f"{said} {_('Deal fewer cards, allow fewer players, or take a larger deck.')}"
        return
    layout = layout_of(plan, rules.hole_cards, tuple(deck.suit_names))
    if in_ranking := list(kinds.problems(rules.deck, rules.ranking, layout)):
        yield from in_ranking
        return
    ranking = ranking_of(rules.deck, rules.ranking, layout)
    yield from [(step.path, problem) for step in plan if (problem := step.problem_with(ranking))][:1]
    if ranking.payoffs and not rules.banker:
        yield "ranking.hands", _("Only a banker pays odds. Add `banker: true`, or remove `pays`.")
    if rules.carry != Carry():
        yield from _in_carry(rules, ranking)


def _in_carry(rules: CardRules, ranking: Ranking) -> Problems:
    for place, rank in enumerate(rules.carry.won_by):
        if rank not in ranking.ranks:
            unknown = _("There is no hand called {name}.", name=rank)
            yield f"carry.won_by.{place}", f"{unknown} {suggestion(rank, list(ranking.ranks))}"
    if rules.carry.totals and not ranking.adds_up:
        yield "carry.total", _("These hands have no total. Name the hands under `won_by`.")
