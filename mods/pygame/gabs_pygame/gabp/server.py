"""The bridges that are connected. Nothing is read between two calls of `poll`."""

from __future__ import annotations

import itertools
import os
import select
import socket
from time import monotonic
from typing import Callable

from . import methods
from .connection import Connection
from .session import Json, Session

MOST_SESSIONS = 10
LAST_WORDS_SECONDS = 1

on_leave: list[Callable[[Session], None]] = []
_sessions: list[Session] = []
_listener = socket.socket()
_sequences = {channel: itertools.count() for channel in methods.CHANNELS}


def listen(port: int) -> None:
    # On Windows this option would let another program take the port.
    if os.name != "nt":
        _listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    _listener.bind(("127.0.0.1", port))
    _listener.listen(MOST_SESSIONS)
    _listener.setblocking(False)


def emit(channel: str, payload: Json) -> None:
    event = {"type": "event", "channel": channel, "seq": next(_sequences[channel]), "payload": payload}
    for session in list(_sessions):
        if channel in session.subscriptions:
            session.send(event)


def wait(seconds: float) -> None:
    """Sleeps until there is something to poll for, or the time is up."""
    if not any(session.has_work() or session.connection.is_closed for session in _sessions):
        readers = [session.connection.socket for session in _sessions if session.has_room()]
        writers = [session.connection.socket for session in _sessions if session.connection.unsent]
        select.select([_listener, *readers], writers, [], max(0, seconds))


def poll() -> None:
    try:
        connection = Connection(_listener.accept()[0])
    except OSError:
        pass
    else:
        if len(_sessions) < MOST_SESSIONS:
            _sessions.append(Session(connection, methods.run, methods.interrupts))
        else:
            connection.close(f"{MOST_SESSIONS} are connected already")

    for session in list(_sessions):
        session.step()
        if session.connection.is_closed:
            _sessions.remove(session)
            for listener in on_leave:
                listener(session)


def finish() -> None:
    """Sends what is still owed, before the process ends."""
    deadline = monotonic() + LAST_WORDS_SECONDS
    for connection in (session.connection for session in _sessions):
        while connection.unsent and not connection.is_closed and monotonic() < deadline:
            select.select([], [connection.socket], [], 0.05)
            connection.flush()
