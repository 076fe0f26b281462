"""Stops an agent's code that runs for too long. A signal could not do that on Windows."""

from __future__ import annotations

import _thread
import ctypes
from typing import Callable, TypeVar

from . import clock

MOST_SECONDS = 5
Result = TypeVar("Result")


class Overdue(BaseException):
    def __str__(self) -> str:
        return f"it ran for more than {MOST_SECONDS} s and was stopped"


_lock = _thread.allocate_lock()
# The thread that is watched, and its deadline.
_watched: tuple[int, float] | None = None
_is_started = False


def _raise_in(thread: int, error: type[BaseException] | None) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), error and ctypes.py_object(error))


def _watch() -> None:
    while True:
        clock.real_sleep(0.25)
        with _lock:
            # It is raised again and again, since the code may catch it.
            if _watched and clock.real() > _watched[1]:
                _raise_in(_watched[0], Overdue)


def limited(work: Callable[[], Result]) -> Result:
    global _watched, _is_started
    if not _is_started:
        _is_started = True
        _thread.start_new_thread(_watch, ())
    _watched = thread, deadline = _thread.get_ident(), clock.real() + MOST_SECONDS
    try:
        return work()
    finally:
        with _lock:
            _watched = None
            if clock.real() > deadline:
                _raise_in(thread, None)
