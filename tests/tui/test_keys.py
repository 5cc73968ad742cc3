import asyncio
import os
import random
from contextlib import closing

import pyperclip
import pytest
from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser

from gm_tool.tui.app import GmApp
from gm_tool.tui.keyboard import KeyReader
from gm_tool.tui.panels import command_bar
from gm_tool.tui.screens.table import TableScreen
from tests.tui.driver import SEATED, on_screen, screen

CSI = "\x1b["


def keys_of(text, reader=KeyReader):
    return [each.character if each.is_printable else each.key for each in reader().feed(text)]


@pytest.mark.parametrize(
    ("sequence", "keys"),
    [
        ("57358u", ["caps_lock"]),
        ("57358;65;65u", ["caps_lock"]),
        ("57441;2u", ["shift+left_shift"]),
        ("97;65u", ["A"]),
        ("97;65;65u", ["A"]),
        ("97;66u", ["a"]),
        ("97;129u", ["a"]),
        ("49:33;2u", ["!"]),
        ("1103;;1103u", ["я"]),
        ("97;3;261u", ["ą"]),
        ("97;7;261u", ["ą"]),
        ("32;;32u", [" "]),
        ("1103::122;5u", ["ctrl+z"]),
        ("1103;5u", ["ctrl+я"]),
        ("122;69u", ["ctrl+z"]),
        ("122;5;122u", ["ctrl+z"]),
        ("97;1:3u", []),
        ("97;1:2;97u", ["a"]),
        ("127;5u", ["ctrl+backspace"]),
        ("27;5;127~", ["ctrl+backspace"]),
        ("13;65u", ["enter"]),
        ("57414;129u", ["enter"]),
        ("57400;129u", ["1"]),
        ("57413u", ["+"]),
        ("1;65A", ["up"]),
        ("20;2~", ["shift+f9"]),
        ("0;;1114112:55296u", []),
        ("99999999u", []),
        ("?62;4c", []),
        ("48;0;0;0;0t", []),
    ],
)
def test_a_sequence_gives_its_key_and_nothing_else(sequence, keys):
    assert keys_of(f"{CSI}{sequence}x") == [*keys, "x"]


def test_every_key_of_an_older_terminal_reads_as_before():
    def read(sequence, reader):
        return [getattr(each, "key", None) for each in reader().feed(sequence)]

    for sequence, keys in ANSI_SEQUENCES_KEYS.items():
        listed = [key.value for key in keys] if isinstance(keys, tuple) else []
        if not sequence.endswith("u"):  # Those are the kitty protocol's now.
            assert read(sequence, KeyReader) in (read(sequence, XTermParser), listed), repr(sequence)


def rubbish(chance):
    numbers = ["", "0", "1", "2", "5", "27", "48", "65", "97", "1103", "55296", "57358", "9999999", "٣"]
    for _ in range(3000):
        parts = (chance.choice(numbers) + chance.choice(";;:") for _ in range(chance.randrange(6)))
        yield (
            CSI
            + chance.choice(["", "", "<", "?"])
            + "".join(parts)
            + chance.choice(numbers)
            + chance.choice("uu~AtMmRc")
        )


def test_no_sequence_stops_the_reader():
    reader = KeyReader()
    for sequence in rubbish(random.Random(1)):
        assert list(reader.feed(f"{sequence}{CSI}13u"))[-1].key == "enter", repr(sequence)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX pseudo-terminal")
def test_the_real_program_outlives_odd_sequences_and_bytes():
    from tools.terminal import PROGRAM, Terminal

    with closing(Terminal([PROGRAM, "open", "friday"])) as terminal:
        terminal.wait_for("What is being played?")
        terminal.send(
            f"{SEATED}\rdeal\r{CSI}1103::122;5u{CSI}48;24;80;0;0t{CSI}<0;5;5M{CSI}1;;99999999u{CSI}<0;999;999M"
        )
        terminal.process.send(b"\xff\xc3(\x15")
        terminal.send("note alive\r")
        terminal.wait_for("Note: alive")
        terminal.wait_for("to deal.")
        assert "Anna to deal." in terminal.text


@on_screen
async def test_backspace_works_with_shift_and_takes_a_word_with_ctrl():
    async with screen(SEATED) as gm:
        await gm.send(f"owe Anna Boriss{CSI}127;2u{CSI}57358;65;65u")
        assert gm.bar == "owe Anna Boris"
        await gm.send(f"{CSI}127;5u")
        assert gm.bar == "owe Anna "


@on_screen
async def test_ctrl_v_pastes_the_systems_clipboard(monkeypatch):
    def missing():
        raise pyperclip.PyperclipException

    async with screen(SEATED) as gm:
        gm.app.copy_to_clipboard("the app's own")
        monkeypatch.setattr(pyperclip, "paste", lambda: "deal\nbet 1")
        await gm.press("ctrl+v", "0", "enter")
        await gm.sees("Boris bets 10.")
        monkeypatch.setattr(pyperclip, "paste", missing)
        await gm.press("ctrl+v")
        await gm.sees("Ctrl+Shift+V")
        assert gm.bar == ""


@on_screen
async def test_a_long_paste_shows_its_progress(monkeypatch):
    monkeypatch.setattr(command_bar, "PROGRESS_SECONDS", 0.1)
    async with screen(SEATED) as gm:
        gm.app.post_message(events.Paste("".join(f"note {number}\n" for number in range(500))))
        while gm.session.timeline.last.depth <= 500 and "of 500…" not in gm.words:
            await asyncio.sleep(0.01)
        assert gm.session.timeline.last.depth < 500
        await gm.sees("Note: 499")
        assert "of 500" not in gm.words


@pytest.mark.parametrize(
    ("command", "key"),
    [("help", "f1"), ("form", "f2"), ("rules", "f3"), ("ledger", "f5"), ("menu", "ctrl+p"), ("floor", "ctrl+t")],
)
@on_screen
async def test_a_key_that_terminals_keep_has_a_command(command, key):
    async with screen(SEATED) as gm:
        await gm.press(key)
        page = type(gm.app.screen)
        await gm.press("escape")
        await gm.enter(command)
        assert type(gm.app.screen) is page is not TableScreen


@pytest.mark.parametrize("session", ["friday", None])
@on_screen
async def test_quit_can_be_typed(session, home, monkeypatch):
    exits = []
    monkeypatch.setattr(GmApp, "exit", lambda app: exits.append(app))
    async with screen(session=session) as gm:
        await gm.enter("quit")
        assert exits == [gm.app]
    assert not list(home.rglob("quit.gm"))
