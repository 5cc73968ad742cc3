"""The server, for as long as the GM's screen keeps it running."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import OFF
from gm_tool.core.language.refusal import Refusal
from gm_tool.session.commands.phones import BADGES
from gm_tool.session.host import Host
from gm_tool.tui.base_app import BaseApp
from gm_tool.tui.messages import Waiting
from gm_tool.tui.phones.page import PhonesPage
from gm_tool.web.pleas import pleas_of
from gm_tool.web.server import Server

LOOK_SECONDS = 0.2


class Phones:
    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self.server: Server | None = None
        self._has_news = False
        self._has_failed = False
        self._waiting = ""
        self._stopped: Server | None = None
        app.set_interval(LOOK_SECONDS, self._look)

    async def do(self, what: str, host: Host) -> None:
        """`what` is the word after `phones`."""
        if what == OFF:
            self.stop()
            self._stopped, self._has_failed, self._has_news = None, False, True
            self._app.tell(_("The server for phones is off."))
        elif not isinstance(self._app.screen, PhonesPage):
            server = self.server or self._start(host)
            server.choose_address()
            page = PhonesPage(server, self._app.is_ascii)
            await self._app.push_screen(page)
            if what == BADGES:
                await page.action_badges()

    def _start(self, host: Host) -> Server:
        self.server = Server(host)
        self.server.lobby.listeners.append(self._note_news)
        self._has_news, self._has_failed = True, False
        return self.server

    def stop(self) -> None:
        if server := self.server:
            self.server, self._has_news = None, True
            self._stopped = server
            server.close()

    def resume(self, host: Host) -> None:
        """An evening that goes on in another file keeps its phones."""
        stopped, self._stopped = self._stopped, None
        if stopped is None:
            return
        old, new = stopped.lobby.host.session.timeline, host.session.timeline
        if (old.save.secret, old.last) == (new.save.secret, new.last):
            try:
                stopped.lobby.links.hand_down(new)
                self._start(host)
            except Refusal as refusal:
                self._app.call_later(self._app.tell, str(refusal))

    def _note_news(self) -> None:
        self._has_news = True

    def _give_up(self, failure: str) -> None:
        self.stop()
        self._has_failed = True
        while any(isinstance(screen, PhonesPage) for screen in self._app.screen_stack):
            self._app.pop_screen()
        self._app.call_later(self._app.tell, f"{failure} {_('F8 starts it again, and the phones come back.')}")

    def _notice(self) -> str:
        """For the top of the table's screen."""
        if self._has_failed:
            return _("phones stopped: F8")
        pleas = pleas_of(self.server.lobby) if self.server else []
        names = f"{pleas[0].name}…" if len(pleas) > 1 else "".join(plea.name for plea in pleas)
        return names and _("waiting: {name}", name=names)

    def _look(self) -> None:
        if self.server and self.server.failure:
            self._give_up(self.server.failure)
        # A phone that has walked away from its knock tells nobody.
        if not (self._has_news or self._waiting):
            return
        self._has_news = False
        if (notice := self._notice()) != self._waiting:
            self._waiting = notice
            self._app.post_message(Waiting(notice))
        if isinstance(self._app.screen, PhonesPage):
            self._app.screen.follow()
