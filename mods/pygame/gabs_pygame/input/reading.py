"""Every way in which a game reads its events."""

from __future__ import annotations

import math
from threading import get_ident
from typing import Any

import pygame

from .. import clock, frames, loop
from ..patch import replaces
from . import person, queue
from .queue import events

_pump = pygame.event.pump


def _refresh(place: loop.Place) -> None:
    if not pygame.display.get_init():
        # It raises what the game would get without the bridge.
        _pump()
    if loop.is_playing():
        loop.read(place, is_empty=not events)
        # On fixed time a person's input comes only between two frames, where a replay can put it too.
        if not clock.is_fixed:
            person.listen()
        queue.add_due()


def _take(eventtype: Any, exclude: Any = None) -> list[Any]:
    taken = [events.popleft() for _ in range(len(events))]
    if eventtype is None and exclude is None:
        return taken
    is_wanted = eventtype is not None
    types = queue.types_in(eventtype if is_wanted else exclude)
    events.extendleft(event for event in reversed(taken) if (event.type in types) != is_wanted)
    return [event for event in taken if (event.type in types) == is_wanted]


def _next() -> Any:
    return events.popleft() if events else pygame.event.Event(pygame.NOEVENT)


@replaces(pygame.event)
def get(eventtype: Any = None, pump: bool = True, exclude: Any = None) -> list[Any]:
    _refresh(loop.caller())
    return _take(eventtype, exclude)


@replaces(pygame.event)
def clear(eventtype: Any = None, pump: bool = True) -> None:
    queue.add_due()
    _take(eventtype)


@replaces(pygame.event)
def pump() -> None:
    _refresh(loop.caller())


@replaces(pygame.event)
def poll() -> Any:
    _refresh(loop.caller())
    return _next()


@replaces(pygame.event)
def peek(eventtype: Any = None, pump: bool = True) -> Any:
    _refresh(loop.caller())
    if eventtype is None:
        return events[0] if events else pygame.event.Event(pygame.NOEVENT)
    types = queue.types_in(eventtype)
    return any(event.type in types for event in list(events))


@replaces(pygame.event)
def wait(timeout: int = 0) -> Any:
    _refresh(loop.caller())
    end = clock.now() + timeout / 1000 if timeout > 0 else math.inf
    while not events and clock.now() < end - 1e-9:
        if get_ident() != loop.thread:
            clock.real_sleep(clock.FRAME)
        elif frames.is_in_turn:
            break
        else:
            loop.wait_for_event(min(end, queue.next_timer()))
            queue.add_due()
    return _next()
