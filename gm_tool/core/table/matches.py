"""Noticing that someone has left a match, or that it is over."""

from gm_tool.core.model.draft import Draft
from gm_tool.core.model.match import Match
from gm_tool.core.people.debts import book_loss
from gm_tool.core.table.match_events import MatchEnded, MatchLeft


def review_matches(draft: Draft) -> None:
    """To be called after each command, since many of them can take a player from a table."""
    for number, table in draft.state.tables.items():
        if table.match:
            with draft.at(number):
                review_match(draft)


def review_match(draft: Draft) -> None:
    """Count out those who have left this table's match, and end it if it is over."""
    if match := draft.state.table.match:
        for who in match.scores:
            if who not in match.left and not draft.state.is_present(who):
                draft.emit(MatchLeft(who))
    if (match := draft.state.table.match) and not draft.state.hand and match.is_over:
        end_match(draft, match)


def end_match(draft: Draft, match: Match) -> None:
    draft.emit(MatchEnded(match.winner, match.scores, match.played, match.left))
    if (winner := match.winner) is not None:
        for loser in match.scores:
            if loser != winner:
                book_loss(draft, loser, winner, match.stake, "match")
