"""Every way in which a game reads the time or waits."""

from __future__ import annotations

import asyncio
import math
import subprocess
import time
from collections import deque
from threading import get_ident
from types import SimpleNamespace
from typing import Any, Callable

import pygame

from . import clock, loop, settings
from .patch import put, replaces, wrap

EPOCH = 1704110400

# It naps while it waits for a program, as often as chance has it. SysFont runs one.
put(subprocess, "time", SimpleNamespace(**vars(time)))


def _now() -> float:
    # Another thread looks when it happens to run, which must not move the clock.
    return clock.look() if loop.is_playing() else clock.now()


def _milliseconds(seconds: float) -> int:
    return int(seconds * 1000 + 1e-3)


@replaces(time)
def sleep(seconds: float) -> None:
    if get_ident() != loop.thread or seconds < 0:
        clock.real_sleep(seconds)
    elif loop.is_playing():
        loop.sleep(seconds)
    else:
        clock.spend(seconds)


@replaces(pygame.time, "wait", "delay")
def wait(milliseconds: int) -> int:
    sleep(max(0, milliseconds) / 1000)
    return max(0, milliseconds)


@replaces(pygame.time)
def get_ticks() -> int:
    return _milliseconds(_now())


class Clock:
    def __init__(self) -> None:
        self._last = clock.now()
        self._time = self._raw_time = 0
        self._lengths: deque[float] = deque(maxlen=10)

    def tick(self, framerate: float = 0) -> int:
        length = 1 / framerate if framerate > 0 else 0
        self._raw_time = _milliseconds(clock.now() - self._last)
        if loop.is_playing():
            loop.tick(self._last, length)
        elif get_ident() != loop.thread:
            clock.real_sleep(length)
        last, self._last = self._last, clock.now()
        # Rounded so that the sum stays true.
        self._time = _milliseconds(self._last) - _milliseconds(last)
        self._lengths.append(self._last - last)
        return self._time

    tick_busy_loop = tick

    def get_time(self) -> int:
        return self._time

    def get_rawtime(self) -> int:
        return self._raw_time

    def get_fps(self) -> float:
        total = sum(self._lengths)
        return round(len(self._lengths) / total, 6) if total else 0.0


put(pygame.time, "Clock", Clock)
if hasattr(pygame, "Clock"):
    put(pygame, "Clock", Clock)


def _count_from(name: str, origin: float) -> None:
    # A class may keep one of these as an attribute, where a plain function would become a method.
    class Reader:
        def __init__(self, read: Callable[[], float]) -> None:
            self._read = read

        def __call__(self) -> float:
            return self._read()

    put(time, name, Reader(lambda: origin + _now()))
    put(time, f"{name}_ns", Reader(lambda: math.floor((origin + _now()) * 1e9)))


# Games seed themselves from the date, so each seed has a date of its own.
_count_from("time", time.time() if settings.seed is None else EPOCH + settings.seed % 10**8)
_count_from("monotonic", 1000)
_count_from("perf_counter", 1000)


def _skipping_idle_time(run_once: Callable[[Any], None]) -> Callable[[Any], None]:
    """asyncio would wait in real time for a clock that stands still."""

    def run(self: Any) -> None:
        if not self._ready and self._scheduled and not self._scheduled[0].cancelled() and loop.is_playing():
            loop.sleep(min(loop.LONGEST_WAIT, max(0, self._scheduled[0].when() - self.time()) + 1e-9))
            self.call_soon(lambda: None)
        run_once(self)

    return run


wrap(asyncio.BaseEventLoop, "_run_once", _skipping_idle_time)
