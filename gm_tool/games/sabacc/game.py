"""Sabacc as a table game."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict

from gm_tool.core.cards import Card, Cards
from gm_tool.core.draft import Draft
from gm_tool.core.event import Telling
from gm_tool.core.game import GameView, Reading, TableGame
from gm_tool.core.guide import Guide, PrintableDeck
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, mark
from gm_tool.core.position import Position
from gm_tool.core.refusal import Illegal
from gm_tool.core.report import Face, Row
from gm_tool.core.state import State
from gm_tool.core.table.phases import FIRST_BETTING, SECOND_BETTING
from gm_tool.core.table.verdict import judgement, read_rivals
from gm_tool.core.text import signed
from gm_tool.core.words import Words
from gm_tool.games.sabacc import cards as sabacc_cards
from gm_tool.games.sabacc import scoring
from gm_tool.games.sabacc.commands import COMMANDS
from gm_tool.games.sabacc.dice import read_stated_roll
from gm_tool.games.sabacc.events import SabaccHand
from gm_tool.games.sabacc.phases import Improving, Reveal, Rolling, Selecting
from gm_tool.games.sabacc.rules import SabaccRules


class Sabacc(TableGame[SabaccRules]):
    name = "sabacc"
    title = mark("Sabacc: Coruscant Shift")
    rules_type = SabaccRules
    commands = COMMANDS
    card_help = (mark("Sabacc cards: `+5c` is +5●, `-3t` is -3▲, `+10s` is +10■, and `0` is a zero."),)
    phases = (Rolling(), Selecting(), FIRST_BETTING, Improving(), SECOND_BETTING, Reveal())
    usual_players = range(3, 8)
    lasts_one_deal_each = True

    def deck(self, rules: SabaccRules) -> Cards:
        return sabacc_cards.DECK

    def read_cards(self, words: Sequence[str]) -> Cards:
        return sabacc_cards.read_cards(words)

    def check_cards(self, rules: SabaccRules, cards: Cards) -> None:
        sabacc_cards.check_in_deck(cards)

    def face(self, card: Card) -> Face:
        return sabacc_cards.face(card)

    def read_hand(self, position: Position, name: str, cards: Cards) -> Reading:
        roll = position.state.part(SabaccHand).roll
        if roll is None:
            raise Illegal(_("The reveal needs the dice."), _("Enter them first, as in `roll +5 circle`."))
        return scoring.read_hand(name, cards, roll, position.rules(SabaccRules))

    def describe(self, reading: Reading) -> str:
        return scoring.describe(reading)

    def explain(self, best: Reading, other: Reading) -> str:
        return scoring.explain(best, other)

    def cards_to_show(self, state: State, who: PersonId) -> Cards:
        return state.part(SabaccHand).selected[who]

    def judge(self, draft: Draft, rules: SabaccRules, words: Words) -> Telling:
        roll = read_stated_roll(words, rules)
        hands = read_rivals(words, self.read_cards)
        readings = [scoring.read_hand(name, cards, roll, rules) for name, cards in hands.items()]
        self.check_cards(rules, sum(hands.values(), ()))
        return judgement(self, readings)

    def own_words(self, position: Position) -> Iterable[str]:
        return map(signed, position.rules(SabaccRules).gold_die)

    def view(self, position: Position, viewer: PersonId) -> GameView:
        part = position.state.part(SabaccHand)
        selected = part.selected.get(viewer, ()) if position.state.virtual and position.state.is_playing(viewer) else ()
        total = _("total {total}", total=signed(scoring.total_of(selected)))
        return GameView(
            own_cards=(Row(_("Set aside"), tuple(map(self.face, selected)), total),) if selected else (),
            data={"roll": part.roll and asdict(part.roll)},
            marks={who: _("kept {count}", count=len(cards)) for who, cards in part.selected.items()},
            dice=part.roll.faces if part.roll else (),
        )

    # The rest is imported on demand, so that it adds nothing to the start of other commands.

    def guide(self, rules: SabaccRules) -> Guide:
        from gm_tool.games.sabacc.guide import build_guide

        return build_guide(rules)

    def printable_deck(self, rules: SabaccRules) -> PrintableDeck:
        from gm_tool.games.sabacc.printable_deck import build_deck

        return build_deck(rules)

    def odds(self, draft: Draft, rules: SabaccRules, words: Words) -> Telling:
        from gm_tool.games.sabacc.odds import answer

        return answer(draft, rules, words)

    def odds_now(self, draft: Draft, asker: PersonId | None) -> Telling | None:
        from gm_tool.games.sabacc.odds import answer_now

        return answer_now(draft, asker)
