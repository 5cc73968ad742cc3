"""Plays the cases in this folder's text files, each in a new session called `s`.

== TITLE          starts a case
LINE              a line that the session must accept
! LINE            a line that it must refuse, changing nothing
$ ARGUMENTS       `gm-tool ARGUMENTS --json` must exit with 0; `$!` expects 1
restart           closes the session and opens it again
file NAME [ENC]   writes the `| ` lines below it to a file
= PATH JSON       a value of the last reply; see `look_up` and `agrees`
= chips A=1 B=2   these players' chips
~ TEXT, !~ TEXT   the last reply's wording has, or lacks, this text
hides TEXT        this text is nowhere in the last output
"""

import json
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from click.testing import CliRunner

from gm_tool.cli.group import gm_tool
from gm_tool.session.reply import refusal_json
from tests.support import Table


@dataclass
class Line:
    place: str
    text: str
    attached: list[str] = field(default_factory=list)


def cases_in(path):
    """Each case's lines, by its title."""
    cases = {}
    for number, text in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if text.startswith("== "):
            assert text[3:] not in cases, f"two cases are called {text[3:]}"
            lines = cases[text[3:]] = []
        elif text.startswith("|"):
            lines[-1].attached.append(text[2:])
        elif text and not text.startswith("#"):
            lines.append(Line(f"{path.name}:{number}", text))
    return cases


def look_up(reply, path):
    """Each step is a key, an index, an item's name, `#` for a length, or `[KEY=a,b]` for the item with that list."""
    found = reply
    for step in path.split("."):
        if step == "#":
            found = len(found)
        elif isinstance(found, dict):
            found = found[step]
        elif step.isdigit():
            found = found[int(step)]
        elif step.startswith("["):
            key, listed = step.strip("[]").split("=")
            [found] = (item for item in found if set(item[key]) == set(listed.split(",")) - {""})
        else:
            [found] = (item for item in found if item["name"] == step)
    return found


def agrees(actual, expected):
    """An object may have more keys than expected. Lists of text and lists of debts may come in any order."""
    match expected, actual:
        case dict(), dict():
            return expected.keys() <= actual.keys() and all(agrees(actual[key], expected[key]) for key in expected)
        case list(), list():
            return len(actual) == len(expected) and all(map(agrees, _in_order(actual), _in_order(expected)))
    return type(actual) is type(expected) and actual == expected


def _in_order(items):
    if all(isinstance(item, str) for item in items):
        return sorted(items)
    if all(isinstance(item, dict) and "from" in item for item in items):
        return sorted(items, key=lambda debt: (debt["from"], debt["to"]))
    return items


class Player:
    def __init__(self):
        self.table = Table("s")
        self.reply, self.output = {}, ""

    def play(self, lines):
        try:
            for line in lines:
                try:
                    self._play(line)
                except BaseException as failure:
                    failure.add_note(f"{line.place}: {line.text}\nlast said: {self.wording}")
                    raise
        finally:
            self.table.session.close()

    @property
    def wording(self):
        return self.reply.get("say") or self.reply.get("error") or ""

    def _play(self, line):
        match line.text.split(" ", 1):
            case ["restart"]:
                self.table.restart()
            case ["file", rest]:
                name, *encoding = rest.split()
                Path(name).write_text("".join(f"{row}\n" for row in line.attached), *encoding or ["utf-8"])
            case ["$" | "$!" as sign, arguments]:
                self._call(arguments, status=len(sign) - 1)
            case ["=" | "~" | "!~" | "hides" as sign, rest]:
                self._expect(sign, rest)
            case ["!", command]:
                self._hear(refusal_json(self.table.refused(command)))
            case _:
                self._hear(self.table.run(line.text))

    def _hear(self, reply):
        self.reply = {**reply, "state": self.table.state()}
        self.output = json.dumps(self.reply, ensure_ascii=False)

    def _call(self, arguments, status):
        done = CliRunner().invoke(gm_tool, [*shlex.split(arguments), "--json"], catch_exceptions=False)
        assert done.exit_code == status, done.output
        self.output = done.stdout
        self.reply = json.loads(done.stdout.splitlines()[-1])
        if results := self.reply.get("results"):
            self.reply["result"] = results[-1]

    def _expect(self, sign, rest):
        if sign == "hides":
            assert rest not in self.output
        elif sign != "=":
            assert (rest.casefold() in self.wording.casefold()) == (sign == "~")
        elif rest.startswith("chips "):
            expected = {name: int(chips) for name, chips in (pair.split("=") for pair in rest.split()[1:])}
            assert agrees(self.table.chips, expected), self.table.chips
        else:
            path, expected = rest.split(" ", 1)
            assert agrees(actual := look_up(self.reply, path), json.loads(expected)), actual
