"""Reading the terminal's keys.

Textual's own reader mistakes some keys of the kitty protocol, and ends the app on input that it does not expect.
https://sw.kovidgoyal.net/kitty/keyboard-protocol/
"""

import codecs
import re
import sys
from collections.abc import Iterator
from enum import IntFlag, auto
from functools import partial

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual._parser import Parser
from textual._xterm_parser import XTermParser
from textual.keys import Keys, _character_to_key
from textual.message import Message

_KITTY_KEY = r"(?a)\x1b\[([\d:]*)(?:;(\d*)(?::(\d*))?)?(?:;([\d:]*))?([u~ABCDEFHPQRS])"
_WHOLE_SEQUENCE = r"\x1b\[[0-?]*[ -/]*[@-~]"
_FOR_TEXTUAL = r"\x1b\[(<?[-\d;]+[mM]|M|\[|\?.*\$y)"
"""The mouse, the start of a function key on the Linux console, and answers about the terminal's modes."""
_KEYPAD = {"decimal": ".", "divide": "/", "multiply": "*", "subtract": "-", "add": "+", "equal": "=", "separator": ","}
_RELEASE = "3"
_MODIFY_OTHER_KEYS = "27~"
_LARGEST_SCREEN = 2000


class Held(IntFlag):
    SHIFT = auto()
    ALT = auto()
    CTRL = auto()
    SUPER = auto()
    HYPER = auto()
    META = auto()
    CAPS_LOCK = auto()


_CHORDS = Held.ALT | Held.CTRL | Held.SUPER | Held.HYPER | Held.META


def _character(code: str) -> str:
    character = chr(int(code)) if code and int(code) <= sys.maxunicode else ""
    return character if character.isprintable() else ""


def _typed(text: str) -> list[events.Key]:
    return [events.Key(_character_to_key(character), character) for character in text]


def _chord(name: str, held: Held) -> events.Key:
    modifiers = sorted(str(each.name).lower() for each in held & (_CHORDS | Held.SHIFT))
    return events.Key("+".join([*modifiers, name]), None)


def _kitty_keys(codes: str, modifiers: str, kind: str, text_codes: str, ending: str) -> list[events.Key]:
    code, shifted, on_latin_layout, *_more = [*codes.split(":"), "", ""]
    held = Held(max(0, int(modifiers or 1) - 1))
    text = "".join(map(_character, text_codes.split(":")))
    if kind == _RELEASE:
        return []
    if code + ending == _MODIFY_OTHER_KEYS and text_codes:  # xterm's way to send the same keys.
        return _kitty_keys(text_codes, modifiers, kind, "", "u")
    if name := FUNCTIONAL_KEYS.get(f"{code or 1}{ending}"):
        sign = name if name.isdigit() else _KEYPAD.get(name)
        return _typed(text or sign) if sign else [_chord(name, held)]
    letter = _character(code) if ending == "u" else ""
    # Text that comes with Alt, or with Ctrl and Alt, is a letter such as ą.
    if text and (held & _CHORDS) != Held.CTRL:
        return _typed(text)
    if letter and held & _CHORDS:
        latin = letter if letter.isascii() else _character(on_latin_layout) or letter
        return [_chord(_character_to_key(latin.lower()), held)]
    if Held.SHIFT in held:
        letter = _character(shifted) or letter.upper()
    return _typed(letter.swapcase() if Held.CAPS_LOCK in held else letter)


class KeyReader(XTermParser):
    def feed(self, data: str) -> Iterator[Message]:
        """A character at a time, so that a sequence that cannot be read costs none of the keys after it."""
        if not data or self.is_eof:
            yield from super().feed(data)
        for character in data:
            try:
                messages = list(super().feed(character))
            except (ArithmeticError, LookupError, ValueError):
                Parser.__init__(self)
                self.mouse_pixels = False
            else:
                yield from filter(_is_sane, messages)

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> list[events.Key]:
        """A whole sequence that means nothing here is dropped. Textual would type it into the bar."""
        if match := re.fullmatch(_KITTY_KEY, sequence):
            keys = _kitty_keys(*match.groups(default=""))
            if not keys and match[5] != "u" and match[3] != _RELEASE:
                keys = _legacy_keys(sequence)
        else:
            keys = list(super()._sequence_to_key_events(sequence, alt))
        is_dropped = not keys and re.fullmatch(_WHOLE_SEQUENCE, sequence) and not re.fullmatch(_FOR_TEXTUAL, sequence)
        return [events.Key(Keys.Ignore, sequence)] if is_dropped else keys


def _legacy_keys(sequence: str) -> list[events.Key]:
    keys = ANSI_SEQUENCES_KEYS.get(sequence)
    return [events.Key(key.value, None) for key in keys] if isinstance(keys, tuple) else []


def _is_sane(message: Message) -> bool:
    return not isinstance(message, events.Resize) or all(0 < side <= _LARGEST_SCREEN for side in message.size)


def _forgiving_decoder(encoding: str) -> partial[codecs.IncrementalDecoder]:
    return partial(codecs.getincrementaldecoder(encoding), errors="ignore")


def take_over_reading() -> None:
    """Textual's drivers make their own reader and decoder, and have no setting for either."""
    if unix := sys.modules.get("textual.drivers.linux_driver"):
        vars(unix).update(XTermParser=KeyReader, getincrementaldecoder=_forgiving_decoder)
    if windows := sys.modules.get("textual.drivers.win32"):
        vars(windows).update(XTermParser=KeyReader)
