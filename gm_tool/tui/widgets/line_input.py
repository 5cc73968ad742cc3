"""A one-line field whose keys act at once. `BaseApp.on_event` says why."""

from dataclasses import replace

from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import Reactive
from textual.suggester import Suggester
from textual.widgets import Input

from gm_tool.core.language.text import printable, tidy


class LineInput(Input, inherit_bindings=False, inherit_css=False):
    COMPONENT_CLASSES = Input.COMPONENT_CLASSES
    BINDINGS = [
        *(
            replace(binding, priority=True)
            for binding in Input.BINDINGS
            if isinstance(binding, Binding) and binding.action not in ("delete_right_word", "paste")
        ),
        Binding("ctrl+backspace,alt+backspace,ctrl+shift+backspace", "delete_left_word", priority=True),
        Binding("shift+backspace", "delete_left", priority=True),
        Binding("ctrl+delete", "delete_right_word", priority=True),
        Binding("ctrl+v,ctrl+м,ctrl+shift+v,super+v,shift+insert", "app.paste", priority=True),
    ]
    # The stock field has the whole screen laid out again at every key, though its own box never changes.
    virtual_size = Reactive(Size(0, 0), layout=False)

    def __init__(self, value: str = "", hint: str = "", suggester: Suggester | None = None) -> None:
        super().__init__(value, hint, suggester=suggester, select_on_focus=False)
        self.cursor_blink = False

    async def paste(self, text: str) -> None:
        self.write(tidy(text))

    def write(self, text: str) -> None:
        self.replace(printable(text), *self.selection)

    def put(self, line: str) -> None:
        self.value = line
        self.cursor_position = len(line)
