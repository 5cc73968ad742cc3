"""What a viewer may see of a game of steps, beyond the hands."""

from msgspec.structs import asdict

from gm_tool.core.language.catalog import _
from gm_tool.core.model.game import GameView
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Face, Row
from gm_tool.games.steps.progress import Progress
from gm_tool.games.steps.step import Stepped


def view_of(game: Stepped, position: Position, viewer: PersonId) -> GameView:
    progress, piles = position.state.part(Progress), position.hand.piles
    up = piles.up if position.state.virtual else {}
    top = piles.pile[-1:] if position.state.virtual else ()
    return GameView(
        data={
            "roll": progress.roll and asdict(progress.roll),
            "dice": progress.pips,
            "board": piles.board,
            "up": {position.name(who): cards for who, cards in up.items() if cards},
            "discard": top[0] if top else None,
        },
        marks=_marks(game, position),
        dice=(*game.faces_of(progress.roll), *(Face(str(pips)) for pips in progress.pips)),
        board=tuple(map(game.face, piles.board)),
        pile=tuple(map(game.face, top)),
        up=up,
        own_cards=_own_rows(game, position, viewer),
    )


def _marks(game: Stepped, position: Position) -> dict[PersonId, str]:
    hand, progress = position.hand, position.state.part(Progress)
    marks = {who: _("drew {count}", count=count) for who, count in progress.drew.items()}
    marks |= {who: _("kept {count}", count=len(cards)) for who, cards in progress.selected.items()}
    if hand.has_banker:
        staked = (who for who in hand.live if hand.total_of(who) and not hand.round.bet_of(who))
        marks |= {who: _("stake {amount}", amount=hand.total_of(who)) for who in staked}
        marks[hand.dealer] = _("banker")
    for who, told in hand.piles.announced.items():
        marks[who] = game.ranking.ranks[told.rank] if told.rank else _("total {total}", total=told.total)
    return marks | dict.fromkeys(hand.bust, _("bust"))


def _own_rows(game: Stepped, position: Position, viewer: PersonId) -> tuple[Row, ...]:
    state = position.state
    if not (state.virtual and state.is_playing(viewer)):
        return ()
    if game.ranking.layout.selects:
        label, cards = _("Set aside"), state.part(Progress).selected.get(viewer, ())
    else:
        label, cards = "", position.hand.piles.held[viewer]
    total = game.total_of(state, cards)
    text = _("total {total}", total=total) if total else ""
    if not cards or not (label or text):
        return ()
    return (Row(label, tuple(map(game.face, cards)) if label else (), text),)
