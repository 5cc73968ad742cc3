"""Who is given the laptop next."""

from gm_tool.catalogue.games import side_games
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.report import Face
from gm_tool.session.commands.rights import choice_token
from gm_tool.session.session import Session
from gm_tool.tui.pass_round.choice import Choosing


class Route:
    """It goes to whoever has cards to choose or to see. It follows the betting only while the bets are made on it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._seen: dict[PersonId, set[Face]] = {}
        self._declined: set[tuple[PersonId, str]] = set()
        self._follows_bets = False
        self._hand = session.state.hand and session.state.hand.number

    def next_holder(self, present: PersonId | None = None) -> PersonId | None:
        """Whoever holds it keeps it, if they have more to choose."""
        people = self._people()
        if present in people:
            people.insert(0, present)
        waiting = (who for who in people if self._is_wanted(who))
        unaware = (who for who in people if who != present and self.has_new_cards(who))
        return next(waiting, next(unaware, None))

    def has_new_cards(self, who: PersonId) -> bool:
        return not self._cards(who) <= self._seen.get(who, set())

    def note_look(self, who: PersonId) -> None:
        self._seen[who] = self._cards(who)

    def note_choice(self, who: PersonId, choosing: Choosing) -> None:
        has_moved = choosing.act.option is not None
        if choosing.is_betting:
            self._follows_bets = has_moved
        elif not has_moved:
            self._declined.add((who, choice_token(self._session.position, who)))

    def _people(self) -> list[PersonId]:
        """Those whom a test waits for, or else those in the hand, from the one whose turn it is."""
        position, state = self._session.position, self._session.state
        tested = [
            who
            for game in side_games(state)
            if game.prompt(position)
            for who, _person in state.people.items()
            if any(option.among for option in game.legal(position, who))
        ]
        hand, people = state.hand, tested
        if hand and hand.number == self._hand and state.virtual and not tested:
            live = list(hand.live)
            first = live.index(hand.turn) if hand.turn in live else 0
            people = [*live[first:], *live[:first]]
        return [who for who in people if not state.people[who].npc]

    def _is_wanted(self, who: PersonId) -> bool:
        position = self._session.position
        choosing = Choosing(position, who)
        if choosing.is_betting:
            return self._follows_bets or self.has_new_cards(who)
        return choosing.has_moves and (who, choice_token(position, who)) not in self._declined

    def _cards(self, who: PersonId) -> set[Face]:
        position = self._session.position
        hidden = position.hand.piles.hidden(who) if position.state.virtual and position.state.is_playing(who) else ()
        return set(map(position.table_game.face, hidden))
