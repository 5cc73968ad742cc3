"""A request that is sent again, because its answer was lost, gets that answer and does not act twice."""

import asyncio
from collections import OrderedDict

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from gm_tool.core.language.limits import check_name_length
from gm_tool.core.language.text import tidy
from gm_tool.core.model.table import MAIN_DESK
from gm_tool.session.requests import digest
from gm_tool.web import limits
from gm_tool.web.gate import Handler, body_of
from gm_tool.web.streams import Viewpoint


class Identified(Struct, kw_only=True):
    """The keys that any POST may have."""

    id: str | int | None = None
    desk: str = MAIN_DESK

    def desk_name(self) -> str:
        return check_name_length(tidy(self.desk))

    def mark(self, viewpoint: Viewpoint) -> str:
        """Each link and each desk has ids of its own."""
        return "" if self.id in (None, "") else digest(viewpoint.key, self.desk, self.id)


def acting_once(handler: Handler) -> Handler:
    """A request that was refused has not acted, so its id is free again."""
    answers: OrderedDict[str, asyncio.Future[Response]] = OrderedDict()

    async def handle(request: Request, viewpoint: Viewpoint) -> Response:
        mark = (await body_of(request, Identified)).mark(viewpoint)
        if not mark:
            return await handler(request, viewpoint)
        if mark not in answers:
            answers[mark] = asyncio.ensure_future(handler(request, viewpoint))
        try:
            response = await answers[mark]
        except Exception:
            answers.pop(mark, None)
            raise
        if len(answers) > limits.ANSWERS_REMEMBERED:
            answers.popitem(last=False)
        return response

    handle.__name__ = handler.__name__
    return handle
