"""Finds where a frame ends. A game has a loop for each menu and no callback, so only its calls can tell."""

from __future__ import annotations

import sys
from threading import get_ident

from . import clock, frames

# A game that waits for less than this in a frame has no speed of its own, and gets 60 frames a second.
SHORTEST_FRAME = 1 / 240
# A longer wait is a pause, which is cut into frames.
LONGEST_WAIT = 0.25
MOST_EMPTY_READS = 100
MOST_UPDATES = 2000

Place = tuple[object, ...]

# The thread that made the window.
thread = get_ident()
# How often this frame has been shown without ending, since more of it may follow.
updates = 0

_has_rate = False
# Since the last frame, the game has read events or waited.
_has_come_round = True
_empty_reads = 0
# For each line that has read events in this frame, how long the game had waited by then.
_reads: dict[Place, float] = {}
_flips: list[Place] = []
# Lines that show a frame which another line then adds to.
_early_flips: set[Place] = set()


def is_playing() -> bool:
    """Whether the caller is the game's loop, and neither another thread nor code that an agent sent."""
    return not frames.is_in_turn and get_ident() == thread


def caller() -> Place:
    """Where the game called the function that calls this, and from where that was called."""
    frame = sys._getframe(2)
    outer = frame.f_back or frame
    return id(frame.f_code), frame.f_lasti, id(outer.f_code), outer.f_lasti


def end_frame() -> None:
    global updates, _has_rate, _has_come_round, _empty_reads
    has_ended = frames.has_started
    if has_ended and not _has_rate and clock.waited < SHORTEST_FRAME:
        clock.spend(clock.frame_began + clock.FRAME - clock.now())
    updates, _has_rate, _has_come_round, _empty_reads = 0, False, False, 0
    _reads.clear()
    _flips.clear()
    frames.take_turn(has_ended)


def end_shown_frame() -> None:
    """The game goes on to something that is no part of showing a frame."""
    if updates and is_playing():
        end_frame()


def shown(place: Place, is_whole: bool) -> None:
    global updates
    is_repeat = place in _flips
    if is_whole and not _has_come_round and not is_repeat and _flips:
        _early_flips.add(_flips[-1])
    elif updates < MOST_UPDATES and (not is_whole or (place in _early_flips and not is_repeat)):
        updates += 1
    else:
        end_frame()
    if is_whole:
        _flips.append(place)


def read(place: Place, is_empty: bool) -> None:
    """The first frame begins at the first read. A loop that reads again without having drawn has had a frame too."""
    global _has_come_round, _empty_reads
    _empty_reads += is_empty
    has_waited = clock.waited > _reads.get(place, clock.waited)
    if updates or has_waited or _empty_reads > MOST_EMPTY_READS or not frames.has_started:
        end_frame()
    _come_round()
    _reads[place] = clock.waited


def _come_round() -> None:
    global _has_come_round
    if not _has_come_round:
        _has_come_round = True
        _flips.clear()


def _wait(seconds: float) -> None:
    if frames.has_started and clock.waited > LONGEST_WAIT:
        end_frame()
    _come_round()
    clock.spend(seconds)


def tick(last: float, length: float) -> None:
    """Waits as a Clock does, until `length` has passed since `last`."""
    global _has_rate
    end_shown_frame()
    _wait(last + length - clock.now())
    _has_rate = _has_rate or length >= SHORTEST_FRAME


def sleep(seconds: float) -> None:
    end_shown_frame()
    end = clock.now() + seconds
    if seconds > LONGEST_WAIT and frames.has_started:
        while end - clock.now() > clock.FRAME:
            clock.spend(clock.FRAME)
            end_frame()
    _wait(end - clock.now())


def wait_for_event(due: float) -> None:
    """Passes time for a game that sleeps until its next event. One that a timer drives has a frame for each."""
    if due - clock.frame_began <= LONGEST_WAIT / 2:
        clock.spend(due - clock.now())
        _reads.clear()
    else:
        end_frame()
        _come_round()
