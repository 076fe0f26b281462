"""One bridge. Its requests run one at a time, so a read never overtakes the write before it."""

from __future__ import annotations

import itertools
import json
from collections import deque
from time import monotonic
from typing import Any, Callable

from . import refusal
from .connection import Connection
from .refusal import Refusal

Json = dict[str, Any]

HELLO_SECONDS = 10
MOST_QUEUED = 32
# Counted, since drawing a random number could change the game's own sequence.
_ids = itertools.count(1)


class Request:
    def __init__(self, session: Session, identity: object) -> None:
        self.session = session
        self.on_answer: Callable[[], None] | None = None
        self.is_answered = False
        self._identity = identity

    def answer(self, outcome: Json | Refusal) -> None:
        if self.on_answer:
            self.on_answer()
        self.is_answered = True
        message: Json = {"id": self._identity, "type": "response"}
        if isinstance(outcome, Refusal):
            self.session.send({**message, "error": {"code": outcome.code, "message": outcome.message}})
        else:
            self.session.send({**message, "result": outcome})


class Session:
    def __init__(
        self,
        connection: Connection,
        run: Callable[[str, Json, Request], Json | None],
        interrupts: Callable[[Any], bool],
    ) -> None:
        """`run` gives None if it will answer later. A message that `interrupts` does not wait for that."""
        self.connection = connection
        self.subscriptions: set[str] = set()
        self.is_authenticated = False
        self._run, self._interrupts = run, interrupts
        self._queue: deque[Any] = deque()
        self._current: Request | None = None
        self._since = monotonic()

    def send(self, message: Json) -> None:
        identity = message.get("id") or f"00000000-0000-4000-a000-{next(_ids):012x}"
        self.connection.send(json.dumps({**message, "v": "gabp/1", "id": identity}, separators=(",", ":")).encode())

    def has_room(self) -> bool:
        return len(self._queue) < MOST_QUEUED and not self.connection.is_behind()

    def has_work(self) -> bool:
        return bool(self._queue) and not self._is_waiting() and not self.connection.is_behind()

    def step(self) -> None:
        """Reading goes on while a request waits, which is how a bridge that has left is noticed."""
        self.connection.flush()
        for _ in range(MOST_QUEUED):
            if self.has_work():
                self._current = self._handle(self._queue.popleft())
                continue
            body = self.connection.receive() if self.has_room() else None
            if body is None:
                break
            try:
                message = json.loads(body)
            except (ValueError, RecursionError):
                message = Refusal(refusal.BAD_JSON, "The body is not JSON, or is nested too deeply.")
            if self._is_waiting() and self._interrupts(message):
                self._handle(message)
            else:
                self._queue.append(message)
        if not self.is_authenticated and monotonic() - self._since > HELLO_SECONDS:
            self.connection.close("it sent no valid hello")

    def _is_waiting(self) -> bool:
        return self._current is not None and not self._current.is_answered

    def _handle(self, message: Any) -> Request:
        fields = message if isinstance(message, dict) else {}
        identity, method, params = fields.get("id"), fields.get("method"), fields.get("params", {})
        request = Request(self, identity if isinstance(identity, str) else None)
        outcome: Json | Refusal | None
        try:
            if isinstance(message, Refusal):
                raise message
            if not (isinstance(identity, str) and isinstance(method, str) and fields.get("type") == "request"):
                raise Refusal(refusal.BAD_REQUEST, 'Send an object with a string id, type "request" and a method.')
            if fields.get("v") != "gabp/1":
                raise Refusal(refusal.WRONG_VERSION, 'Send v: "gabp/1".')
            if not isinstance(params, dict):
                raise Refusal(refusal.BAD_PARAMS, "Send params as an object.")
            outcome = self._run(method, params, request)
        except Refusal as refused:
            outcome = refused
        except Exception as error:
            outcome = Refusal(refusal.INTERNAL, f"An error stopped the request, perhaps part-way: {error!r:.4000}")
        if outcome is not None:
            request.answer(outcome)
        return request
