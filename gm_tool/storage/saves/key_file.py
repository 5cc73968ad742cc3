"""The secrets behind the phones' links. They lie beside the save and not in it, so no export gives them away."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from gm_tool.core.language.refusal import FileProblem
from gm_tool.storage.files import write_whole
from gm_tool.storage.folders import data_folders, make_folder

SUFFIX = ".phones"
SECRET_BYTES = 32


class Keys(msgspec.Struct, frozen=True):
    evening: str
    """Tells this evening from an earlier one of the same name."""
    session: str
    secret: bytes
    replaced: dict[str, bytes] = {}
    """A secret of their own for each holder whose link was revoked."""
    address: str = ""
    port: int = 0
    """With `address`, where the links that were given out point."""


class KeyFile:
    def __init__(self, save: Path, evening: str) -> None:
        self._save, self._evening = save, evening
        self._beside = save.with_name(f".{save.stem}{SUFFIX}")
        self._copy, *self._older_copies = (folder / "phones" / f"{evening}{SUFFIX}" for folder in data_folders())

    def stamp(self) -> object:
        """It changes when any program writes the file."""
        with suppress(OSError):
            file = self._beside.stat()
            return file.st_ino, file.st_mtime_ns, file.st_size
        return None

    def read(self) -> Keys | None:
        return next(self._found(), None)

    def _found(self) -> Iterator[Keys]:
        for path in (self._beside, self._copy, *self._older_copies):
            with suppress(OSError, ValueError):
                keys = msgspec.json.decode(path.read_bytes(), type=Keys)
                # The copy is for a save that was rescued or recovered, whose new name begins with the old.
                is_heir = self._save.stem.startswith(f"{keys.session}-")
                if keys.evening == self._evening and (path == self._beside or is_heir):
                    yield keys

    def fresh(self) -> Keys:
        return Keys(self._evening, self._save.stem, os.urandom(SECRET_BYTES))

    def write(self, keys: Keys) -> None:
        _write_private(self._beside, keys)
        with suppress(FileProblem):
            make_folder(self._copy.parent)
            _write_private(self._copy, keys)


def _write_private(path: Path, keys: Keys) -> None:
    write_whole(path, msgspec.json.encode(keys))
    with suppress(OSError):  # A memory stick's file system knows no owners.
        path.chmod(0o600)
