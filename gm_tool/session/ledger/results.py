"""Results that came from no pot: matches with their standings, and losses that the GM was told of."""

from collections import Counter
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.catalogue.presets import title_of
from gm_tool.core.model.debt import Due
from gm_tool.core.model.hand import PersonId
from gm_tool.core.people.debt_events import Lost
from gm_tool.core.table.match_events import MatchEnded, best_first
from gm_tool.session.history.correction_events import MatchCorrected
from gm_tool.session.ledger.entries import Entry, HandKey


class PlayedMatch(Struct, frozen=True):
    at: datetime
    table: str
    game: str
    hands: int
    winner: PersonId | None
    scores: dict[PersonId, int]
    """The best first. Those who left come last."""
    stake: Due = Due()
    """What it was played for: each of the others loses it to the winner."""


class Loss(Struct, frozen=True):
    losers: tuple[PersonId, ...]
    winner: PersonId
    stake: Due
    """Each loser's."""


def is_same_report(entry: Entry) -> bool:
    """Whether a loss is one more of those that a single `lost` has booked."""
    event, earlier = entry.event, entry.follows
    if not (isinstance(event, Lost) and isinstance(earlier, Lost)) or event.loser == earlier.loser:
        return False
    stake, earlier_stake = event.handed + event.owed, earlier.handed + earlier.owed
    return (event.cause, event.winner, stake) == (earlier.cause, earlier.winner, earlier_stake)


def _outcome(result: MatchEnded) -> tuple[PersonId | None, dict[PersonId, int]]:
    return result.winner, {who: result.scores[who] for who in best_first(result.scores, result.left)}


class Results:
    def __init__(self) -> None:
        self.matches: list[PlayedMatch] = []
        self.reported: list[Loss] = []
        self._places: dict[HandKey, int] = {}
        """Each match's place among the matches, by its last hand."""

    def enter(self, entry: Entry) -> None:
        match entry.event:
            case MatchEnded(played=played) as result:
                table, match = entry.before.table, entry.before.table.match
                assert match is not None
                self._places.setdefault((entry.event.table, table.hands_played), len(self.matches))
                game, stake = title_of(table.preset), match.stake
                self.matches.append(PlayedMatch(entry.at, table.name, game, played, *_outcome(result), stake))
            case MatchCorrected(last_hand, result):
                place, (winner, scores) = self._places[entry.event.table, last_hand], _outcome(result)
                self.matches[place] = replace(self.matches[place], winner=winner, scores=scores)
            case Lost(loser, winner, handed, owed, "reported"):
                others = self.reported.pop().losers if is_same_report(entry) else ()
                self.reported.append(Loss((*others, loser), winner, handed + owed))

    def standings(self) -> list[tuple[PersonId, int, int]]:
        """Each player with the matches played and won, the best first.

        Between equal wins the later win counts for more, since a final comes after its heats. After that, so do
        having come to a later round, and the place in it.
        """
        played = Counter(who for match in self.matches for who in match.scores)
        won = Counter(match.winner for match in self.matches)
        last_win = {match.winner: number for number, match in enumerate(self.matches)}
        place = {who: place for match in self.matches for place, who in enumerate(match.scores)}
        order = sorted(played, key=lambda who: (-won[who], -last_win.get(who, 0), -played[who], place[who]))
        return [(who, played[who], won[who]) for who in order]
