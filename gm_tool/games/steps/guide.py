"""Any preset's rules for players, built from its steps and its ranking."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _n, _p, or_list
from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.guide import ASSUMED, Entry, Guide, Section, house_keys
from gm_tool.core.model.playing_cards import ACE, JOKER, rank_letter
from gm_tool.core.model.rules import Carry, in_language
from gm_tool.core.table.verdict import judgement
from gm_tool.games.rankings.decks import Deck, PlayingCards
from gm_tool.games.rankings.poker.guide import poker_sections
from gm_tool.games.rankings.poker.judge import PokerJudge
from gm_tool.games.rankings.totals import guide
from gm_tool.games.rankings.totals.judge import TotalsJudge
from gm_tool.games.steps.base import Stepped
from gm_tool.games.steps.guide_order import CHOICES, order_of_play
from gm_tool.games.steps.guide_stakes import moves, pot_rules, table_facts
from gm_tool.games.steps.plan import first_of_kind
from gm_tool.games.steps.rules import StepRules


def build_guide(game: Stepped) -> Guide:
    rules = game.rules
    # Five-card draw and Coruscant Shift have one source each, and defaults that a house may change.
    is_original = type(rules) is not StepRules
    players = range(game.usual_players[0], min(game.usual_players[-1], game.most_players(rules)) + 1)
    facts = table_facts(players or game.usual_players, _deck(game.ranking.deck), rules)
    sections = [Section(_("Order of play"), tuple(order_of_play(game)), "steps"), *_play(game), *_ranking(game)]

    def marked(entry: Entry) -> Entry:
        named = {name for key in entry.keys for name in (key, *key.split("."))}
        keys = tuple(key for key in entry.keys if key.split(".")[0] in rules.__struct_fields__ and "steps" not in key)
        is_assumed = (entry.assumed and is_original) or not named.isdisjoint(rules.assumed)
        return replace(entry, keys=keys, assumed=is_assumed)

    return Guide(
        game.title_of(rules),
        in_language(rules.aim) or _aim(game),
        tuple(map(marked, facts)),
        tuple(replace(each, entries=tuple(map(marked, each.entries))) for each in sections if each.entries),
        in_language(rules.notes),
        house_keys(rules) if is_original else frozenset(),
        sources_differ=not is_original,
    )


def _aim(game: Stepped) -> str:
    ranking = game.ranking
    if isinstance(ranking, PokerJudge):
        if ranking.lowest_wins:
            return _("Hold the lowest five cards, or bet until everyone else folds.")
        return _("Hold the best five cards, or bet until everyone else folds.")
    if "gold_die" in game.rules.__struct_fields__:
        return _("Set aside the cards whose total comes closest to the gold die.")
    return ""


def _deck(deck: Deck) -> Entry:
    text = str(len(deck.cards))
    if isinstance(deck, PlayingCards) and JOKER in deck.cards:
        text = _n("52 + {count} joker", "52 + {count} jokers", deck.cards.count(JOKER))
    elif isinstance(deck, PlayingCards):
        text += f" ({deck.lowest}–{rank_letter(ACE)})"
    return Entry(_p("guide", "Deck"), text, keys=("deck",))


def _play(game: Stepped) -> Iterator[Section]:
    rules = game.rules
    choices = dict.fromkeys(choice for step in game.plan for choice in step.choices)
    yield Section(_("The choices"), tuple(_choice(choice, "trade" in choices) for choice in choices))
    has_betting = first_of_kind(game.plan, "bet") is not None and not rules.banker
    if has_betting:
        yield moves(rules, _("Betting") if choices else _("On your turn"))
    if rules.banker:
        yield Section(_("Against the banker"), tuple(_banker()))
    else:
        pot = pot_rules(rules, has_betting)
        yield replace(pot, entries=(*pot.entries, *_carry(game)))


def _choice(choice: str, has_trade: bool) -> Entry:
    term, text = map(_, CHOICES[choice])
    if choice == "gain" and not has_trade:
        text += " " + _("You may discard one first.")
    return Entry(term, text, keys=(f"steps.{choice}",))


def _banker() -> Iterator[Entry]:
    keys = ("banker",)
    yield Entry(_p("banker", "You win"), _("Your stake again, with a better hand or if the banker is bust."), keys=keys)
    yield Entry(_p("banker", "You lose"), _("Your stake, on a tie too, and whenever you are bust."), keys=keys)


def _carry(game: Stepped) -> Iterator[Entry]:
    rules, ranking = game.rules, game.ranking
    carry, keys = rules.carry, ("carry",)
    can_bust = isinstance(ranking, TotalsJudge) and ranking.key.bust != ()
    if carry != Carry():
        number = ranking.wording.number if isinstance(ranking, TotalsJudge) else str
        takers = [ranking.ranks.get(rank, rank) for rank in carry.won_by]
        takers += [_("total {total}", total=number(total)) for total in carry.totals]
        text = _("A second pot. It waits for a winner with: {hands}.", hands=or_list(takers)) if takers else ""
        yield Entry(_p("guide", "Carry"), text or _("A second pot, for the next winner."), keys=keys)
    if carry.ties:
        yield Entry(_("A tie"), _("The pot joins the carry."), keys=keys)
    if carry.bust_pays:
        text = _("Pays {percent}% of the pot, rounded up, into the carry.", percent=carry.bust_pays)
        yield Entry(_p("guide", "Bust"), text, keys=keys)
    if can_bust:
        text = _("The pot joins the carry.") if carry.all_bust else _("The stakes go back.")
        yield Entry(_("All bust"), text, keys=keys)


def _equal_hands(rules: StepRules) -> Entry:
    if rules.banker:
        return Entry(_("The banker"), _("Wins ties."), keys=("banker",))
    if rules.carry.ties:
        return Entry(_("A tie"), _("The pot joins the carry."), keys=("carry",))
    return Entry(_("Shared pot"), _("If still equal."))


def _ranking(game: Stepped) -> Iterator[Section]:
    ranking = game.ranking

    def verdict(scored_hands: Sequence[ScoredHand]) -> str:
        return judgement(game, scored_hands).say

    if isinstance(ranking, PokerJudge):
        yield from poker_sections(ranking, verdict)
    elif isinstance(ranking, TotalsJudge):
        dice = guide.example_roll(ranking)
        yield guide.pieces(ranking)
        hands = guide.named_hands(ranking)
        yield replace(hands, title=hands.title + ASSUMED) if {"ranking", "hands"} & set(game.rules.assumed) else hands
        yield guide.who_wins(ranking, dice, _equal_hands(game.rules))
        if ranking.layout.selects:
            yield guide.selecting_example(ranking, dice, first_of_kind(game.plan, "improve") is not None)
