"""Making a sound save from a damaged one and its backups. Neither is changed."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem
from gm_tool.core.model.chance import new_secret
from gm_tool.storage.files import is_file, reading
from gm_tool.storage.folders import SAVE_SUFFIX, make_folder, rescues_of
from gm_tool.storage.locks import wait_until_free
from gm_tool.storage.saves.backups import backups_of
from gm_tool.storage.saves.errors import NewerSave, exists_already
from gm_tool.storage.saves.integrity import is_sound
from gm_tool.storage.saves.journal import Entry
from gm_tool.storage.saves.salvage import Salvage, salvage
from gm_tool.storage.saves.save_file import check_header, create_save


class Evening:
    """What several files hold of one evening. A name may have been used for more than one."""

    def __init__(self, source: Path, found: Salvage) -> None:
        self.source, self.secret, self.entries = source, found.secret, dict(found.entries)

    def take_in(self, found: Salvage) -> bool:
        """False if that is of another evening."""
        if self.secret and found.secret and self.secret != found.secret:
            return False
        if any(self.entries.get(number, entry) != entry for number, entry in found.entries.items()):
            return False
        self.secret = self.secret or found.secret
        self.entries.update(found.entries)
        return True

    @property
    def rows(self) -> int:
        """How far it can be told without a gap."""
        rows = next(number for number in count() if number + 1 not in self.entries)
        while rows and self.entries[rows].is_mid_batch:
            rows -= 1
        return rows

    @property
    def is_empty(self) -> bool:
        """The first row only chooses the games."""
        return self.rows <= 1

    def write(self, target: Path) -> None:
        entries = (self.entries[number + 1] for number in range(self.rows))
        if not create_save(target, self.secret or new_secret(), entries):
            raise exists_already(target)

    @property
    def last(self) -> Entry:
        return self.entries[self.rows]


class Recovered(NamedTuple):
    path: Path
    last: Entry
    is_whole: bool
    """Whether it is known to reach the damaged file's last row."""
    is_earlier: bool
    """Whether it is not the evening that the file holds, but one that had its name before."""
    has_new_secret: bool
    others: list[Evening]


def _salvage_save(path: Path) -> Salvage:
    if not is_file(path):
        return Salvage(None, {})
    wait_until_free(path)
    try:
        check_header(path)
    except NewerSave as newer:
        backups = backups_of(path)
        raise FileProblem(str(newer), _("Its latest backup is {file}.", file=backups[0]) if backups else "") from None
    except FileProblem:
        pass
    with reading(path):
        return salvage(path)


def _salvage_backups(path: Path) -> Iterator[tuple[Path, Salvage]]:
    for backup in (*rescues_of(path), *backups_of(path)):
        with suppress(OSError, FileProblem):
            found = _salvage_save(backup)
            if found.entries.keys() - {1}:
                yield backup, found


def _choose(path: Path, own: Evening, earlier: list[Evening]) -> Evening:
    """The file's own evening, unless that was plainly begun in the place of a lost one."""
    if own.is_empty:
        return next(iter(earlier), own)
    longer = [evening for evening in earlier if evening.rows > own.rows]
    return longer[0] if longer and is_sound(path) else own


def piece_together(path: Path, known: Salvage) -> Evening:
    """The evening of which a part is `known`, with what its save and the backups can add."""
    evening = Evening(path, known)
    with suppress(FileProblem):
        evening.take_in(_salvage_save(path))
    for _backup, found in _salvage_backups(path):
        evening.take_in(found)
    return evening


def recover(path: Path, target: Path | None = None) -> Recovered:
    left = _salvage_save(path)
    own = Evening(path, left)
    evenings = [own]
    for backup, found in _salvage_backups(path):
        if not any(evening.take_in(found) for evening in evenings):
            evenings.append(Evening(backup, found))
    played = [evening for evening in evenings if not evening.is_empty]
    chosen = _choose(path, own, [evening for evening in played if evening is not own])
    is_whole = chosen is own and left.last_id == own.rows == len(own.entries) > 0
    if chosen.is_empty and not is_whole:
        raise FileProblem(_("Nothing can be recovered from {file}, and it has no sound backup.", file=path))
    if target is None:
        make_folder(path.parent)
        target = _free_name(path)
    chosen.write(target)
    others = [evening for evening in played if evening is not chosen]
    return Recovered(target, chosen.last, is_whole, chosen is not own, chosen.secret is None, others)


def _free_name(path: Path) -> Path:
    names = (f"{path.stem}-recovered{number if number > 1 else ''}{SAVE_SUFFIX}" for number in count(1))
    return next(path.with_name(name) for name in names if not is_file(path.with_name(name)))
