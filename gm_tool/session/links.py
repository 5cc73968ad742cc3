"""Whose link is whose. Each key is drawn from one random secret, so a newcomer has theirs with nothing to write."""

import hmac
import os
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import TableId
from gm_tool.core.model.state import GM, ONLOOKER, State
from gm_tool.session.history.timeline import Timeline
from gm_tool.storage.saves.key_file import SECRET_BYTES, KeyFile

KEY_BYTES = 16


class Holder(NamedTuple):
    """A player, the GM, or the onlookers of one table."""

    who: PersonId
    table: TableId | None = None


def holders(state: State) -> Iterator[Holder]:
    yield Holder(GM)
    yield from (Holder(ONLOOKER, table) for table in state.tables)
    yield from (Holder(who) for who in state.people.by_id)


def _identity(state: State, holder: Holder) -> str | None:
    """An id alone would not do: once an `add` is undone, the next newcomer gets the same one."""
    if holder.who == GM:
        return "gm"
    if holder.table is not None:
        table = state.tables.get(holder.table)
        return f"table {holder.table} {table.first_name or table.name}" if table else None
    person = state.people.by_id.get(holder.who)
    return f"person {holder.who} {person.first_name or person.name}" if person else None


class Links:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, save = timeline, timeline.save
        evening = sha256(b"phones" + save.secret + str(save.entry(1).at).encode()).hexdigest()[:24]
        self._file = KeyFile(save.path, evening)
        self._keys = self._file.read() or self._file.fresh()
        self._file.write(self._keys)
        self._stamp = self._file.stamp()
        self._holders: dict[bytes, Holder] = {}
        self._indexed: object = None

    def follow(self) -> bool:
        """Whether a link has been revoked since this was last asked, by any program."""
        if (stamp := self._file.stamp()) == self._stamp:
            return False
        old, self._stamp = self._keys, stamp
        self._keys = self._file.read() or old
        return self._keys != old

    def key_of(self, holder: Holder, state: State) -> str | None:
        if (identity := _identity(state, holder)) is None:
            return None
        secret = self._keys.replaced.get(identity, self._keys.secret)
        return urlsafe_b64encode(hmac.digest(secret, identity.encode(), sha256)[:KEY_BYTES]).rstrip(b"=").decode()

    def holder_of(self, key: str, state: State) -> Holder | None:
        sought = _fingerprint(key)
        if (holder := self._holders.get(sought)) is None or self.key_of(holder, state) != key:
            self._index(state)
        return self._holders.get(sought)

    def _index(self, state: State) -> None:
        identities = [_identity(state, holder) for holder in holders(state)]
        if (self._keys, identities) != self._indexed:
            self._indexed = (self._keys, identities)
            self._holders = {_fingerprint(self.key_of(holder, state) or ""): holder for holder in holders(state)}

    def revoke(self, holder: Holder) -> None:
        self.follow()
        identity = _identity(self._timeline.state, holder) or ""
        self._change(replaced={**self._keys.replaced, identity: os.urandom(SECRET_BYTES)})

    def hand_down(self, heir: Timeline) -> None:
        """To a copy of the evening that play goes on in."""
        KeyFile(heir.save.path, self._keys.evening).write(replace(self._keys, session=heir.save.path.stem))

    @property
    def last_place(self) -> tuple[str, int]:
        """The address and port that were last served on, if any."""
        return self._keys.address, self._keys.port

    def remember_place(self, address: str, port: int) -> None:
        self.follow()
        if (address, port) != self.last_place:
            self._change(address=address, port=port)

    def _change(self, **changes: object) -> None:
        keys = replace(self._keys, **changes)
        self._file.write(keys)
        self._keys = keys


def _fingerprint(key: str) -> bytes:
    """Keys are looked up by this, so that the time of a look-up tells nothing of them."""
    return sha256(key.encode(errors="replace")).digest()
