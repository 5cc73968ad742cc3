"""The themes, and plain ASCII for an old console."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from gm_tool.core.language.vocabulary import keyword

DARK = Theme(
    keyword("dark"),
    primary="#6fa88a",
    accent="#e0b060",
    warning="#e0b060",
    error="#f08a7a",
    success="#8fc08f",
    foreground="#d2ccc0",
    background="#14161a",
    surface="#20242b",
    variables={
        "muted": "#938f87",
        "border-muted": "#4a505a",
        "typed": "#8fc7d8",
        "card": "#c9c3b4",
        "card-ink": "#14161a",
        "card-red": "#9c1414",
        "card-green": "#0a5a24",
        "card-back": "#6a86b4",
    },
)
CONTRAST = Theme(
    keyword("contrast"),
    primary="#00ffff",
    accent="#ffff00",
    warning="#ffff00",
    error="#ff9090",
    success="#00ff00",
    foreground="#ffffff",
    background="#000000",
    surface="#000000",
    variables={
        "muted": "#e0e0e0",
        "border-muted": "#c0c0c0",
        "typed": "#00ffff",
        "card": "#ffffff",
        "card-ink": "#000000",
        "card-red": "#b00000",
        "card-green": "#005a00",
        "card-back": "#ffffff",
    },
)
THEMES = {theme.name: theme for theme in (DARK, CONTRAST)}

# One cell for one, so that nothing moves. Suits become the letters that they are typed with.
_STAND_INS = {
    "s": "♠■",
    "h": "♥",
    "d": "♦",
    "c": "♣●",
    "t": "▲",
    "-": "─━–—−·▁▂",
    "|": "│▏▕",
    "+": "╭╮╰╯┌┐└┘✓",
    "#": "█▮▒▇",
    "=": "▃▅▆§",
    ".": "░…",
    '"': "▀“”«»„",
    "'": "‘’",
    ",": "▄",
    "x": "×✗",
    "^": "↑",
    "v": "↓",
    ">": "→▶≥",
    "<": "←≤",
    "~": "±≈",
    "/": "÷",
    "*": "•†",
    " ": "\xa0",
}
_TO_ASCII = {
    **str.maketrans("ąćęłńóśźżĄĆĘŁŃÓŚŹŻ", "acelnoszzACELNOSZZ"),
    **{ord(sign): ord(plain) for plain, signs in _STAND_INS.items() for sign in signs},
}


class AsciiFilter(LineFilter):
    """Polish loses its accents. Other scripts stay: they are names, or the language that the user chose."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_TO_ASCII), style, control) for text, style, control in segments]
