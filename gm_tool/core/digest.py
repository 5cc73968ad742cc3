"""SHA-256 from Python's own module, as `random` takes it. hashlib would start OpenSSL, at 4 ms and 1 MB."""

import sys
from typing import TYPE_CHECKING

__all__ = ["sha256"]

if TYPE_CHECKING:
    from hashlib import sha256
else:
    try:
        if sys.version_info >= (3, 12):
            from _sha2 import sha256
        else:
            from _sha256 import sha256
    except ImportError:  # Some systems build Python without it.
        from hashlib import sha256
