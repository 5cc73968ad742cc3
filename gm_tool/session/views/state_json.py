"""STATE, as `docs/scripting.md` describes it. It only ever gains keys."""

from typing import Any

from msgspec.structs import asdict

from gm_tool.core.model.match import Match
from gm_tool.core.model.person import Person, TableId
from gm_tool.core.model.scene import Scene
from gm_tool.session.views.view import Reach, TableView, View


def state_json(view: View) -> dict[str, Any]:
    tables = {table.id: table.name for table in view.tables}
    scenes = [table.scene for table in view.tables if table.scene]
    return {
        **_play(view.table, view),
        "players": [_player(person, tables, view.reach) for person in view.cast.values()],
        "debts": [
            {
                "from": view.cast[debt.debtor].name,
                "to": view.cast[debt.creditor].name,
                "wishes": debt.wishes,
                "described": debt.described,
                "chips": debt.chips,
                "things": debt.things,
            }
            for debt in view.debts
        ],
        "unawarded": [each.thing.text for each in view.unawarded],
        **view.side_data,
        "table": view.table.name,
        "tables": [
            {
                "name": table.name,
                "seats": [seat.name for seat in table.seats if not seat.has_left],
                **_play(table, view),
                "test": table.test,
                "scene": _scene(table.scene, view),
            }
            for table in view.tables
        ],
        "scene": _scene(view.scene or (scenes[0] if len(scenes) == 1 else None), view),
    }


def _play(table: TableView, view: View) -> dict[str, Any]:
    hand: dict[str, Any] | None = None
    if table.hand:
        hand = {**asdict(table.hand), "roll": None, "board": (), "up": {}, **table.game_data}
    return {
        "game": table.game,
        "preset": table.preset,
        "virtual": table.virtual,
        "hand": hand,
        "carry": table.carry,
        "match": _match(table.match, view),
    }


def _player(person: Person, tables: dict[TableId, str], reach: Reach) -> dict[str, Any]:
    player: dict[str, Any] = {
        "name": person.name,
        "seated": person.seated,
        "chips": person.chips,
        "items": person.items,
        "worth": person.worth_held,
        "stats": person.stats,
        "table": None if person.table is None else tables[person.table],
        "conditions": [
            {"name": each.name, "points": each.points, "rounds": each.rounds, "turns": each.turns}
            for each in person.conditions
        ],
    }
    if reach is Reach.GM:
        player["npc"] = person.npc and person.npc.style
        player["details"] = person.details
    return player


def _scene(scene: Scene | None, view: View) -> dict[str, Any] | None:
    if scene is None:
        return None
    return {
        "name": scene.name,
        "round": scene.round,
        "turn": None if scene.turn is None else view.cast[scene.turn].name,
        "order": [view.cast[who].name for who in scene.order],
    }


def _match(match: Match | None, view: View) -> dict[str, Any] | None:
    if match is None:
        return None
    scores = {view.cast[who].name: score for who, score in match.scores.items() if who in view.cast}
    return {"hands": match.hands, "played": match.played, "scores": scores}
