"""What each page shows, in the phone's language. The page's script only draws it."""

from typing import Any

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.keywords import WORTH
from gm_tool.core.language.text import quoted, sentence
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position, chips, wishes
from gm_tool.core.model.state import GM, ONLOOKER, State
from gm_tool.core.model.table import Shown
from gm_tool.core.table.bet_range import BET, CALL, RAISE
from gm_tool.core.table.betting_commands import AnteThing, PutIn
from gm_tool.core.table.flow import awaited_moves, current_turn
from gm_tool.core.table.match_events import tell_progress
from gm_tool.session.links import Holder
from gm_tool.session.requests import digest, request_of, tell_gist
from gm_tool.session.views.builder import table_view, view_of
from gm_tool.session.views.characters import characters_by_id
from gm_tool.session.views.phones import PublicTables
from gm_tool.session.views.view import Reach, SeatView, TableView, View
from gm_tool.web.books import counters_of, debt_rows
from gm_tool.web.controls import Controls
from gm_tool.web.lobby import Lobby
from gm_tool.web.pleas import pleas_of
from gm_tool.web.streams import Viewpoint

Page = dict[str, Any]


def _amount(table: TableView, amount: int) -> str:
    return wishes(amount) if table.for_wishes else str(amount)


def _seat(seat: SeatView, view: View) -> Page:
    return {
        "name": seat.name,
        "chips": None if view.table.for_wishes or not view.shows_cards else seat.chips,
        "bet": seat.bet,
        "status": seat.status,
        "cards": () if seat.folded else seat.cards,
        "is_me": seat.who == view.viewer,
        "is_dealer": seat.is_dealer and view.shows_cards,
        "has_turn": seat.has_turn,
        "is_out": seat.folded or not seat.seated,
    }


def _table(view: View) -> Page:
    table = view.table
    pots = [(pot.name, _amount(table, pot.amount)) for pot in table.pots]
    return {
        "pots": [*pots, (_p("guide", "Carry"), _amount(table, table.carry))] if table.carry else pots,
        "things": [thing.label for thing in table.things],
        "dice": table.dice,
        "board": table.board,
        "pile": table.pile,
    }


def _scene(view: View) -> Page | None:
    """A phone's view has no stats or conditions but its own."""
    if (scene := view.scene) is None:
        return None
    characters = characters_by_id(view)
    order = [
        {
            "name": characters[who].name,
            "has_turn": who == scene.turn,
            "is_out": characters[who].is_out,
            "is_me": who == view.viewer,
            "counters": counters_of(characters[who]),
            "troubles": characters[who].troubles,
        }
        for who in scene.order
    ]
    return {"title": f"{scene.name} · {_('Round {number}', number=scene.round)}", "order": order}


def _heading(view: View, state: State, is_here: bool) -> Page:
    table = view.table
    place = _("Table {name}", name=table.name) if len(state.tables) > 1 and is_here else ""
    if not view.shows_cards or not is_here:
        return {"title": place, "stage": ""}
    stage = [sentence(table.phase), tell_progress(table.match) if table.match else ""]
    return {"title": " · ".join(filter(None, [place, table.title])), "stage": " · ".join(filter(None, stage))}


def _waits_for(view: View, position: Position) -> str:
    table, scene, state = view.table, view.scene, position.state
    if view.side_rows or (view.reach is Reach.GM and not table.hand):
        return view.prompt.text
    if scene and (not view.shows_cards or view.viewer in scene.order) and not state.is_playing(view.viewer):
        return "" if scene.turn is None else _("{name}'s turn.", name=view.cast[scene.turn].name)
    if view.viewer >= 0 and view.viewer not in state.seats:
        return _("You have no seat just now.")
    if not view.shows_cards:
        return ""
    if table.hand:
        # The GM may rule at any showdown, but is waited for only once no player has a move to make.
        is_gms = table.needs_gm and view.reach is not Reach.GM and not awaited_moves(position, current_turn(position))
        return f"{table.waits_for} {_('Waiting for the GM.')}" if is_gms else table.waits_for
    if table.needs_gm:
        return _("Waiting for the GM.")
    has_dealer = any(seat.is_dealer for seat in table.seats) and len(table.seats) > 1
    return table.waits_for if has_dealer else _("Waiting for players.")


def _stakes(position: Position, view: View) -> Page | None:
    """The ways in which a thing can be offered just now."""
    state, who = position.state, view.viewer
    if not state.is_playing(who) or position.hand.pots:
        return None
    ways: list[Page] = []
    for option in view.legal:
        if option.move == CALL:
            ways.append({"label": _("Call with it"), "line": CALL})
        elif option.move in (BET, RAISE):
            ways.append({"label": _("Bet it, worth"), "line": option.move, "joint": WORTH, "least": option.least})
    if not position.hand.betting_began:
        ways.append({"label": _("In place of the ante"), "line": AnteThing.word})
    ways.append({"label": _("Add it to the pot"), "line": PutIn.word})
    return {"things": [(item, quoted(item)) for item in dict.fromkeys(view.cast[who].items)], "ways": ways}


def _affairs(view: View) -> Page:
    who, me = view.viewer, view.cast[view.viewer]
    return {
        "items": me.items,
        "stats": list(me.stats.items()),
        "conditions": [condition.sentence for condition in me.conditions],
        "owes": [row for debt in view.debts if debt.debtor == who for row in debt_rows(view, debt)],
        "is_owed": [row for debt in view.debts if debt.creditor == who for row in debt_rows(view, debt)],
    }


def _own_chips(view: View) -> str:
    seat = next((seat for seat in view.table.seats if seat.who == view.viewer), None)
    if seat is None or view.table.for_wishes or not view.shows_cards:
        return ""
    match = view.table.match
    return _("Score: {score}", score=seat.chips) if match and seat.who in match.scores else chips(seat.chips)


def _sleeves(state: State) -> list[tuple[str, str]]:
    presets = map(state.preset_in, state.side_chosen)
    return [(name, quoted(name)) for preset in presets for name in preset.values.get("sleeves", ())]


def _place(table: TableView) -> Page:
    """A table in the GM's list. One that only waits for its next deal is not flagged."""
    if table.shows is Shown.HAND:
        about = " · ".join([table.heading, *(f"{pot.name} {pot.amount}" for pot in table.pots)])
    else:
        about = table.scene.name if table.scene else _("Pressure test")
    return {
        "id": table.id,
        "name": table.name,
        "about": about,
        "waits_for": table.waits_for if table.shows is Shown.HAND else "",
        "needs_gm": table.needs_gm and table.hand is not None,
    }


class Pages:
    def __init__(self, lobby: Lobby, public: PublicTables) -> None:
        self._lobby, self._public = lobby, public

    def of(self, viewpoint: Viewpoint) -> Page:
        position = self._lobby.position(viewpoint.holder, viewpoint.table)
        who = viewpoint.holder.who
        if who == GM:
            page = self._gm(position, viewpoint.shows_cards)
        else:
            page = self._onlooker(position) if who == ONLOOKER else self._player(position, who)
        return {**page, "seen": self._lobby.seen(viewpoint.holder, position, [position.state.focus])}

    def _common(self, position: Position, view: View, listener: PersonId) -> Page:
        state, heard = position.state, self._lobby.news.at(position, listener)
        is_here = listener < 0 or listener in state.seats
        shows_seats = is_here and (view.shows_cards or view.scene is None)
        # A player's own seat looks as it does to the others, so that they know which of their cards lie face up.
        seats = (self._public.one(position) if listener >= 0 else view.table).seats
        return {
            "heading": _heading(view, state, is_here),
            "waits_for": _waits_for(view, position),
            "table": _table(view) if is_here and view.shows_cards else None,
            "seats": [_seat(seat, view) for seat in seats if shows_seats],
            "scene": _scene(view) if is_here or (view.scene and listener in view.scene.order) else None,
            "test": {"terms": view.side_terms, "rows": view.side_rows} if view.side_rows else None,
            "progress": view.progress if is_here or view.side_rows else (),
            "verdicts": heard.verdicts,
            "lines": heard.lines,
            "notices": heard.notices,
        }

    def _player(self, position: Position, who: PersonId) -> Page:
        view, state = self._public.view_for(position, who), position.state
        controls, request = Controls(position, view), request_of(position, who)
        moves = controls.moves()
        is_tested = any(move.is_for_test for move in moves)
        is_up = bool(view.scene and view.scene.turn == who and not view.side_rows)
        task = controls.task() or (_("Tell the GM what you do.") if is_up else "")
        return {
            **self._common(position, view, who),
            "role": "player",
            "name": view.cast[who].name,
            "chips": _own_chips(view),
            "is_my_turn": controls.is_turn or is_up,
            "task": " ".join([task, *view.side_terms[1:]]) if is_tested else task,
            "aim": sentence(" ".join(view.side_terms[:1])) if is_tested else "",
            "asked": _("You asked the GM: {move}", move=tell_gist(request)) if request else "",
            "hand": controls.rows(),
            "moves": moves,
            "stakes": None if is_tested else _stakes(position, view),
            "sleeves": _sleeves(state) if is_tested else None,
            "affairs": _affairs(view),
            "rules": digest(state.table_preset, state.side_presets, state.side_chosen, view.shows_cards),
        }

    def _onlooker(self, position: Position) -> Page:
        view = self._public.view_for(position, ONLOOKER)
        return {
            **self._common(position, view, ONLOOKER),
            "role": "table",
            "seated": [seat.name for seat in view.table.seats if not seat.has_left],
            "others": [person.name for person in view.cast.values() if person.table is None and not person.is_extra],
        }

    def _gm(self, position: Position, shows_cards: bool) -> Page:
        lobby, state = self._lobby, position.state
        viewer = GM if shows_cards else ONLOOKER
        view = view_of(position, viewer, Reach.GM, table_view(position, viewer, Reach.GM))
        return {
            **self._common(position, view, GM),
            "role": "gm",
            "here": state.focus,
            "step": lobby.host.session.timeline.last.id,
            "tables": [_place(table) for table in self._public.of(position)],
            "offers": view.prompt.offers,
            "hand": [{"label": row.label, "cards": row.cards} for row in view.own_cards],
            "pleas": pleas_of(lobby),
            "people": [
                {
                    "id": who,
                    "name": person.name,
                    "is_online": lobby.online[Holder(who)] > 0,
                    "typed": quoted(person.name),
                }
                for who, person in view.cast.items()
                if person.table in (state.focus, None) and not person.is_extra
            ],
            "has_hidden_cards": state.virtual and bool(state.hand or view.side_rows),
            "runs_itself": state.table.runs_itself,
            "danger": _("The save is in danger. Look at the laptop.") if lobby.host.guard.is_in_danger else "",
        }
