"""The order of play, as a guide tells it."""

from collections.abc import Iterator

from gm_tool.core.language.catalog import _, _n, _p, and_list, mark
from gm_tool.core.model.guide import Entry
from gm_tool.games.rankings.totals.judge import TotalsJudge
from gm_tool.games.steps.base import Stepped
from gm_tool.games.steps.guide_stakes import amount
from gm_tool.games.steps.plan import DEALS, Step, has_pile

CHOICES = {
    "stand": (mark("Stand"), mark("Keep your cards as they are.")),
    "gain": (mark("Gain"), mark("Take a card from the stock.")),
    "trade": (mark("Trade"), mark("Change a card for the stock's top one.")),
    "swap": (mark("Swap"), mark("Change a card for the top discard.")),
    "lock": (mark("Lock"), mark("Lay a card face up. It is never replaced.")),
}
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
        entries += _told(game, written[path])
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


def _told(game: Stepped, step: Step) -> Iterator[Entry]:
    keys = (f"steps.{step.kind}",)
    if step.kind == "select":
        text = _selecting(game, step.count)
        yield Entry(_p("step", "Select"), text, assumed=True, keys=(*keys, "min_selection"))
    elif step.kind == "improve":
        yield Entry(_p("step", "Shift"), _("Swap all your other cards for new ones."), keys=keys)
        yield Entry(_p("step", "Improve"), _("Add any new cards to your selection. Take none out."), keys=keys)
    elif step.kind == "draw":
        text = _n("Swap up to {count} card.", "Swap up to {count} cards.", step.count)
        yield Entry(_p("step", "Draw"), text if step.count else _("No cards are swapped."), keys=(*keys, "max_draw"))
    elif step.kind == "bet" and game.rules.banker:
        text = _("The dealer is the banker. Each of the others stakes, no more in all than the banker can pay.")
        yield Entry(_p("step", "Stakes"), text, keys=(*keys, "banker"))
    elif step.kind == "bet":
        yield Entry(_p("step", "Betting"), _betting(game, step), keys=keys)
    elif step.kind in (*DEALS, "board", "discard"):
        yield Entry(*_dealing(game, step), keys=keys)
    else:
        yield Entry(*_playing(game, step), keys=keys)


def _dealing(game: Stepped, step: Step) -> tuple[str, str]:
    if step.kind == "board":
        return _("Board"), _n("{count} shared card, face up.", "{count} shared cards, face up.", step.count)
    if step.kind == "discard":
        return _p("step", "Discard"), _n("Give up {count} card.", "Give up {count} cards.", step.count)
    if step.kind == "deal_up":
        text = _n("{count} card each, face up.", "{count} cards each, face up.", step.count)
    else:
        text = _n("{count} hidden card each.", "{count} hidden cards each.", step.count)
    if has_pile(game.plan) and step == next(each for each in game.plan if each.kind in DEALS):
        text += " " + _("One more starts the discard pile, face up.")
    return _p("step", "Deal"), text


def _playing(game: Stepped, step: Step) -> tuple[str, str]:
    if step.kind == "turn":
        return _p("step", "Turns"), _("Each player makes one choice.") if _all_alike(game) else _choices(step)
    if step.kind == "hit":
        text = _("In turn, take cards one by one until you stand or are bust.")
        return _p("step", "More cards"), f"{text} {_('The banker goes last.')}" if game.rules.banker else text
    if step.kind == "doubles":
        if any("lock" in each.choices for each in game.plan):
            return _p("step", "Dice"), _("Roll two. On doubles, all cards that are not locked are replaced.")
        return _p("step", "Dice"), _("Roll two. On doubles, everyone's cards are replaced.")
    has_two = bool(step.throw.faces) and step.throw.suit
    return _p("step", "Roll"), _("The dealer rolls both dice.") if has_two else _("The dealer rolls the die.")


def _all_alike(game: Stepped) -> bool:
    return len({step.choices for step in game.plan if step.kind == "turn"}) == 1


def _choices(step: Step) -> str:
    return _("Each player chooses one of: {choices}.", choices=", ".join(_(CHOICES[each][0]) for each in step.choices))


def _betting(game: Stepped, step: Step) -> str:
    rules, bet = game.rules, step.bet
    if bet.first in ("lowest-card", "highest-card"):
        said = [_("From the highest card showing.") if game.ranking.lowest_wins else _("From the lowest card showing.")]
        signs = [suit.sign for suit in game.ranking.deck.suits]
        if signs:
            order = " ".join(signs if game.ranking.lowest_wins else reversed(signs))
            said.append(_("If equal, by suit: {suits}.", suits=order))
    elif bet.first == "best-hand":
        said = [_("From the best hand showing.")]
    elif rules.blinds and step.number == 1:
        said = [_("From the left of the last blind.")]
    else:
        said = [_("From the dealer's left.")]
    if bet.bring_in:
        said.append(_("The first must bet {amount}.", amount=bet.bring_in))
    if bet.size:
        said.append(
            _("Bets of {amount}.", amount=bet.size)
            if rules.limit == "fixed"
            else _("At least {amount}.", amount=bet.size)
        )
    return " ".join(said)


def _selecting(game: Stepped, fewest: int) -> str:
    ranking = game.ranking
    if fewest >= ranking.layout.usual:
        return _("Set all your cards aside, face down.")
    aside = _n("Set aside {count} card or more, face down.", "Set aside {count} cards or more, face down.", fewest)
    aside = aside if fewest else _("Set aside any cards, face down.")
    is_shift = isinstance(ranking, TotalsJudge) and ranking.asks_suited and ranking.key.target == "dice"
    return f"{aside} {_('Aim for the target, then for the suit.')}" if is_shift else aside


def _showdown(game: Stepped) -> Entry:
    if game.rules.banker:
        return Entry(_p("step", "Showdown"), _("Each hand meets the banker's. The bank passes to the left."))
    if game.ranking.layout.selects:
        return Entry(_p("step", "Reveal"), _("The best selection takes the pot. The deal passes to the left."))
    return Entry(_p("step", "Showdown"), _("The best hand takes the pot. The deal passes to the left."))
