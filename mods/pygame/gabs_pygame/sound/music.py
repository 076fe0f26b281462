"""The one piece of music, which follows the game's clock as sounds do."""

from __future__ import annotations

import functools
import math
import os
from types import SimpleNamespace
from typing import Any

import pygame
from pygame import mixer

from .. import clock, frames
from ..input import queue
from ..patch import replaces
from .channels import RealSound
from .playing import Playing, name_of

_real = SimpleNamespace(**vars(mixer.music))
_origin: Any = None
_playing: Playing | None = None
_loops, _start = 0, 0.0
_queued: tuple[Any, int] | None = None
_end_event = pygame.NOEVENT


@functools.lru_cache(maxsize=64)
def _length_of(path: Any) -> float | None:
    """Only decoding tells, so this is asked only if the game cares when the music ends."""
    try:
        return RealSound(path).get_length() if isinstance(path, str) else None
    except (pygame.error, OSError):
        return None


def _end() -> None:
    global _playing, _queued
    was_playing, queued, _playing, _queued = _playing, _queued, None, None
    if was_playing and _end_event:
        queue.push(_end_event)
    if was_playing and queued:
        load(queued[0])
        play(queued[1])


def _is_on() -> bool:
    if _playing and mixer.get_init():
        length = math.inf if _loops < 0 else _length_of(_origin)
        if length is None:
            is_over = _playing.is_over() or not (clock.is_frozen or _playing.is_paused or _real.get_busy())
        else:
            is_over = _playing.is_over(length * (_loops + 1) - _start if _loops >= 0 else length)
        if is_over:
            _end()
    return _playing is not None


@replaces(mixer.music)
def load(filename: Any, *more: Any, **named: Any) -> None:
    global _origin, _playing, _queued
    _real.load(filename, *more, **named)
    _origin = os.path.abspath(filename) if isinstance(filename, (str, os.PathLike)) else filename
    _playing = _queued = None


@replaces(mixer.music)
def play(loops: int = 0, start: float = 0.0, fade_ms: int = 0) -> None:
    global _playing, _loops, _start
    _real.play(loops, start, fade_ms)
    _playing, _loops, _start = Playing(name_of(_origin)), loops, start
    _silence(clock.is_frozen)


@replaces(mixer.music, "queue")
def play_next(filename: Any, namehint: str = "", loops: int = 0) -> None:
    global _queued
    _queued = (filename, loops)


@replaces(mixer.music)
def stop() -> None:
    global _queued
    _real.stop()
    _queued = None
    _end()


@replaces(mixer.music)
def unload() -> None:
    stop()
    _real.unload()


@replaces(mixer.music)
def fadeout(time: int) -> None:
    global _queued
    _queued = None
    # SDL makes the next piece wait for a fade, which on fixed time would take real seconds or never end.
    if clock.is_fixed:
        _real.stop()
    else:
        _real.fadeout(time)
    if _playing:
        _playing.end_within(time / 1000)


def _set_paused(paused: bool) -> None:
    if _playing:
        _playing.set_paused(paused)
        _silence(clock.is_frozen)


replaces(mixer.music, "pause")(lambda: _set_paused(True))
replaces(mixer.music, "unpause")(lambda: _set_paused(False))
replaces(mixer.music, "get_endevent")(lambda: _end_event)


@replaces(mixer.music)
def set_endevent(event_type: int = pygame.NOEVENT) -> None:
    global _end_event
    _end_event = event_type


@replaces(mixer.music)
def get_busy() -> bool:
    clock.look()
    return _is_on() and _playing is not None and not _playing.is_paused


@replaces(mixer.music)
def get_pos() -> int:
    return int(_playing.seconds() * 1000 + 1e-3) if _is_on() and _playing else -1


def _silence(is_frozen: bool) -> None:
    if mixer.get_init():
        (_real.pause if is_frozen or not _playing or _playing.is_paused else _real.unpause)()


def _end_if_over() -> None:
    if _end_event or _queued:
        _is_on()


queue.sources.append(_end_if_over)
frames.on_freeze.append(_silence)
