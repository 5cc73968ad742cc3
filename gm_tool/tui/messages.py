"""What any thread may tell the app."""

from textual.message import Message


class MovedOn(Message):
    """The evening has, by whoever's hand."""


class Waiting(Message):
    """Something on the phones' page waits for the GM. With no text, nothing does any more."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text
