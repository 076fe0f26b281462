"""The bridge's turn between two frames, in which it serves its callers until the next frame is due."""

from __future__ import annotations

import math
from typing import Callable, Protocol

from . import clock
from .gabp import server
from .gabp.session import Session

# A window's events are noticed this late at most.
IDLE_SECONDS = 0.02
PAUSE_SECONDS = 0.5
# A game that is stepped looks for requests only this often, since its frames may be shorter than a look.
POLL_SECONDS = 0.002
MOST_CATCH_UP_SECONDS = 0.05


class Run(Protocol):
    session: Session
    is_step: bool

    def begin(self) -> bool:
        """True ends the run, here and in `advance`."""

    def advance(self) -> bool: ...

    def may_end_next(self) -> bool: ...

    def finish(self) -> None: ...


on_end: list[Callable[[], None]] = []
# Called now and then within a turn, and when the game stands still.
on_listen: list[Callable[[], None]] = []
on_rest: list[Callable[[], None]] = []
on_begin: list[Callable[[], None]] = []
on_freeze: list[Callable[[bool], None]] = []

has_started = False
is_in_turn = False
# Whether somebody could look at the frame that is under way.
may_be_seen = True

# The first is under way, and the others wait for it.
_runs: list[Run] = []
_paused_at = _polled_at = _due = -math.inf


def set_frozen(frozen: bool) -> None:
    if frozen != clock.is_frozen:
        clock.set_frozen(frozen)
        for listener in on_freeze:
            listener(frozen)


def pause(paused: bool) -> None:
    """Keeps a running game between two frames for a moment, so that what is seen is what the next plan meets."""
    global _paused_at
    _paused_at = clock.real() if paused else -math.inf


def add_run(run: Run) -> None:
    _runs.append(run)
    if len(_runs) == 1 and run.begin():
        _end_run(run)


def _end_run(run: Run) -> None:
    was_first = _runs[0] is run
    _runs.remove(run)
    run.finish()
    if was_first and _runs and _runs[0].begin():
        _end_run(_runs[0])


def freeze(frozen: bool) -> None:
    """As a caller does it, which ends a step."""
    if _runs and _runs[0].is_step:
        _end_run(_runs[0])
    set_frozen(frozen)


def end_runs_of(session: Session) -> None:
    for run in reversed(_runs[:]):
        if run.session is session:
            _end_run(run)


def _serve() -> None:
    global _polled_at
    server.poll()
    for listener in on_listen:
        listener()
    _polled_at = clock.real()


def _time_to_wait() -> float:
    if clock.is_frozen and not _runs:
        for listener in on_rest:
            listener()
        return IDLE_SECONDS
    if not clock.is_frozen and clock.real() - _paused_at < PAUSE_SECONDS:
        return IDLE_SECONDS
    return 0 if clock.is_hurrying() else min(IDLE_SECONDS, _due - clock.real())


def take_turn(has_frame_ended: bool) -> None:
    global has_started, is_in_turn, may_be_seen, _due
    has_started = is_in_turn = True
    try:
        if has_frame_ended:
            length = clock.end_frame()
            # Fixed time costs nothing, so a game that runs on it is held back here.
            is_held_back = clock.is_fixed and not clock.is_hurrying()
            _due = max(_due, clock.real() - length - MOST_CATCH_UP_SECONDS) + length if is_held_back else -math.inf
            for listener in on_end:
                listener()
            if _runs and _runs[0].advance():
                _end_run(_runs[0])
        else:
            clock.begin_frame()

        if clock.real() - _polled_at > POLL_SECONDS:
            _serve()
        while (seconds := _time_to_wait()) > 0:
            server.wait(seconds)
            _serve()

        may_be_seen = not (_runs and clock.is_hurrying()) or _runs[0].may_end_next()
        for listener in on_begin:
            listener()
    finally:
        is_in_turn = False
