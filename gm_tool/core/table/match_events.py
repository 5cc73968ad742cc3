"""Events that begin and end a match, and the words for how it stands."""

from collections.abc import Collection, Mapping

from gm_tool.core.language.catalog import _, _n
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.match import Match
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Report, Result, Row
from gm_tool.core.model.state import State
from gm_tool.core.people.dues import tell_due


def tell_progress(match: Match) -> str:
    """A heading, with no full stop."""
    if match.hands_left is None:
        return _("Knockout match")
    if match.has_run_its_length:
        return _("Match: an extra hand")
    return _n("Match: {count} hand left", "Match: {count} hands left", match.hands_left)


def best_first(scores: Mapping[PersonId, int], left: Collection[PersonId]) -> list[PersonId]:
    return sorted(scores, key=lambda who: (who in left, -scores[who]))


def tell_scores(position: Position, scores: Mapping[PersonId, int], left: Collection[PersonId]) -> str:
    listed = ", ".join(f"{position.name(who)} {_score(scores[who], who in left)}" for who in best_first(scores, left))
    return _("Scores: {scores}.", scores=listed)


def _score(score: int, has_left: bool) -> str:
    return _("{score} (left the table)", score=score) if has_left else str(score)


def tell_after_hand(position: Position, match: Match) -> str:
    if match.is_over:
        return ""
    said = [tell_scores(position, match.scores, match.left)]
    if match.has_run_its_length:
        said.append(_("The lead is shared, so another hand is played."))
    elif match.hands is not None:
        said.append(f"{tell_progress(match)}.")
    if match.doubling and match.played % match.doubling == 0:
        said.append(_("The forced bets double."))
    return " ".join(said)


def tell_terms(match: Match) -> str:
    if match.hands is None:
        said = [_("It lasts until one player has it all.")]
    elif match.yet_to_deal is not None:
        said = [_("It lasts one deal each.")]
    else:
        said = [_n("It lasts {count} hand.", "It lasts {count} hands.", match.hands)]
    if every := match.doubling:
        said.append(
            _n("The forced bets double every {count} hand.", "The forced bets double every {count} hands.", every)
        )
    if match.stake:
        said.append(_("The winner gets {stake} from each of the others.", stake=tell_due(match.stake)))
    return " ".join(said)


class MatchBegan(Event, frozen=True, tag="match-began"):
    match: Match

    def apply(self, state: State) -> State:
        return state.with_table(match=self.match)

    def tell(self, position: Position) -> str:
        scores = self.match.scores
        said = _(
            "A match begins: {names}, with a score of {score} each.",
            names=position.names(scores),
            score=max(scores.values()),
        )
        return f"{said} {tell_terms(self.match)}"


class MatchLeft(Event, frozen=True, tag="match-left"):
    who: PersonId

    def apply(self, state: State) -> State:
        assert state.table.match is not None
        return state.with_table(match=state.table.match.without(self.who))

    def tell(self, position: Position) -> str:
        return _("{name} is out of the match, and loses it.", name=position.name(self.who))


class MatchEnded(Event, frozen=True, tag="match-ended"):
    winner: PersonId | None
    scores: dict[PersonId, int]
    played: int
    left: tuple[PersonId, ...] = ()

    def apply(self, state: State) -> State:
        return state.with_table(match=None)

    def tell(self, position: Position) -> Narration:
        winner = None if self.winner is None else position.name(self.winner)
        headline = _("{name} wins the match.", name=winner) if winner else _("The match ends with no winner.")
        rows = tuple(
            Row(position.name(who), text=_score(self.scores[who], who in self.left), strong=who == self.winner)
            for who in best_first(self.scores, self.left)
        )
        data = {"winner": winner, "scores": {position.name(who): score for who, score in self.scores.items()}}
        result = Result("match", data, Report(headline, rows, banner=winner or ""))
        return Narration(f"{headline} {tell_scores(position, self.scores, self.left)}", result=result)
