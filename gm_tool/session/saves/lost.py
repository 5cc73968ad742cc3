"""What to offer in place of opening a session whose evening is not in its save."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem
from gm_tool.session.saves.rescue import recover_session
from gm_tool.session.saves.summary import summary_of
from gm_tool.storage.files import is_file
from gm_tool.storage.folders import make_folder, rescue_folder, rescue_name, rescues_of, session_path
from gm_tool.storage.saves.backups import backups_of
from gm_tool.storage.saves.integrity import is_continuation
from gm_tool.storage.saves.save_file import SaveFile


class Offer(NamedTuple):
    label: str
    description: str
    take: Callable[[], tuple[str, str]]
    """Gives the session to open, and what to tell the GM there."""


class Question(NamedTuple):
    text: str
    offers: list[Offer]
    """The likeliest first. The last is to open it as was asked."""


def question_before_opening(reference: str) -> Question | None:
    path = session_path(reference)
    if is_file(path):
        offers = [_resuming(copy) for copy in rescues_of(path) if _goes_on_in(path, copy)]
        text = _("The evening in {name} was rescued, and went on in another file.", name=path.stem)
        anyway = Offer(_("Open it all the same"), path.stem, lambda: (reference, ""))
    else:
        offers = [*map(_resuming, rescues_of(path)), *_restoring(path)]
        text = _("The save of {name} is gone, but there is a copy.", name=path.stem)
        anyway = Offer(_("Start a new session"), path.stem, lambda: (reference, ""))
    return Question(text, [*offers, anyway]) if offers else None


def _goes_on_in(path: Path, copy: Path) -> bool:
    with suppress(FileProblem), closing(SaveFile(copy, read_only=True)) as later:
        try:
            save = SaveFile(path, read_only=True)
        except FileProblem:
            return True
        with closing(save):
            return is_continuation(later, save) and later.last() != save.last()
    return False


def _resuming(copy: Path) -> Offer:
    return Offer(_("Resume {name}", name=copy.stem), summary_of(copy).description, lambda: (str(copy), ""))


def _restoring(path: Path) -> Iterator[Offer]:
    if backups := backups_of(path):
        latest = summary_of(backups[0])
        label = _("Restore it from its backup")
        yield Offer(label, latest.description if latest.ok else "", partial(_restore, path))


def _restore(path: Path) -> tuple[str, str]:

    target = path if path.parent.is_dir() else make_folder(rescue_folder()) / rescue_name(path)
    restored, said = recover_session(path, target)
    return str(restored), said
