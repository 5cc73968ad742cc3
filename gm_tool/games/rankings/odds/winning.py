"""The answer to `odds` in any game: each known hand's chance of winning."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Any

from gm_tool.core.language.catalog import _, _n
from gm_tool.core.language.refusal import OverLimit
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.report import Report, Result, Row, percent
from gm_tool.core.model.rules import Banker
from gm_tool.games.rankings.judge import Dice, Judge
from gm_tool.games.rankings.odds.chances import WITHIN_A_POINT, Chances, KnownHand, chances, effort

MICROSECONDS = 1_000_000
"""About the longest that an answer may take. A slower game gets a wider margin."""
WIDEST_MARGIN, PATIENCE = 10, 3
MOST_COUNTED = 50_000
MOST_TAKEN = 6
"""No sensible player takes more extra cards than this."""


def typed_holding(ranking: Judge, cards: Cards, shifts: bool) -> KnownHand:
    """A typed hand is filled up to the size that all get, and takes no more. An unknown one plays on."""
    layout = ranking.layout
    lacking = max(layout.usual - len(cards), 0)
    if layout.selects:
        return KnownHand(cards, lacking if shifts or not cards else 0, chooses=True)
    return KnownHand(cards, lacking, may_take=0 if cards else min(layout.most - layout.usual, MOST_TAKEN))


def _chances_in_time(
    ranking: Judge, hands: Sequence[KnownHand], board: Cards, dice: Dice | None, seed: bytes, dead: Cards
) -> Chances:
    affordable, fewest = MICROSECONDS // effort(ranking, hands), _samples(WIDEST_MARGIN)
    too_long = OverLimit(_("These odds would take too long. Give more of the cards, or fewer hands."))
    if affordable * PATIENCE < fewest:
        raise too_long

    def is_enough(deals: int, microseconds: int) -> bool:
        if deals < fewest and microseconds > PATIENCE * MICROSECONDS:
            raise too_long
        return deals >= fewest and microseconds > MICROSECONDS

    points = next((points for points in range(1, WIDEST_MARGIN) if _samples(points) <= affordable), WIDEST_MARGIN)
    samples, counted = _samples(points), min(affordable // 2, MOST_COUNTED)
    return chances(
        ranking, hands, board, dice, seed=seed, samples=samples, most_counted=counted, dead=dead, is_enough=is_enough
    )


def _samples(points: int) -> int:
    return ceil(WITHIN_A_POINT / points**2)


def winning_odds(
    ranking: Judge,
    hands: Mapping[str, KnownHand],
    board: Cards,
    dice: Dice | None,
    seed: bytes,
    notes: Sequence[str] = (),
    dead: Cards = (),
    banker: Banker | None = None,
) -> Result:
    """Hands of which nothing is known are counted, but not listed. Of two hands, a banker's is the second."""
    if len(hands) != 2:
        banker = None
    if banker and banker.stands is not None:
        name = list(hands)[1]
        hands = {**hands, name: hands[name]._replace(may_take=MOST_TAKEN, stands=banker.stands)}
    found = _chances_in_time(ranking, list(hands.values()), board, dice, seed, dead)
    if banker:
        found, notes = _against(banker, found), [*notes, *_banker_notes(banker)]
    known = [(place, name, hand) for place, (name, hand) in enumerate(hands.items()) if hand.known]
    points = ceil(round(100 * found.margin, 6))
    listed = [
        {
            "name": name,
            "cards": hand.known,
            "wins": found.wins[place],
            "ties": found.ties[place],
            "chance": round(found.wins[place] / found.deals, 6),
            "share": round(found.shares[place], 6),
        }
        for place, name, hand in known
    ]
    data: dict[str, Any] = {"exact": found.exact, "total": found.deals, "hands": listed}
    data |= {"unknown_hands": len(hands) - len(known), "board": board}
    if not found.exact:
        data["margin"] = points / 100
    best = max(found.wins[place] for place, _name, _hand in known)
    rows = [Row(_("Board"), tuple(map(ranking.deck.face, board)))] if board else []
    for place, name, hand in known:
        ties, chance = found.ties[place] / found.deals, found.wins[place] / found.deals
        text = _("ties {chance}", chance=percent(ties)) if ties else ""
        faces = tuple(map(ranking.deck.face, hand.known))
        rows.append(Row(name, faces, text, chance, strong=len(known) > 1 and found.wins[place] == best))
    figures = ", ".join(
        f"{ranking.deck.spell(hand.known) if name.isdigit() else name} {percent(found.wins[place] / found.deals)}"
        for place, name, hand in known
    )
    if found.exact:
        headline = _("The chance of winning: {chances}.", chances=figures)
    else:
        headline = _n(
            "The chance of winning: {chances} (an estimate, ±{count} point).",
            "The chance of winning: {chances} (an estimate, ±{count} points).",
            points,
            chances=figures,
        )
    return Result("odds", data, Report(headline, tuple(rows), (*_assumptions(hands), *notes)))


def _against(banker: Banker, found: Chances) -> Chances:
    """The banker also wins when both are bust, and unless they push, the ties."""
    pushes = found.ties[0] if banker.ties == "push" else 0
    wins = found.wins[0], found.deals - found.wins[0] - pushes
    shares = tuple((each + pushes / 2) / found.deals for each in wins)
    return found._replace(wins=wins, ties=(pushes, pushes), shares=shares)


def _banker_notes(banker: Banker) -> Iterator[str]:
    if banker.ties == "push":
        yield _("The second hand is the banker's, and a tie gives the stake back.")
    else:
        yield _("The second hand is the banker's, and wins ties.")
    if banker.stands is not None:
        yield _("The banker takes cards below {total}.", total=banker.stands)


def _assumptions(hands: Mapping[str, KnownHand]) -> list[str]:
    notes = []
    if unknown := sum(not hand.known for hand in hands.values()):
        notes.append(_n("Against {count} unknown hand.", "Against {count} unknown hands.", unknown))
    if any(hand.may_take and hand.stands is None for hand in hands.values()):
        notes.append(_("Whoever may still take cards takes one while most cards would help."))
    return notes
