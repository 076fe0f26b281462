"""GABP frames over a socket that never blocks, since blocking would stop the game."""

from __future__ import annotations

import re
import socket
import sys
import threading

MOST_REQUEST_BYTES = 1024 * 1024
MOST_HEADER_BYTES = 8192
MOST_UNSENT_BYTES = 64 * 1024 * 1024
BACKLOG_BYTES = 1024 * 1024
LENGTH = re.compile(rb"^content-length:[ \t]*(\d{1,12})[ \t]*\r?$", re.IGNORECASE | re.MULTILINE)


class Connection:
    def __init__(self, client: socket.socket) -> None:
        client.setblocking(False)
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = client
        self.unsent = bytearray()
        self.is_closed = False
        self._unread = bytearray()
        # Any of the game's threads may play a sound or raise an error.
        self._sending = threading.RLock()

    def close(self, why: str = "") -> None:
        if why and not self.is_closed:
            print(f"[gabp] Dropped a bridge: {why}.", file=sys.stderr)
        self.is_closed = True
        self.socket.close()

    def is_behind(self) -> bool:
        return len(self.unsent) > BACKLOG_BYTES

    def receive(self) -> bytes | None:
        """The next request's body, if it has all arrived."""
        body = None if self.is_closed else self._take()
        if body is not None or self.is_closed:
            return body
        try:
            chunk = self.socket.recv(256 * 1024)
        except BlockingIOError:
            return None
        except OSError:
            chunk = b""
        if not chunk:
            self.close()
        self._unread += chunk
        return self._take()

    def _take(self) -> bytes | None:
        end = self._unread.find(b"\r\n\r\n", 0, MOST_HEADER_BYTES)
        if end < 0:
            if len(self._unread) > MOST_HEADER_BYTES:
                self.close("its header never ends")
            return None
        length = LENGTH.search(self._unread[:end])
        if not length or int(length[1]) > MOST_REQUEST_BYTES:
            self.close(f"it sent no Content-Length of at most {MOST_REQUEST_BYTES}")
            return None
        start, stop = end + 4, end + 4 + int(length[1])
        if len(self._unread) < stop:
            return None
        body = bytes(self._unread[start:stop])
        del self._unread[:stop]
        return body

    def send(self, body: bytes) -> None:
        with self._sending:
            if len(self.unsent) > MOST_UNSENT_BYTES:
                self.close("it stopped reading")
            if not self.is_closed:
                self.unsent += b"Content-Length: %d\r\nContent-Type: application/json\r\n\r\n%b" % (len(body), body)
                self.flush()

    def flush(self) -> None:
        with self._sending:
            try:
                while self.unsent and not self.is_closed:
                    del self.unsent[: self.socket.send(self.unsent)]
            except BlockingIOError:
                pass
            except OSError:
                self.close()
