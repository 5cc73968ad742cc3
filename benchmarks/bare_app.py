"""The least that a Textual app can be: the yardstick for benchmarks.screen."""

from textual.app import App, ComposeResult
from textual.widgets import Footer, Input, Label


class BareApp(App[None]):
    steps = 0

    def compose(self) -> ComposeResult:
        yield Label("step 0.")
        yield Input()
        yield Footer()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.steps += 1
        self.query_one(Label).update(f"step {self.steps}.")
        event.input.clear()


if __name__ == "__main__":
    BareApp().run()
