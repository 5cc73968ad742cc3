"""Trying a game out: NPCs play it with no save, each hand from full stacks, and the findings are summed up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import NormalDist
from typing import Any

from msgspec.structs import replace

from gm_tool.catalogue.games import find_game, slot_of
from gm_tool.catalogue.presets import title_of
from gm_tool.core.language.catalog import _, _n, _p
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.chance import new_secret
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event
from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import Persona
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import percent
from gm_tool.core.model.state import TABLE_SLOT, State
from gm_tool.core.model.table import Preset
from gm_tool.core.people.events import Joined
from gm_tool.core.table.banker import BankJudged
from gm_tool.core.table.dealing import Deal
from gm_tool.core.table.hand_events import CardsSwitched
from gm_tool.core.table.payout_events import Judged
from gm_tool.core.table.verdict import best_of
from gm_tool.npc.knowledge import rank_names
from gm_tool.session.events import PresetChosen
from gm_tool.session.npcs.turns import play_on

Z_95 = 1.96


class Mean:
    """Of a stream of numbers."""

    def __init__(self) -> None:
        self.count, self.total, self._squares = 0, 0.0, 0.0

    def add(self, number: float) -> None:
        self.count, self.total, self._squares = self.count + 1, self.total + number, self._squares + number * number

    @property
    def mean(self) -> float:
        return self.total / self.count if self.count else 0

    @property
    def error(self) -> float | None:
        """The standard error of the mean. One number has none."""
        if self.count < 2:
            return None
        return sqrt(max(self._squares - self.total * self.mean, 0) / (self.count - 1) / self.count)

    @property
    def margin(self) -> float | None:
        """The true mean is this near, 19 times in 20."""
        return None if self.error is None else Z_95 * self.error


class QuietDraft(Draft):
    """Nobody listens, and wording would take much of the time."""

    def emit(self, event: Event) -> None:
        self.state = event.apply(self.state)
        self.events.append(event)


def empty_table(preset: Preset, personas: Sequence[Persona | None]) -> State:
    """With virtual cards, and a player called by their number in each seat."""
    if slot_of(preset.game) != TABLE_SLOT:
        raise Illegal(_("Only a game that deals hands can be simulated. For a pressure test, ask `odds`."))
    state = CardsSwitched(True).apply(PresetChosen(TABLE_SLOT, preset).apply(State()))
    position = Position(state, find_game)
    _check_seats(position, len(personas))
    if not position.table_rules.stack and position.table_rules.stakes == "chips":
        raise Illegal(_("The players would have no chips. Give them some with `--set stack=100`."))
    state = Joined(tuple(f"#{seat}" for seat in range(1, len(personas) + 1)), position.table_rules.stack).apply(state)
    return state.with_people({who: replace(state.people[who], npc=each) for who, each in enumerate(personas)})


def _check_seats(position: Position, count: int) -> None:
    game, rules = position.table_game, position.table_rules
    try:
        game.check_players(rules, count)
    except Illegal:
        least, most = game.usual_players[0], min(game.usual_players[-1], game.most_players(rules))
        said = _("This game is for {least} to {most} players, not {count}.", least=least, most=most, count=count)
        raise Illegal(said, _("Give a style for each: `--seats sharp,novice`.")) from None


def wealth(state: State, who: PersonId) -> int:
    """As in the ledger, what someone has paid into a waiting carry is still theirs."""
    owed = sum(debt.wishes for debt in state.debts if debt.creditor == who)
    owes = sum(debt.wishes for debt in state.debts if debt.debtor == who)
    return state.people[who].chips + state.table.carry.get(who, 0) + owed - owes


class Simulation:
    def __init__(self, preset: Preset, personas: Sequence[Persona], seed: int | None) -> None:
        self.preset, self.personas = preset, personas
        self._state = empty_table(preset, personas)
        self._people, self._secret = self._state.people, new_secret(seed)
        position = Position(self._state, find_game)
        self.game, self.for_wishes = position.table_game, position.table_rules.stakes == "wishes"
        self.hands = self.showdowns = self.shared = 0
        self.seats = [Mean() for _seat in personas]
        self.places = [Mean() for _seat in personas]
        """From the dealer's left round to the dealer."""
        self.came, self.won = Counter[str](), Counter[str]()

    def play_hand(self) -> None:
        before = replace(self._state, people=self._people, debts=())
        draft = QuietDraft(before, find_game, self._secret)
        Deal().play(draft)
        play_on(draft)
        if draft.state.hand:
            raise Illegal(_("This game has a step that NPCs cannot play."))
        dealer, count = draft.state.dealer or 0, len(self.seats)
        for who, seat in enumerate(self.seats):
            gain = wealth(draft.state, who) - wealth(before, who)
            seat.add(gain)
            self.places[(who - dealer - 1) % count].add(gain)
        for event in draft.events:
            self._count_showdown(event)
        self._state, self.hands = draft.state, self.hands + 1

    def _count_showdown(self, event: Event) -> None:
        if isinstance(event, BankJudged):
            winners = event.best
            self.shared += bool(event.pushes)
        elif isinstance(event, Judged):
            winners = [each for each in best_of(event.readings) if not each.facts.get("bust")]
            self.shared += len(winners) > 1
        else:
            return
        self.showdowns += 1
        self.came.update(map(self._rank, event.readings))
        self.won.update(map(self._rank, winners))

    def _rank(self, reading: ScoredHand) -> str:
        return str(reading.facts.get("rank") or self.game.describe(reading))


FEWEST_FOR_AN_EDGE = 30
Grid = list[list[str]]


def places_with_edge(simulation: Simulation) -> list[int]:
    """Those that gain or lose beyond doubt. The bar rises with their number, or one would often pass it by luck."""
    if simulation.hands < FEWEST_FOR_AN_EDGE:
        return []
    tries = len(simulation.places) if len(simulation.places) > 2 else 1  # Of two, one's gain is the other's loss.
    bar = NormalDist().inv_cdf(1 - 0.025 / tries)
    return [place for place, each in enumerate(simulation.places) if abs(each.mean) > bar * (each.error or 0)]


def _ranks(simulation: Simulation) -> dict[str, str]:
    """The game's named hands, the best first and whether or not they came; then the others."""
    named = rank_names(simulation.game)
    others = {"total": _("A plain total"), "bust": _("Bust")}
    return named | {rank: others.get(rank, rank) for rank, _count in simulation.came.most_common() if rank not in named}


def _winnings(mean: Mean) -> dict[str, Any]:
    margin = None if mean.margin is None else round(mean.margin, 4)
    return {"winnings": round(mean.total), "mean": round(mean.mean, 4), "margin": margin}


def findings_json(simulation: Simulation, is_stopped: bool) -> dict[str, Any]:
    edges, shown = places_with_edge(simulation), simulation.came.total()
    return {
        "ok": True,
        "preset": simulation.preset.name,
        "hands": simulation.hands,
        "stopped": is_stopped,
        "stakes": "wishes" if simulation.for_wishes else "chips",
        "seats": [
            {"seat": seat, "style": persona.style, **_winnings(mean)}
            for seat, (persona, mean) in enumerate(zip(simulation.personas, simulation.seats, strict=True), 1)
        ],
        "places": [
            {"place": place + 1, **_winnings(mean), "edge": place in edges}
            for place, mean in enumerate(simulation.places)
        ],
        "showdowns": simulation.showdowns,
        "shared": simulation.shared,
        "ranks": [
            {
                "rank": rank,
                "came": simulation.came[rank],
                "share": round(simulation.came[rank] / max(shown, 1), 6),
                "won": simulation.won[rank],
            }
            for rank in _ranks(simulation)
        ],
    }


def _figures(mean: Mean) -> list[str]:
    margin = "" if mean.margin is None else f"± {mean.margin:.2f}"
    return [
        f"{mean.total:+.0f}",
        *(each.replace(".", _p("decimal mark", ".")) for each in (f"{mean.mean:+.2f}", margin)),
    ]


def _place_name(place: int, count: int) -> str:
    return _("The dealer") if place == count - 1 else _("{number} after the dealer", number=place + 1)


def findings_text(simulation: Simulation, is_stopped: bool) -> Iterator[str | Grid]:
    """Paragraphs and tables."""
    hands, count = _n("{count} hand", "{count} hands", simulation.hands), len(simulation.places)
    stakes = _("Winnings are in wishes.") if simulation.for_wishes else _("Winnings are in chips.")
    yield " ".join(
        filter(None, [_("Stopped early.") if is_stopped else "", f"{title_of(simulation.preset)}: {hands}.", stakes])
    )
    heads = [_("In all"), _("Per hand"), _("95% margin")]
    seats = enumerate(zip(simulation.personas, simulation.seats, strict=True), 1)
    yield [[_("Seat"), *heads], *([f"{seat} {local(each.style)}", *_figures(mean)] for seat, (each, mean) in seats)]
    places = ([_place_name(place, count), *_figures(mean)] for place, mean in enumerate(simulation.places))
    yield [[_("Place"), *heads], *places]
    if edges := places_with_edge(simulation):
        names = ", ".join(f"{_place_name(each, count)} ({_figures(simulation.places[each])[1]})" for each in edges)
        yield _("The place matters: {places}.", places=names)
    else:
        yield _("No place has an edge that these hands can show.")
    if not simulation.showdowns:
        yield _("No hand came to a showdown.")
        return
    yield _(
        "Hands that came to a showdown: {shown}. Of those, with a shared pot: {shared}.",
        shown=percent(simulation.showdowns / simulation.hands),
        shared=percent(simulation.shared / simulation.showdowns),
    )
    yield [[_("Hand shown"), _("Times"), _("Share"), _("Wins")], *_rank_rows(simulation)]


def _rank_rows(simulation: Simulation) -> Iterator[list[str]]:
    for rank, name in _ranks(simulation).items():
        came = simulation.came[rank]
        wins = percent(simulation.won[rank] / came) if came else ""
        yield [name[:1].upper() + name[1:], str(came), percent(came / simulation.came.total()), wins]
