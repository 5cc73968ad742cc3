"""Cards and dice: on one line, or as pictures where there is room."""

from collections.abc import Sequence

from textual.content import Content

from gm_tool.core.model.report import FACE_DOWN, Face
from gm_tool.tui.drawing.text import MUTED, SPACE, beside, styled, wrapped

PICTURE_HEIGHT = 4
_INKS = {"plain": "$card-ink", "red": "$card-red", "green": "$card-green"}
_BACK = "$card-back"


def _style(face: Face) -> str:
    return MUTED if face.struck else f"bold {_INKS[face.tone]} on $card"


def inline(faces: Sequence[Face]) -> Content:
    """Those that lie face down come first, close together."""
    backs = styled("▮" * faces.count(FACE_DOWN), _BACK)
    fronts = (styled(face.marked_label, _style(face)) for face in faces if face != FACE_DOWN)
    return SPACE.join(filter(None, [backs, *fronts]))


def labelled(label: str, faces: Sequence[Face], width: int) -> list[Content]:
    """Nothing, if there are no cards."""
    if not faces:
        return []
    lead, cards = styled(f"{label} ", MUTED), inline(faces)
    return [lead + cards] if lead.cell_length + cards.cell_length <= width else [lead, *wrapped(cards, width)]


def _picture(face: Face) -> list[Content]:
    width = max(3, len(face.rank))
    if face == FACE_DOWN:
        return _framed([styled("▒" * width, _BACK)] * 2, width)
    lower = ("✗" if face.struck else "").ljust(width - len(face.suit)) + face.suit
    return _framed([styled(face.rank.ljust(width), _style(face)), styled(lower, _style(face))], width)


def _framed(inside: list[Content], width: int) -> list[Content]:
    edge = ("│", MUTED)
    return [
        styled(f"╭{'─' * width}╮", MUTED),
        *(Content.assemble(edge, line, edge) for line in inside),
        styled(f"╰{'─' * width}╯", MUTED),
    ]


def pictures(faces: Sequence[Face]) -> list[Content]:
    return beside(*map(_picture, faces), gap=0)


def inline_dice(dice: Sequence[Face]) -> Content:
    return SPACE.join(styled(f"[{die.label}]", _style(die)) for die in dice)


def dice_pictures(dice: Sequence[Face]) -> list[Content]:
    return beside(*(_framed([styled(die.label.center(5), _style(die))], 5) for die in dice))
