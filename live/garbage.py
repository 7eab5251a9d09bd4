"""How a server frees memory. With 2,000 sockets, a full garbage collection stops it for 0.3 s."""

import ctypes
import gc
import platform

# Python's own third threshold, 10, would allow two a minute, and 100 several while a crowd arrives.
THRESHOLDS = (700, 10, 1000)
FEWEST_CLOSED = 300

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call before any thread starts. Each request has a thread, whose heap would never shrink."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


class Garbage:
    _closed = 0

    def start(self) -> None:
        # What is loaded by now stays for good, and need not be searched by every collection.
        gc.collect()
        gc.freeze()
        gc.set_threshold(*THRESHOLDS)

    def connection_closed(self, *, still_open: int) -> None:
        """Only a full collection frees one, so it is run when they far outnumber the open ones."""
        self._closed += 1
        if self._closed > max(FEWEST_CLOSED, 2 * still_open):
            self._closed = 0
            gc.collect()
            if _glibc:
                _glibc.malloc_trim(0)
