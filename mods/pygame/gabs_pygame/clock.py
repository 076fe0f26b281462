"""The time that the game sees. While it is frozen or seeded, that moves only by what the game waits for."""

import time

from . import settings

real, real_sleep = time.perf_counter, time.sleep

FRAME = 1 / 60
# A loop that waits for the clock must end, so after this many looks in one frame each one takes a moment.
FREE_LOOKS, LOOK_SECONDS = 2000, 1e-5

frames = 0
is_frozen = settings.frozen
is_fixed = settings.frozen or settings.seed is not None
frame_began = 0.0
# How long the game has asked to wait in this frame.
waited = 0.0

_fixed_time = 0.0
_zero = real()
_looks = 0


def now() -> float:
    return _fixed_time if is_fixed else real() - _zero


def look() -> float:
    """The time, as the game itself asks for it."""
    global _looks, _fixed_time
    _looks += 1
    if _looks > FREE_LOOKS:
        _fixed_time += LOOK_SECONDS
    return now()


def spend(seconds: float) -> None:
    global _fixed_time, waited
    if seconds > 0:
        waited += seconds
        if is_fixed:
            _fixed_time += seconds
        else:
            real_sleep(seconds)


def begin_frame() -> None:
    global frame_began, waited, _looks
    frame_began, waited, _looks = now(), 0.0, 0


def end_frame() -> float:
    """Gives the frame's length."""
    global frames
    frames += 1
    length = now() - frame_began
    begin_frame()
    return length


def set_frozen(frozen: bool) -> None:
    """Time goes on from where it stood, so the game never sees a jump."""
    global is_frozen, is_fixed, _fixed_time, _zero
    _fixed_time = now()
    _zero = real() - _fixed_time
    is_frozen, is_fixed = frozen, frozen or settings.seed is not None


def is_hurrying() -> bool:
    return is_frozen and not settings.real_speed
