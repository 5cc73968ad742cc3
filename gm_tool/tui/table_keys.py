"""The keys of the table screen. Each has a typed command too, since some terminals keep keys for themselves."""

from textual.binding import Binding, BindingType

from gm_tool.core.language import _p
from gm_tool.session.view import View
from gm_tool.tui.secrecy import Secrecy
from gm_tool.tui.widgets.buttons import Key, quit_key

# Control keys are bound on the Russian layout too, for terminals that report the letter typed.
_ACTIONS = {
    "f1": "app.help",
    "f2": "app.form",
    "f3": "app.rules",
    "f5": "app.ledger",
    "f6": "peek",
    "f7": "cast",
    "f8": "app.phones",
    "f9": "next_table(1)",
    "shift+f9,f21": "next_table(-1)",
    "ctrl+t,ctrl+е": "app.floor",
    "ctrl+r,ctrl+к": "app.pass_round",
    "ctrl+z,ctrl+я": "run('undo')",
    "ctrl+y,ctrl+н": "run('redo')",
    "ctrl+p,ctrl+з": "app.palette",
    "ctrl+o,ctrl+щ": "app.sessions",
    "ctrl+s,ctrl+ы": "rescue",
    "escape,ctrl+c,ctrl+с": "clear",
    "pagedown": "turn_page(1)",
    "pageup": "turn_page(-1)",
}
TABLE_BINDINGS: list[BindingType] = [Binding(keys, action, priority=True) for keys, action in _ACTIONS.items()]


def keys_for(view: View, secrecy: Secrecy) -> list[Key]:
    """The most needed first, since a narrow terminal leaves out the last."""
    floor = [Key("F9", _p("key", "Next"), "screen.next_table(1)"), Key("^T", _p("key", "Tables"), "app.floor")]
    cards = [Key("F6", _p("key", "Cards"), "screen.peek")]
    return [
        Key("F1", _p("key", "Help"), "app.help"),
        *(floor if len(view.tables) > 1 else ()),
        Key("F2", _p("key", "Test"), "app.form"),
        Key("F3", _p("key", "Rules"), "app.rules"),
        Key("F4", _p("key", "Unhide") if secrecy is Secrecy.HIDING else _p("key", "Hide"), "app.toggle_hiding"),
        Key("F5", _p("key", "Ledger"), "app.ledger"),
        *(cards if view.table.virtual else ()),
        Key("^Z", _p("key", "Undo"), "screen.run('undo')"),
        quit_key(),
        Key("^P", _p("key", "Menu"), "app.palette"),
        Key("F7", _p("key", "Characters"), "screen.cast"),
        Key("^O", _p("key", "Sessions"), "app.sessions"),
    ]
