"""The events that the game will read. SDL's own queue could not be kept the same from run to run."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Callable

import pygame

from .. import clock
from ..patch import replaces

MOST_KEPT = 4096

events: deque[Any] = deque(maxlen=MOST_KEPT)
# Each adds the events that have come due.
sources: list[Callable[[], None]] = []

_is_all_blocked = False
# The types for which the opposite holds.
_exceptions: set[int] = set()
_has_dropped = False


def types_in(given: Any) -> set[int]:
    return set(given) if isinstance(given, Iterable) else {given}


@replaces(pygame.event)
def get_blocked(eventtype: Any) -> bool:
    return any((kind in _exceptions) != _is_all_blocked for kind in types_in(eventtype))


def _block(eventtype: Any, blocks: bool) -> None:
    global _is_all_blocked
    if eventtype is None:
        _is_all_blocked = blocks
        _exceptions.clear()
    elif blocks == _is_all_blocked:
        _exceptions.difference_update(types_in(eventtype))
    else:
        _exceptions.update(types_in(eventtype))


replaces(pygame.event, "set_blocked")(lambda eventtype: _block(eventtype, True))
replaces(pygame.event, "set_allowed")(lambda eventtype: _block(eventtype, False))


@replaces(pygame.event)
def post(event: Any) -> bool:
    global _has_dropped
    if get_blocked(event.type):
        return False
    if len(events) == MOST_KEPT and not _has_dropped:
        _has_dropped = True
        print(f"GABS: the game has left {MOST_KEPT} events unread, so the oldest are dropped.")
    events.append(event)
    return True


def push(kind: int, **fields: object) -> None:
    post(pygame.event.Event(kind, fields))


@dataclass
class _Timer:
    event: Any
    seconds: float
    due: float
    left: float


_timers: dict[int, _Timer] = {}


@replaces(pygame.time)
def set_timer(event: Any, millis: int, loops: int = 0) -> None:
    event = pygame.event.Event(event) if isinstance(event, int) else event
    _timers.pop(event.type, None)
    if millis > 0:
        _timers[event.type] = _Timer(event, millis / 1000, clock.now() + millis / 1000, loops or math.inf)


def next_timer() -> float:
    return min((timer.due for timer in list(_timers.values())), default=math.inf)


def add_due() -> None:
    now = clock.now() + 1e-9
    while _timers and next_timer() <= now:
        timer = min(_timers.values(), key=lambda one: one.due)
        push(timer.event.type, **timer.event.dict)
        timer.due, timer.left = timer.due + timer.seconds, timer.left - 1
        if timer.left <= 0:
            del _timers[timer.event.type]
    for source in sources:
        source()


def forget() -> None:
    events.clear()
    _timers.clear()


_quit = pygame.quit


@replaces(pygame, "quit")
def shut_down() -> None:
    forget()
    _quit()
