"""Sounds and their channels, which follow the game's clock. A frozen game is silent."""

from __future__ import annotations

import math
import os
from typing import Any

import pygame
from pygame import mixer

from .. import clock, frames
from ..input import queue
from ..patch import put, replaces, wrap
from .playing import Playing, name_of

RealSound = mixer.Sound
_real_channel: Any = mixer.Channel
_init, _set_reserved = mixer.init, mixer.set_reserved
_reserved = 0


class _Track:
    """What one channel is doing."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.playing: Playing | None = None
        self.sound: Any = None
        self.queued: Any = None
        self.end_event: int = pygame.NOEVENT

    def play(self, sound: Any, loops: int = 0, maxtime: int = -1, fade_ms: int = 0) -> None:
        length = math.inf if loops < 0 else sound.get_length() * (loops + 1)
        real = _real_channel(self.number)
        # A short sound would be over before anybody could hear it, but one that loops must be there on a resume.
        if not clock.is_frozen or loops < 0:
            real.play(sound, loops, maxtime or -1, fade_ms)
        if clock.is_frozen:
            real.pause()
        self.sound, self.queued = sound, None
        name = getattr(sound, "_gabs_name", None) or name_of(None)
        self.playing = Playing(name, min(length, maxtime / 1000) if maxtime > 0 else length)

    def end(self) -> None:
        if self.playing:
            self.playing = self.sound = None
            if self.end_event:
                queue.push(self.end_event, code=self.number)
            if self.queued:
                self.play(self.queued)

    def is_busy(self) -> bool:
        if self.playing and self.playing.is_over():
            self.end()
        return self.playing is not None


_tracks: dict[int, _Track] = {}


class Channel:
    def __init__(self, id: int) -> None:
        self._real = _real_channel(id)
        self._track = _tracks.setdefault(id, _Track(id))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def play(self, Sound: Any, loops: int = 0, maxtime: int = -1, fade_ms: int = 0) -> None:
        self._track.play(Sound, loops, maxtime, fade_ms)

    def stop(self) -> None:
        self._real.stop()
        self._track.queued = None
        self._track.end()

    def pause(self) -> None:
        self._real.pause()
        if self._track.playing:
            self._track.playing.set_paused(True)

    def unpause(self) -> None:
        if not clock.is_frozen:
            self._real.unpause()
        if self._track.playing:
            self._track.playing.set_paused(False)

    def fadeout(self, time: int) -> None:
        self._real.fadeout(time)
        if self._track.playing:
            self._track.playing.end_within(time / 1000)

    def queue(self, sound: Any) -> None:
        if self._track.is_busy():
            self._track.queued = sound
        else:
            self._track.play(sound)

    def get_busy(self) -> bool:
        clock.look()
        return self._track.is_busy()

    def get_sound(self) -> Any:
        return self._track.sound if self._track.is_busy() else None

    def get_queue(self) -> Any:
        return self._track.queued if self._track.is_busy() else None

    def set_endevent(self, type: int = pygame.NOEVENT) -> None:
        self._track.end_event = type

    def get_endevent(self) -> int:
        return self._track.end_event


def _busy(sound: object = None) -> list[Channel]:
    count = mixer.get_num_channels() if mixer.get_init() else 0
    tracks = [track for track in list(_tracks.values()) if track.number < count and track.is_busy()]
    return [Channel(track.number) for track in tracks if sound is None or track.sound is sound]


@replaces(mixer)
def find_channel(force: bool = False) -> Channel | None:
    numbers = range(_reserved, mixer.get_num_channels())
    free = next((number for number in numbers if number not in _tracks or not _tracks[number].is_busy()), None)
    if free is None and force:
        ages = {number: playing.seconds() for number in numbers if (playing := _tracks[number].playing)}
        free = max(ages, key=ages.__getitem__, default=None)
    return None if free is None else Channel(free)


class Sound(RealSound):
    """Only a subclass is told what a sound was made from."""

    def __init__(self, *given: Any, **named: Any) -> None:
        super().__init__(*given, **named)
        self._gabs_name = name_of(given[0] if given else named.get("file"))


@replaces(RealSound)
def play(self: Any, loops: int = 0, maxtime: int = -1, fade_ms: int = 0) -> Channel | None:
    channel = find_channel()
    if channel:
        channel.set_volume(1.0)
        channel.play(self, loops, maxtime, fade_ms)
    return channel


def _for_each(name: str, is_method: bool) -> Any:
    def act(*given: Any) -> None:
        for channel in _busy(given[0] if is_method else None):
            getattr(channel, name)(*given[is_method:])

    return act


for _name in ("stop", "fadeout"):
    put(RealSound, _name, _for_each(_name, is_method=True))
for _name in ("stop", "fadeout", "pause", "unpause"):
    put(mixer, _name, _for_each(_name, is_method=False))
put(RealSound, "get_num_channels", lambda self: len(_busy(self)))
for _owner in (mixer, pygame):
    replaces(_owner, "Sound")(Sound)
    replaces(_owner, "Channel")(Channel)


@replaces(mixer)
def get_busy() -> bool:
    clock.look()
    return bool(_busy())


@replaces(mixer)
def set_reserved(count: int) -> Any:
    global _reserved
    _reserved = count
    return _set_reserved(count)


@replaces(mixer)
def init(*given: Any, **named: Any) -> None:
    """A machine with no sound device gets a silent one, so that the game plays the same there."""
    try:
        _init(*given, **named)
    except pygame.error:
        os.environ["SDL_AUDIODRIVER"] = "dummy"
        _init(*given, **named)


def _with_mixer(real: Any) -> Any:
    def init_all() -> Any:
        counts = real()
        if mixer.get_init():
            return counts
        os.environ["SDL_AUDIODRIVER"] = "dummy"
        return real()

    return init_all


def _forgetting(real: Any) -> Any:
    def shut_down() -> None:
        _tracks.clear()
        real()

    return shut_down


wrap(pygame, "init", _with_mixer)
wrap(pygame, "quit", _forgetting)
wrap(mixer, "quit", _forgetting)


def _end_those_over() -> None:
    for track in list(_tracks.values()):
        if track.playing and (track.end_event or track.queued):
            track.is_busy()


def _silence(is_frozen: bool) -> None:
    for number in range(mixer.get_num_channels() if mixer.get_init() else 0):
        real, playing = _real_channel(number), _tracks[number].playing if number in _tracks else None
        if is_frozen:
            real.pause()
        elif not playing or playing.is_over():
            real.stop()
        elif not playing.is_paused:
            real.unpause()


queue.sources.append(_end_those_over)
frames.on_freeze.append(_silence)
