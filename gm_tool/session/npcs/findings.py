"""What a simulation found, for scripts and for people."""

from collections.abc import Iterator
from statistics import NormalDist
from typing import Any

from gm_tool.core.language import _, _n, _p
from gm_tool.core.report import percent
from gm_tool.core.vocabulary import local
from gm_tool.npc.seeing import rank_names
from gm_tool.session.npcs.simulation import Mean, Simulation
from gm_tool.session.presets import title_of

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


def as_json(simulation: Simulation, is_stopped: bool) -> dict[str, Any]:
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


def as_parts(simulation: Simulation, is_stopped: bool) -> Iterator[str | Grid]:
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
