"""F8: the codes that phones join by, who has joined, and the GM's yes or no."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from textual.binding import Binding
from textual.content import Content

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.state import GM, ONLOOKER
from gm_tool.session.commands.phones import BADGES
from gm_tool.session.links import Holder
from gm_tool.session.saves.paths import unused_path
from gm_tool.sheets.badges import write_badges
from gm_tool.sheets.pdf import Paper
from gm_tool.tui.drawing.text import ACCENT, BLANK, MUTED, STRONG, TYPED, WARNING, beside, prose, styled, wrapped
from gm_tool.tui.screens.chooser import Candidate, Chooser, narrowed
from gm_tool.tui.screens.page import Page
from gm_tool.tui.widgets.buttons import Key
from gm_tool.tui.widgets.panel import Panel
from gm_tool.web.addresses import LOOPBACK
from gm_tool.web.codes import badges_of, code_of
from gm_tool.web.pleas import Plea, answer_from_laptop, pleas_of
from gm_tool.web.server import Server

GAP = 2
NARROWEST_TEXT = 24
# Both the sign and its ground are coloured, so that no theme, and no gap between lines, spoils the code.
_CELLS = {
    ("0", "0"): ("█", "#ffffff on #ffffff"),
    ("0", "1"): ("▀", "#ffffff on #000000"),
    ("1", "0"): ("▄", "#ffffff on #000000"),
    ("1", "1"): (" ", "#000000 on #000000"),
}


class Invitation(NamedTuple):
    link: str
    advice: str
    network: str
    pleas: tuple[str, ...]
    people: tuple[tuple[str, bool], ...]
    """Each name, and whether its phone is connected."""
    is_ascii: bool


def code_lines(link: str, is_ascii: bool) -> list[Content]:
    """Two modules to a cell; or with no block signs to draw with, two cells to a module."""
    rows = code_of(link)
    if is_ascii:
        grounds = {"0": ("##", _CELLS["0", "0"][1]), "1": ("  ", _CELLS["1", "1"][1])}
        return [Content.assemble(*(grounds[bit] for bit in row)) for row in rows]
    pairs = zip(rows[::2], [*rows[1::2], rows[-1]], strict=False)
    return [Content.assemble(*(_CELLS[bits] for bits in zip(upper, lower, strict=True))) for upper, lower in pairs]


def _pleas(pleas: Sequence[str], width: int) -> Iterator[Content]:
    if pleas:
        yield from wrapped(styled(pleas[0], f"reverse {WARNING}"), width)
        more = _("{count} more after this.", count=len(pleas) - 1) if len(pleas) > 1 else ""
        yield from wrapped(styled(f"{_('Enter: yes. Del: no.')} {more}", WARNING), width)


def _help(width: int) -> Iterator[Content]:
    yield styled(_("If a phone cannot connect"), ACCENT)
    for cure in (
        _("Put it on the laptop's Wi-Fi, and turn off mobile data: phones leave a Wi-Fi with no internet."),
        _("On Windows, allow Python in the firewall, on public networks too."),
        _("Guest networks keep devices apart. Use a phone's hotspot or a travel router, then F7."),
    ):
        yield from wrapped(prose(cure, MUTED), width, "- ")


def _words(invitation: Invitation, width: int) -> Iterator[Content]:
    yield from _pleas(invitation.pleas, width) if invitation.pleas else wrapped(invitation.advice, width)
    names = [styled(f"✓ {name}", STRONG) if is_on else styled(name, MUTED) for name, is_on in invitation.people]
    if names:
        yield from wrapped(Content(", ").join(names), width)
    yield from wrapped(styled(invitation.network, TYPED), width)
    yield BLANK
    yield from _help(width)


def invitation_lines(invitation: Invitation, width: int, height: int) -> Iterator[Content]:
    code = code_lines(invitation.link, invitation.is_ascii)
    room = width - code[0].cell_length - GAP
    if len(code) > height or room < -GAP:
        too_small = _("The code does not fit. Enlarge the window, print badges, or type this link into the phone:")
        yield from wrapped(styled(too_small, WARNING), width)
        yield from wrapped(styled(invitation.link, TYPED), width)
        yield from _words(invitation, width)
        return
    yield from beside(code, list(_words(invitation, room)), gap=GAP) if room >= NARROWEST_TEXT else code
    yield from wrapped(styled(invitation.link, TYPED), width)
    if room < NARROWEST_TEXT:
        yield from _words(invitation, width)


def _networks_of(server: Server) -> dict[str, str]:
    """Each address, with its adapter's name."""
    names: dict[str, str] = {}
    for each in server.addresses():
        names.setdefault(each.address, each.name if each.is_up else _("{adapter}, disconnected", adapter=each.name))
    return names


class PhonesPage(Page):
    BINDINGS = [
        Binding("enter", "answer(True)", priority=True),
        Binding("delete,backspace", "answer(False)", priority=True),
        Binding("tab,right", "next_table(1)", priority=True),
        Binding("shift+tab,left", "next_table(-1)", priority=True),
        Binding("f2", "choose_holder", priority=True),
        Binding("f7", "choose_address", priority=True),
        Binding("ctrl+s,ctrl+ы", "badges", priority=True),
        Binding("f8", "back", priority=True),
    ]

    def __init__(self, server: Server, is_ascii: bool) -> None:
        self._server, self._lobby, self._is_ascii = server, server.lobby, is_ascii
        several = [Key("Tab", _p("key", "Next table"), "screen.next_table(1)")]
        super().__init__(
            Panel(),
            *(several if len(self._lobby.state.tables) > 1 else ()),
            Key("F2", _p("key", "Own code"), "screen.choose_holder"),
            Key("F7", _p("key", "Address"), "screen.choose_address"),
            Key("^S", _p("key", "Badges"), "screen.badges"),
        )
        self._holder = Holder(ONLOOKER, self._lobby.host.session.state.focus)
        self._pleas: list[Plea] = []
        self._refusal = ""
        self._networks = _networks_of(server)
        self.follow()

    def follow(self) -> None:
        lobby = self._lobby
        if lobby.links.key_of(self._holder, lobby.state) is None:
            self._holder = Holder(ONLOOKER, lobby.host.session.state.focus)
        # A newcomer goes to the end, or the GM's Enter would answer what they have not read.
        now = pleas_of(lobby)
        self._pleas = [each for each in self._pleas if each in now] + [each for each in now if each not in self._pleas]
        title, advice = self._about()
        position = lobby.position(self._holder)
        people = position.state.seats if self._holder.who == ONLOOKER else ()
        invitation = Invitation(
            lobby.link_of(self._holder),
            self._refusal or advice,
            self._network(),
            tuple(f"{plea.text} {self._refusal}".strip() for plea in self._pleas),
            tuple((position.name(who), lobby.online[Holder(who)] > 0) for who in people),
            self._is_ascii,
        )
        self.panel.show(title, partial(invitation_lines, invitation), invitation)

    def _about(self) -> tuple[str, str]:
        holder, position = self._holder, self._lobby.position(self._holder)
        if holder.who == GM:
            return _("The GM's own code"), _("Whoever scans it sees every card and gives every command.")
        if holder.who >= 0:
            return position.name(holder.who), _("Whoever scans it plays this seat and sees its cards.")
        title = _("Table {name}", name=position.state.table.name) if len(position.state.tables) > 1 else _("Phones")
        return title, _("Scan this, and pick your name. The GM lets you in with Enter.")

    def _network(self) -> str:
        address = self._server.address
        if address == LOOPBACK:
            return _("No network: phones cannot reach {address}.", address=address)
        said = [f"{address} ({self._networks[address]})" if self._networks.get(address) else address]
        if not self._server.is_in_reach:
            said.append(_("Phones may not reach it. Join a Wi-Fi, then F7."))
        if self._server.may_sleep:
            said.append(_("Turn off the laptop's sleep: it cuts the phones off."))
        return " · ".join(said)

    def on_screen_resume(self) -> None:
        self.follow()

    def action_answer(self, is_yes: bool) -> None:
        self._refusal = ""
        if self._pleas:
            try:
                answer_from_laptop(self._lobby, self._pleas[0], is_yes)
            except Refusal as refusal:
                self._refusal = str(refusal)
        self.follow()

    def action_next_table(self, step: int) -> None:
        tables, here = list(self._lobby.state.tables), self._holder.table
        if here not in tables:
            here, step = self._lobby.host.session.state.focus, 0
        self._holder = Holder(ONLOOKER, tables[(tables.index(here) + step) % len(tables)])
        self.follow()

    def _come_back(self) -> None:
        if self.app.screen is not self:
            self.app.pop_screen()

    async def action_choose_holder(self) -> None:
        def choose(holder: Holder) -> None:
            self._holder = holder
            self._come_back()

        state = self._lobby.state
        here = Holder(ONLOOKER, self._lobby.host.session.state.focus)
        choices = [
            Candidate(_("The table's code"), "", partial(choose, here)),
            *(Candidate(person.name, "", partial(choose, Holder(who))) for who, person in state.people.items()),
            Candidate(_("The GM's own code"), "", partial(choose, Holder(GM))),
        ]
        await self.app.push_screen(Chooser(_("Whose code?"), _("A name"), partial(narrowed, choices)))

    async def action_choose_address(self) -> None:
        def choose(address: str) -> None:
            self._server.give_out(address)
            self._come_back()

        self._networks = _networks_of(self._server)
        choices = [Candidate(address, name, partial(choose, address)) for address, name in self._networks.items()]
        await self.app.push_screen(Chooser(_("Which network are the phones on?"), "", partial(narrowed, choices)))

    async def action_badges(self) -> None:
        async def write(stem: str, paper: Paper) -> str:
            path = unused_path(stem, ".pdf")
            warnings = await asyncio.to_thread(write_badges, badges_of(self._lobby), path, paper)
            caution = _("They work for as long as the laptop's address is {address}.", address=self._server.address)
            return " ".join([_("Written: {file}", file=path), caution, *warnings])

        def choices(typed: str) -> Iterator[Candidate]:
            stem = typed.removesuffix(".pdf") or f"{self._lobby.host.session.path.stem}-{local(BADGES)}"
            yield Candidate("PDF, A4", str(unused_path(stem, ".pdf")), partial(write, stem, "a4"))
            yield Candidate("PDF, Letter", str(unused_path(stem, ".pdf")), partial(write, stem, "letter"))

        await self.app.push_screen(Chooser(_("Print the badges"), _("The file's name, if you like"), choices))
