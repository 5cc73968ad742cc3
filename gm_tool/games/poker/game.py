"""Poker as a table game."""

from collections.abc import Sequence

from gm_tool.core import playing_cards
from gm_tool.core.card_spelling import CARD_HELP, read_cards
from gm_tool.core.cards import HAND_SIZE, Card, Cards
from gm_tool.core.draft import Draft
from gm_tool.core.event import Telling
from gm_tool.core.game import GameView, Reading, TableGame
from gm_tool.core.guide import Guide
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, and_list, mark
from gm_tool.core.playing_cards import check_in_deck, lacks_suit
from gm_tool.core.position import Position
from gm_tool.core.refusal import Illegal, Incomplete
from gm_tool.core.report import Face
from gm_tool.core.table.phases import FIRST_BETTING, SECOND_BETTING, Showdown
from gm_tool.core.table.verdict import judgement, read_rivals
from gm_tool.core.words import Words
from gm_tool.games.poker import draw, wording
from gm_tool.games.poker.ranking import Rank, value_of
from gm_tool.games.poker.rules import PokerRules


class Poker(TableGame[PokerRules]):
    name = "poker"
    title = mark("Five-card draw")
    rules_type = PokerRules
    commands = (draw.COMMAND,)
    card_help = CARD_HELP
    phases = (FIRST_BETTING, draw.Drawing(), SECOND_BETTING, Showdown())
    usual_players = range(2, 11)

    def deck(self, rules: PokerRules) -> Cards:
        return rules.cards

    def read_cards(self, words: Sequence[str]) -> Cards:
        return read_cards(words)

    def check_cards(self, rules: PokerRules, cards: Cards) -> None:
        check_in_deck(cards, rules.cards)

    def face(self, card: Card) -> Face:
        return playing_cards.face(card)

    def read_hand(self, position: Position, name: str, cards: Cards) -> Reading:
        return read_hand(name, cards, position.rules(PokerRules))

    def describe(self, reading: Reading) -> str:
        return wording.describe(*_rank_and_deciders(reading))

    def explain(self, best: Reading, other: Reading) -> str:
        return wording.explain(*_rank_and_deciders(best), *_rank_and_deciders(other))

    def caveats(self, readings: Sequence[Reading]) -> list[str]:
        bare = [self.spell(reading.cards) for reading in readings if _leaves_room_for_a_flush(reading.cards)]
        return [_("No suits were given for {cards}, so no flush is counted.", cards=and_list(bare))] if bare else []

    def judge(self, draft: Draft, rules: PokerRules, words: Words) -> Telling:
        hands = read_rivals(words, read_cards)
        if len(both := hands.get("1", ())) == 2 * HAND_SIZE and len(hands) == 1:
            hands = {"1": both[:HAND_SIZE], "2": both[HAND_SIZE:]}
        readings = [read_hand(name, cards, rules) for name, cards in hands.items()]
        check_in_deck(sum(hands.values(), ()), rules.cards)
        return judgement(self, readings)

    def view(self, position: Position, viewer: PersonId) -> GameView:
        counts = position.state.part(draw.Draws).counts
        return GameView(marks={who: _("drew {count}", count=count) for who, count in counts.items()})

    # The rest is imported on demand, so that it adds nothing to the start of other commands.

    def guide(self, rules: PokerRules) -> Guide:
        from gm_tool.games.poker.guide import build_guide

        return build_guide(rules)

    def odds(self, draft: Draft, rules: PokerRules, words: Words) -> Telling:
        from gm_tool.games.poker.odds import answer

        return answer(draft, rules, words)

    def odds_now(self, draft: Draft, asker: PersonId | None) -> Telling | None:
        from gm_tool.games.poker.odds import answer_now

        return answer_now(draft, asker)


def read_hand(name: str, cards: Cards, rules: PokerRules) -> Reading:
    check_in_deck(cards, rules.cards)
    if len(cards) != HAND_SIZE:
        problem = _("A poker hand has 5 cards, not {count}.", count=len(cards))
        if len(cards) < HAND_SIZE:
            raise Incomplete(problem)
        raise Illegal(problem, _("Put `vs` between hands."))
    value = value_of(cards, rules)
    return Reading(name, cards, (value.strength, *value.deciders), {"rank": value.rank.value})


def _rank_and_deciders(reading: Reading) -> tuple[Rank, tuple[int, ...]]:
    return Rank(reading.facts["rank"]), reading.score[1:]


def _leaves_room_for_a_flush(cards: Cards) -> bool:
    bare = list(filter(lacks_suit, cards))
    return bool(bare) and len(set(bare)) == len(bare)
