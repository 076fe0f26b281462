"""The keys that are down, as events and polling both see them."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import Any

import pygame

from .. import clock, frames
from ..patch import replaces, wrap
from . import keys, queue

SCANCODES = 512
MOST_POLLED = 200
# Text repeats even if the game has not asked for keys to. These are milliseconds.
TEXT_REPEAT = (500, 33)


@dataclass
class _Repeating:
    code: int
    text: str
    key_due: float
    text_due: float


_held: dict[int, str] = {}
_polled: set[int] = set()
_repeating: _Repeating | None = None
_repeat = (0, 0)
_takes_text = True
# Caps Lock and Num Lock, or whatever the game has set.
_locks = 0


class Pressed(tuple[bool, ...]):
    """Like pygame's own, it has the keys by scancode, and is asked by key."""

    codes: frozenset[int]

    def __getitem__(self, code: Any) -> Any:
        if isinstance(code, slice):
            return super().__getitem__(code)
        if len(_polled) < MOST_POLLED:
            _polled.add(code)
        return code in self.codes


def _pressed(codes: set[int]) -> Pressed:
    down = [False] * SCANCODES
    for code in codes:
        down[keys.scancode_of(code) % SCANCODES] = True
    pressed = Pressed(down)
    pressed.codes = frozenset(codes)
    return pressed


_NONE = _state = _pressed(set())
# The keys that went down or up before this frame, for pygame-ce.
_turned: dict[bool, set[int]] = {True: set(), False: set()}

replaces(pygame.key, "get_pressed")(lambda: _state)
replaces(pygame.key, "get_just_pressed")(lambda: _pressed(_turned[True]) if _turned[True] else _NONE)
replaces(pygame.key, "get_just_released")(lambda: _pressed(_turned[False]) if _turned[False] else _NONE)
replaces(pygame.key, "get_repeat")(lambda: _repeat)


@replaces(pygame.key)
def get_mods() -> int:
    return _locks | sum(keys.MODIFIERS.get(code, 0) for code in _held)


@replaces(pygame.key)
def set_mods(mods: int) -> None:
    global _locks
    _locks = mods


@replaces(pygame.key)
def set_repeat(delay: int = 0, interval: int = 0) -> None:
    global _repeat
    _repeat = (delay, interval or delay) if delay else (0, 0)


def _switching_text(is_on: bool) -> Any:
    def around(real: Any) -> Any:
        def switch() -> None:
            global _takes_text
            _takes_text = is_on
            real()

        return switch

    return around


wrap(pygame.key, "start_text_input", _switching_text(True))
wrap(pygame.key, "stop_text_input", _switching_text(False))


def type_text(text: str) -> None:
    if text and _takes_text:
        queue.push(pygame.TEXTINPUT, text=text, window=None)


def _push(kind: int, code: int, text: str) -> None:
    typed = text or keys.control_character(code)
    queue.push(kind, unicode=typed, key=code, mod=get_mods(), scancode=keys.scancode_of(code), window=None)


def turn(code: int, is_down: bool, text: str) -> None:
    global _state, _repeating, _locks
    _turned[is_down].add(code)
    if is_down:
        _held[code] = text
        _locks ^= {pygame.K_CAPSLOCK: pygame.KMOD_CAPS, pygame.K_NUMLOCK: pygame.KMOD_NUM}.get(code, 0)
        _push(pygame.KEYDOWN, code, text)
        type_text(text)
        if code not in keys.MODIFIERS:
            _repeating = _Repeating(code, text, clock.now() + _repeat[0] / 1000, clock.now() + TEXT_REPEAT[0] / 1000)
    else:
        _push(pygame.KEYUP, code, _held.pop(code, ""))
        if _repeating and _repeating.code == code:
            _repeating = None
    _state = _pressed(set(_held))


def _repeat_key() -> None:
    if not _repeating:
        return
    now = clock.now()
    if _repeat[0] and now + 1e-6 >= _repeating.key_due:
        _repeating.key_due = now + _repeat[1] / 1000
        _push(pygame.KEYDOWN, _repeating.code, _repeating.text)
    if now + 1e-6 >= _repeating.text_due:
        _repeating.text_due = now + TEXT_REPEAT[1] / 1000
        type_text(_repeating.text)


def _forget_turns() -> None:
    for codes in _turned.values():
        codes.clear()


frames.on_begin.append(_repeat_key)
frames.on_end.append(_forget_turns)


def state() -> dict[str, list[str]]:
    """The keys that are down, and those that the game has asked about, which are likely its controls."""

    def names(codes: Any) -> list[str]:
        numbers = (code for code in itertools.islice(codes, MOST_POLLED) if isinstance(code, int))
        return sorted(filter(None, map(keys.name_of, numbers)))

    return {"held": names(_held), "polled": names(_polled)}
