"""When a server stops for a full garbage collection. With 2,000 sockets, one takes 0.3 s."""

import ctypes
import gc
import platform

# Python's own third threshold, 10, would allow two a minute.
THRESHOLDS = (700, 10, 100)
FEWEST_CLOSED = 300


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
            if platform.libc_ver()[0] == "glibc":
                # It keeps the most that each request's thread ever needed, unless asked.
                ctypes.CDLL(None).malloc_trim(0)
