"""Any preset's rules for players, built from its steps, its stakes and its ranking."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _n, _p, and_list, or_list
from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.guide import Entry, Guide, Section, house_keys
from gm_tool.core.model.playing_cards import ACE, JOKER, rank_letter
from gm_tool.core.model.position import chips, wishes
from gm_tool.core.model.rules import Carry, in_language
from gm_tool.core.table.verdict import judgement
from gm_tool.games.rankings.decks import Deck, PlayingCards
from gm_tool.games.rankings.ranking import GuideTerms
from gm_tool.games.steps.kinds.turn import CHOICES, choices_in
from gm_tool.games.steps.plan import StepRules
from gm_tool.games.steps.rules import CardRules
from gm_tool.games.steps.step import Step, Stepped, has_step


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
        in_language(rules.aim) or game.rules.usual_aim or game.ranking.aim,
        tuple(map(marked, facts)),
        tuple(replace(each, entries=tuple(map(marked, each.entries))) for each in sections if each.entries),
        in_language(rules.notes),
        house_keys(rules) if is_original else frozenset(),
        sources_differ=not is_original,
    )


def _deck(deck: Deck) -> Entry:
    text = str(len(deck.cards))
    if isinstance(deck, PlayingCards) and JOKER in deck.cards:
        text = _n("52 + {count} joker", "52 + {count} jokers", deck.cards.count(JOKER))
    elif isinstance(deck, PlayingCards):
        text += f" ({deck.lowest}–{rank_letter(ACE)})"
    return Entry(_p("guide", "Deck"), text, keys=("deck",))


def _play(game: Stepped) -> Iterator[Section]:
    rules = game.rules
    choices = choices_in(game.plan)
    yield Section(_("The choices"), tuple(_choice(choice, "trade" in choices) for choice in choices))
    has_betting = has_step(game.plan, "bet") and not rules.banker
    if has_betting:
        yield moves(rules, _("Betting") if choices else _("On your turn"))
    if rules.banker:
        yield Section(_("Against the banker"), tuple(_banker(game)))
    else:
        pot = pot_rules(rules, has_betting)
        yield replace(pot, entries=(*pot.entries, *_carry(game)))


def _choice(choice: str, has_trade: bool) -> Entry:
    term, text = map(_, CHOICES[choice])
    if choice == "gain" and not has_trade:
        text += " " + _("You may discard one first.")
    return Entry(term, text, keys=(f"steps.{choice}",))


def _banker(game: Stepped) -> Iterator[Entry]:
    keys = ("banker",)
    won = _("Your stake again, with a better hand or if the banker is bust.")
    yield Entry(
        _p("banker", "You win"), won if game.ranking.can_bust else _("Your stake again, with a better hand."), keys=keys
    )
    for rank, payoff in game.payoffs.items():
        text = _("Pays {won} to {staked}, rounded down.", won=payoff.won, staked=payoff.staked)
        yield Entry(game.ranking.ranks[rank], text, keys=("ranking.hands",))
    if game.banker_rules.ties == "push":
        yield Entry(_("A tie"), _("Your stake comes back."), keys=keys)
        lost = _("Your stake, with a worse hand.")
    else:
        lost = _("Your stake, with a worse hand or on a tie.")
    if game.ranking.can_bust:
        lost += " " + _("A bust hand loses even if the banker is bust too.")
    yield Entry(_p("banker", "You lose"), lost, keys=keys)


def _carry(game: Stepped) -> Iterator[Entry]:
    rules, ranking = game.rules, game.ranking
    carry, keys = rules.carry, ("carry",)
    if carry != Carry():
        takers = [ranking.ranks.get(rank, rank) for rank in carry.won_by]
        takers += [_("total {total}", total=ranking.spell_total(total)) for total in carry.totals]
        text = _("A second pot. It waits for a winner with: {hands}.", hands=or_list(takers)) if takers else ""
        yield Entry(_p("guide", "Carry"), text or _("A second pot, for the next winner."), keys=keys)
    if carry.ties:
        yield Entry(_("A tie"), _("The pot joins the carry."), keys=keys)
    if carry.bust_pays:
        text = _("Pays {percent}% of the pot, rounded up, into the carry.", percent=carry.bust_pays)
        yield Entry(_p("guide", "Bust"), text, keys=keys)
    if ranking.can_bust:
        text = _("The pot joins the carry.") if carry.all_bust else _("The stakes go back.")
        yield Entry(_("All bust"), text, keys=keys)


def _equal_hands(rules: CardRules) -> Entry:
    if rules.banker_rules.ties == "push":
        return Entry(_("A tie"), _("Your stake comes back."), keys=("banker",))
    if rules.banker:
        return Entry(_("The banker"), _("Wins ties."), keys=("banker",))
    if rules.carry.ties:
        return Entry(_("A tie"), _("The pot joins the carry."), keys=("carry",))
    return Entry(_("Shared pot"), _("If still equal."))


def _ranking(game: Stepped) -> Iterable[Section]:
    def verdict(hands: Sequence[ScoredHand]) -> str:
        return judgement(game, hands).say

    improves = has_step(game.plan, "improve")
    return game.ranking.guide(GuideTerms(verdict, _equal_hands(game.rules), game.rules.assumed, improves))


_REPEATED = ".repeat.steps."


def order_of_play(game: Stepped) -> list[Entry]:
    """A step that is repeated stands once."""
    entries = list(_forced_bets(game))
    written: dict[str, Step] = {}
    for step in game.plan:
        written.setdefault(step.path, step)
    paths, began = list(written), dict[str, int]()
    for path, following in zip(paths, [*paths[1:], ""], strict=True):
        repeats = _repeats_around(path)
        for repeat in repeats:
            began.setdefault(repeat, len(entries) + 1)
        entries += written[path].guide(game)
        for repeat in reversed(repeats):
            if repeat not in _repeats_around(following):
                entries.append(_repeat(began[repeat], len(entries), _times(game, repeat)))
    return [*entries, _showdown(game)]


def _repeats_around(path: str) -> list[str]:
    """Their paths, the outermost first."""
    parts = path.split(_REPEATED)
    return [_REPEATED.join(parts[:length]) for length in range(1, len(parts))]


def _times(game: Stepped, repeat: str) -> int:
    steps, times = game.rules.steps, 1
    for place in repeat.removeprefix("steps.").split(_REPEATED):
        written = steps[int(place)]
        assert not isinstance(written, str)
        assert written.repeat
        steps, times = written.repeat.steps, written.repeat.times
    return times


def _repeat(first: int, last: int, times: int) -> Entry:
    steps = _("Steps {first}–{last}", first=first, last=last) if first < last else _("Step {number}", number=first)
    text = _n("{steps}, {count} time in all.", "{steps}, {count} times in all.", times, steps=steps)
    return Entry(_p("step", "Repeat"), text, keys=("steps.repeat",))


def _forced_bets(game: Stepped) -> Iterator[Entry]:
    rules = game.rules
    said = [_("Everyone stakes {amount}.", amount=amount(rules.ante, rules))] if rules.ante else []
    if rules.carry.ante:
        said.append(_("Each puts {amount} into the carry.", amount=amount(rules.carry.ante, rules)))
    if said:
        yield Entry(_p("guide", "Ante"), " ".join(said), keys=("ante",))
    if rules.blinds:
        text = _("Forced bets, from the dealer's left: {amounts}.", amounts=and_list(rules.blinds))
        if rules.betting == "casino":
            text += " " + _("With two players, the dealer posts the first.")
        yield Entry(_p("guide", "Blinds"), text, keys=("blinds",))


def _showdown(game: Stepped) -> Entry:
    if game.banker_rules.stays:
        return Entry(_p("step", "Showdown"), _("Each hand meets the banker's. The same banker deals again."))
    if game.rules.banker:
        return Entry(_p("step", "Showdown"), _("Each hand meets the banker's. The bank passes to the left."))
    if game.ranking.layout.selects:
        return Entry(_p("step", "Reveal"), _("The best selection takes the pot. The deal passes to the left."))
    return Entry(_p("step", "Showdown"), _("The best hand takes the pot. The deal passes to the left."))


def amount(number: int, rules: CardRules) -> str:
    return wishes(number) if rules.stakes == "wishes" else chips(number)


def table_facts(players: range, deck: Entry, rules: CardRules) -> tuple[Entry, ...]:
    count = f"{players[0]}–{players[-1]}" if len(players) > 1 else str(players[0])
    facts = [Entry(_p("guide", "Players"), count, keys=("players",)), deck]
    if rules.blinds and not rules.ante:
        facts.append(Entry(_p("guide", "Blinds"), " / ".join(map(str, rules.blinds)), keys=("blinds", "ante")))
    else:
        facts.append(Entry(_p("guide", "Ante"), amount(rules.ante, rules) if rules.ante else "—", keys=("ante",)))
    if rules.stakes == "chips":
        facts.append(Entry(_p("guide", "Start with"), chips(rules.stack), keys=("stack",)))
    return tuple(facts)


def moves(rules: CardRules, title: str) -> Section:
    entries = [
        Entry(_p("move", "Check"), _("Stay in, if you owe nothing.")),
        Entry(_p("move", "Bet"), _first_bet(rules), keys=("betting",)),
        Entry(_p("move", "Call"), _("Match the highest bet.")),
        Entry(_p("move", "Raise"), _raising(rules), assumed=True, keys=("min_raise", "limit")),
        Entry(_p("move", "Fold"), _("Give up the hand and your stake.")),
    ]
    if rules.stakes == "chips":
        all_in = _("Stake all you have. You can win that much from each rival.")
        entries.append(Entry(_p("move", "All-in"), all_in, assumed=True))
    return Section(title, tuple(entries))


def _first_bet(rules: CardRules) -> str:
    if rules.betting == "casino" and rules.blinds and rules.limit != "fixed":
        return _("Make the round's first stake: {amount} or more.", amount=rules.blinds[-1])
    return _("Make the round's first stake.")


def _raising(rules: CardRules) -> str:
    if rules.limit == "fixed":
        return _("Go higher, by exactly the round's bet.")
    is_free = rules.min_raise == "any" and rules.betting == "house"
    if rules.limit == "pot":
        least = _("Go higher.") if is_free else _("Go higher, by at least the last bet or raise.")
        return f"{least} {_('At most by the pot, once you have called.')}"
    return _("Go higher, by any amount.") if is_free else _("Go higher, by at least the last bet or raise.")


def pot_rules(rules: CardRules, has_betting: bool) -> Section:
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
