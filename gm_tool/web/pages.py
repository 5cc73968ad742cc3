"""What each page shows, in the phone's language. The page's script only draws it."""

from typing import Any

from msgspec.structs import asdict

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.keywords import WORTH
from gm_tool.core.language.text import quoted, sentence
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position, chips, wishes
from gm_tool.core.model.report import Row
from gm_tool.core.model.state import GM, ONLOOKER, State
from gm_tool.core.model.table import Shown
from gm_tool.core.people.transfers import tell_transfer, transfers_of
from gm_tool.core.table.bet_range import BET, CALL, RAISE
from gm_tool.core.table.betting_commands import AnteThing, PutIn
from gm_tool.session.links import Holder
from gm_tool.session.requests import request_of, tell_gist
from gm_tool.session.views.builder import table_view, view_of
from gm_tool.session.views.phones import PublicTables
from gm_tool.session.views.view import Reach, SeatView, TableView, View
from gm_tool.web.controls import Controls
from gm_tool.web.lobby import Lobby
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
        "has_turn": seat.has_turn
        or bool(view.table.shows is Shown.SCENE and view.scene and view.scene.turn == seat.who),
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


def _heading(view: View, state: State, has_seat: bool = True) -> Page:
    table, scene = view.table, view.scene
    place = _("Table {name}", name=table.name) if len(state.tables) > 1 and has_seat else ""
    if not view.shows_cards or not has_seat:
        title, stage = (scene.name, _("Round {number}", number=scene.round)) if scene else ("", "")
    else:
        title = table.title
        stage = table.phase
    return {"title": " · ".join(filter(None, [place, title])), "stage": sentence(stage)}


def _waits_for(view: View, test: tuple[Row, ...]) -> str:
    if test or (view.reach is Reach.GM and not view.table.hand):
        return view.prompt.text
    if not view.shows_cards:
        turn = view.scene.turn if view.scene else None
        return "" if turn is None else _("{name}'s turn.", name=view.cast[turn].name)
    if view.table.needs_gm and view.reach is not Reach.GM:
        return _("Waiting for the GM.")
    has_dealer = any(seat.is_dealer for seat in view.table.seats) and len(view.table.seats) > 1
    return view.table.waits_for if view.table.hand or has_dealer else _("Waiting for players.")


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


def _affairs(position: Position, view: View) -> Page:
    who, me = view.viewer, view.cast[view.viewer]
    return {
        "items": me.items,
        "stats": list(me.stats.items()),
        "conditions": [condition.sentence for condition in me.conditions],
        "owes": [view.named(debt).label for debt in view.debts if debt.debtor == who],
        "is_owed": [view.named(debt).label for debt in view.debts if debt.creditor == who],
    }


def _sleeves(state: State) -> list[tuple[str, str]]:
    presets = map(state.preset_in, state.side_chosen)
    return [(name, quoted(name)) for preset in presets for name in preset.values.get("sleeves", ())]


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
        return {**page, "seen": self._lobby.seen(viewpoint.holder, position)}

    def _common(self, position: Position, view: View, listener: PersonId, has_seat: bool = True) -> Page:
        heard, test = self._lobby.news.at(position, listener), view.side_rows
        # A player's own seat looks as it does to the others, so that they know which of their cards lie face up.
        seats = (self._public.one(position) if listener >= 0 else view.table).seats
        return {
            "heading": _heading(view, position.state, has_seat),
            "waits_for": _waits_for(view, test) if has_seat or test else _("You have no seat just now."),
            "table": _table(view) if has_seat else None,
            "seats": [_seat(seat, view) for seat in seats if has_seat],
            "test": test,
            "progress": view.progress,
            "verdict": [] if test else heard.verdict,
            "lines": heard.lines,
            "notice": _("The GM says no.") if heard.was_declined else "",
        }

    def _player(self, position: Position, who: PersonId) -> Page:
        view, state = self._public.view_for(position, who), position.state
        controls, me, request = Controls(position, view), view.cast[who], request_of(position, who)
        moves, page = controls.moves(), self._common(position, view, who, who in state.seats)
        if request:
            page["notice"] = _("You asked the GM: {move}", move=tell_gist(request))
        return {
            **page,
            "role": "player",
            "name": me.name,
            "chips": "" if view.table.for_wishes or not view.shows_cards or who not in state.seats else chips(me.chips),
            "is_my_turn": any(not move.is_minor for move in moves),
            "hand": controls.rows(),
            "moves": moves,
            "stakes": _stakes(position, view),
            "sleeves": _sleeves(state) if any(move.is_for_test for move in moves) else None,
            "affairs": _affairs(position, view),
        }

    def _onlooker(self, position: Position) -> Page:
        view = self._public.view_for(position, ONLOOKER)
        seated = [seat.who for seat in view.table.seats if not seat.has_left]
        return {
            **self._common(position, view, ONLOOKER),
            "role": "table",
            "seated": [view.cast[who].name for who in seated],
            "others": [person.name for person in view.cast.values() if person.table is None and not person.is_extra],
        }

    def _gm(self, position: Position, shows_cards: bool) -> Page:
        lobby, state = self._lobby, position.state
        viewer = GM if shows_cards else ONLOOKER
        view = view_of(position, viewer, Reach.GM, table_view(position, viewer, Reach.GM))
        tables = self._public.of(position)
        return {
            **self._common(position, view, GM),
            "role": "gm",
            "here": state.focus,
            "tables": [
                {"id": each.id, "name": each.name, "needs_gm": each.needs_gm, "waits_for": each.waits_for}
                | {"about": " · ".join([each.title, *(f"{pot.name} {pot.amount}" for pot in each.pots)])}
                for each in tables
            ],
            "offers": [asdict(offer) for offer in view.prompt.offers],
            "hand": [{"label": row.label, "cards": [{"face": each} for each in row.cards]} for row in view.own_cards],
            "pleas": [plea._asdict() for plea in lobby.pleas()],
            "debts": [view.named(debt).label for debt in view.debts],
            "transfers": [tell_transfer(position, transfer) for transfer in transfers_of(state)],
            "unawarded": [thing.label for thing in view.unawarded],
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
