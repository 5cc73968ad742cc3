"""A table game that is played by the steps of its preset."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

import msgspec

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import BOARD
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import Card, Cards
from gm_tool.core.model.command import Command
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.game import GameView, Phase, ScoredHand
from gm_tool.core.model.guide import Guide, PrintableDeck
from gm_tool.core.model.hand import Announcement, PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Face
from gm_tool.core.model.rules import Payoff
from gm_tool.core.model.state import State
from gm_tool.core.model.table import Preset
from gm_tool.games.rankings.calculator import judge
from gm_tool.games.rankings.printable_deck import build_deck
from gm_tool.games.steps.kinds.deal import StartingPile, opening_deal
from gm_tool.games.steps.kinds.dice import RollStep, read_stated_roll
from gm_tool.games.steps.kinds.select import ImproveStep
from gm_tool.games.steps.plan import KINDS, StepRules
from gm_tool.games.steps.progress import Progress, unselected
from gm_tool.games.steps.rules import MOST_PLAYERS
from gm_tool.games.steps.showdown import Reveal
from gm_tool.games.steps.step import Stepped, board_size, cards_each, cards_needed, first_step, has_pile, has_step
from gm_tool.games.steps.view import view_of


@lru_cache(maxsize=16)
def _game(kind: type["StepGame"], rules: bytes) -> "StepGame":
    return kind(msgspec.json.decode(rules, type=kind.rules_type))


class StepGame(Stepped):
    """The one that a folder names has the default rules. `for_preset` and `under` give it others."""

    usual_players = range(2, MOST_PLAYERS + 1)

    def __init__(self, rules: StepRules | None = None) -> None:
        own: StepRules = rules or self.rules_type()
        self.rules, self.plan = own, own.plan
        self.hand_size = opening_deal(self.plan)
        self.lasts_one_deal_each, self.has_banker = self.rules.one_deal_each, bool(self.rules.banker)
        self.banker_rules = self.rules.banker_rules
        self.bet_limit, self.carry_rules = self.rules.limit, self.rules.carry
        if players := self.rules.players:
            self.usual_players = range(players[0], players[-1] + 1)

    def for_preset(self, preset: Preset) -> "StepGame":
        return _game(type(self), msgspec.json.encode(preset.values))

    def under(self, rules: StepRules) -> "StepGame":
        return _game(type(self), msgspec.json.encode(rules))

    @cached_property
    def phases(self) -> tuple[Phase, ...]:  # type: ignore[override]
        plan = self.plan[1:] if opening_deal(self.plan) else self.plan
        phases = [step.phase(self) for step in plan]
        if has_pile(plan):
            first_turn = next(place for place, step in enumerate(plan) if step.kind == "turn")
            place = max((place + 1 for place in range(first_turn) if plan[place].cards_dealt), default=0)
            phases.insert(place, StartingPile(self, plan[place]))
        return (*phases, Reveal(self))

    @cached_property
    def commands(self) -> tuple[Command, ...]:  # type: ignore[override]
        """With no steps yet, it may come to have any."""
        groups = [step.commands_in_use for step in self.plan] or [kind.commands for kind in KINDS]
        used = {each.name for group in groups for each in group}
        if self.shared_deal:
            used.add(BOARD)
        return tuple({each.name: each for kind in KINDS for each in kind.commands if each.name in used}.values())

    @property
    def payoffs(self) -> Mapping[str, Payoff]:
        return self.ranking.payoffs

    @property
    def card_help(self) -> tuple[str, ...]:  # type: ignore[override]
        return self.ranking.deck.help()

    def most_players(self, rules: StepRules) -> int:
        spare, each = len(self.ranking.deck.cards) - cards_needed(self.plan, 0), cards_each(self.plan)
        return (spare - 1) // (each - 1) if self.shared_deal else spare // max(each, 1)

    def check_players(self, rules: StepRules, count: int) -> None:
        if rules.players and count not in self.usual_players:
            least, most = rules.players[0], rules.players[-1]
            cure = _("Send someone away with `out`.") if count > most else _("Seat them with `add` or `in`.")
            said = _("This game is for {least} to {most} players, not {count}.", least=least, most=most, count=count)
            raise Illegal(said, cure)
        super().check_players(rules, count)

    def deck(self, rules: StepRules) -> Cards:
        return self.ranking.deck.cards

    def read_cards(self, words: Sequence[str]) -> Cards:
        return self.ranking.deck.read(words)

    def check_cards(self, rules: StepRules, cards: Cards) -> None:
        self.ranking.deck.check(cards)

    def with_suits(self, typed: Cards, among: Cards) -> Cards:
        return typed if self.ranking.suits_matter else self.ranking.deck.pick(typed, among)

    def face(self, card: Card) -> Face:
        return self.ranking.deck.face(card)

    def read_hand(self, position: Position, name: str, cards: Cards) -> ScoredHand:
        state, board = position.state, position.hand.piles.board
        if self.shared_deal:
            is_named = not state.virtual and any(card in cards and self.ranking.deck.suit_of(card) for card in board)
            cards, board = cards + board if self.lacks_shared_card(cards) and not is_named else cards, ()
        return self.ranking.read(name, cards, board, self.dice(state), not state.virtual)

    def cards_set_aside(self, state: State, who: PersonId) -> range | None:
        selected = state.part(Progress).selected.get(who)
        if selected is None:
            return None
        may_have_added = has_step(self.plan, ImproveStep.kind) and unselected(state, who)
        return range(len(selected), (self.ranking.layout.most if may_have_added else len(selected)) + 1)

    def check_against_play(self, position: Position, who: PersonId, scored: ScoredHand) -> None:
        """A blackjack is two cards, so someone who has taken a third must not be paid for one."""
        rank, held = scored.facts.get("rank", ""), len(position.hand.piles.held[who])
        has_hit = who in position.state.part(Progress).have_hit
        if has_hit and rank in self.payoffs and held > self.ranking.most_cards_in(rank):
            said = _("{name} has taken a card, so this is no {hand}.", name=scored.name, hand=self.ranking.ranks[rank])
            raise Illegal(said, _("Show all the cards. If that move was a slip, `undo` it."))

    def check_shown(self, position: Position, name: str, cards: Cards) -> ScoredHand | None:
        if len(position.hand.piles.board) >= board_size(self.plan):
            return self.read_hand(position, name, cards)
        if self.ranking.needs_dice and self.dice(position.state) is None:
            raise Illegal(_("The reveal needs the dice."), _("Enter them first, with `roll`."))
        self.ranking.check_shown(cards)
        return None

    @property
    def hand_names(self) -> Mapping[str, str]:
        return {rank: label for rank, label in self.ranking.ranks.items() if self.ranking.hand_called(rank)}

    def read_hand_name(self, words: Words) -> Announcement | None:
        return self.ranking.read_name(words)

    def read_announced(self, position: Position, name: str, announced: Announcement) -> ScoredHand:
        scored = self.ranking.read_announced(name, announced, self.dice(position.state))
        if self.carry_rules.totals and "total" not in scored.facts:
            raise Illegal(_("The carry depends on this hand's total. Give the total, or show the cards."))
        return scored

    def describe(self, scored: ScoredHand) -> str:
        return self.ranking.describe(scored)

    def explain(self, best: ScoredHand, other: ScoredHand) -> str:
        return self.ranking.explain(best, other)

    def caveats(self, scored_hands: Sequence[ScoredHand]) -> list[str]:
        return self.ranking.caveats(scored_hands)

    def cards_to_show(self, state: State, who: PersonId) -> Cards:
        return state.part(Progress).selected[who] if self.ranking.layout.selects else super().cards_to_show(state, who)

    def own_words(self, position: Position) -> Iterable[str]:
        if not (roll := first_step(self.plan, RollStep)):
            return ()
        suits = self.ranking.deck.suit_names if roll.throw.suit else ()
        return (*map(self.number, roll.throw.faces), *map(self.ranking.deck.suit_label, suits))

    def view(self, position: Position, viewer: PersonId) -> GameView:
        return view_of(self, position, viewer)

    def judge(self, draft: Draft, rules: StepRules, words: Words) -> Narration:
        game = self.under(rules)
        if not game.ranking.needs_dice:
            return judge(game, game.ranking, words)

        return judge(game, game.ranking, words, read_stated_roll(words, game).dice)

    def guide(self, rules: StepRules) -> Guide:
        from gm_tool.games.steps.guide import build_guide

        return build_guide(self.under(rules))

    def printable_deck(self, rules: StepRules) -> PrintableDeck:
        return build_deck(self.under(rules).ranking, self.title_of(rules))

    def odds(self, draft: Draft, rules: StepRules, words: Words) -> Narration:
        from gm_tool.games.steps.odds import answer

        return answer(draft, self.under(rules), words)

    def odds_now(self, draft: Draft, asker: PersonId | None) -> Narration | None:
        from gm_tool.games.steps.odds import answer_now

        return answer_now(draft, self.for_preset(draft.state.table_preset), asker)
