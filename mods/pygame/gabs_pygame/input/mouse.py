"""A pointer of the bridge's own, as events and polling both see it. An agent never moves the desktop's."""

from __future__ import annotations

from typing import Any

import pygame

from .. import clock, frames
from ..patch import replaces
from . import queue

BUTTONS = {"left": 1, "middle": 2, "right": 3}
WHEEL_UP, WHEEL_DOWN = 4, 5

place = (0, 0)
# The last move was one that a person made.
is_persons = False

_held: set[int] = set()
_turned: dict[bool, set[int]] = {True: set(), False: set()}
_moved = (0, 0)
_is_grabbed = _is_relative = False
_set_pos, _set_grab = pygame.mouse.set_pos, pygame.event.set_grab
_set_relative_mode: Any = getattr(pygame.mouse, "set_relative_mode", None)


def _buttons(down: set[int], count: int) -> tuple[bool, ...]:
    return tuple(button in down for button in (1, 2, 3, 6, 7)[:count])


def _go(to: tuple[int, int], by: tuple[int, int], is_touch: bool) -> None:
    global place, is_persons, _moved
    place, is_persons, _moved = to, False, (_moved[0] + by[0], _moved[1] + by[1])
    buttons = tuple(map(int, _buttons(_held, 3)))
    queue.push(pygame.MOUSEMOTION, pos=to, rel=by, buttons=buttons, touch=is_touch, window=None)


def move(x: int, y: int, is_touch: bool = False) -> None:
    _go((x, y), (x - place[0], y - place[1]), is_touch)


def move_by(dx: int, dy: int) -> None:
    """The window's edge stops the pointer, but not the motion."""
    screen = pygame.display.get_surface()
    width, height = screen.get_size() if screen else (1, 1)
    _go((max(0, min(width - 1, place[0] + dx)), max(0, min(height - 1, place[1] + dy))), (dx, dy), False)


def turn(button: int, is_down: bool, clicks: int = 1, is_touch: bool = False) -> None:
    (_held.add if is_down else _held.discard)(button)
    _turned[is_down].add(button)
    kind = pygame.MOUSEBUTTONDOWN if is_down else pygame.MOUSEBUTTONUP
    queue.push(kind, pos=place, button=button, clicks=clicks, touch=is_touch, window=None)


def roll(notches: int) -> None:
    """pygame tells of each notch as a button too, for older games."""
    up = -1 if notches > 0 else 1
    for _ in range(abs(notches)):
        for is_down in (True, False):
            turn(WHEEL_UP if up > 0 else WHEEL_DOWN, is_down)
        queue.push(pygame.MOUSEWHEEL, flipped=False, x=0, y=up, precise_x=0.0, precise_y=up, touch=False, window=None)


def is_captured() -> bool:
    return _is_relative or (_is_grabbed and not pygame.mouse.get_visible())


replaces(pygame.mouse, "get_pos")(lambda desktop=False: place)
replaces(pygame.mouse, "get_pressed")(lambda num_buttons=3, desktop=False: _buttons(_held, num_buttons))
replaces(pygame.mouse, "get_just_pressed")(lambda: _buttons(_turned[True], 5))
replaces(pygame.mouse, "get_just_released")(lambda: _buttons(_turned[False], 5))
replaces(pygame.mouse, "get_relative_mode")(is_captured)
replaces(pygame.event, "get_grab")(lambda: _is_grabbed)


@replaces(pygame.mouse)
def get_rel() -> tuple[int, int]:
    global _moved
    moved, _moved = _moved, (0, 0)
    return moved


@replaces(pygame.mouse)
def set_pos(*to: Any) -> None:
    global place
    x, y = to if len(to) == 2 else to[0]
    place = (int(x), int(y))
    if is_persons and not clock.is_frozen:
        _set_pos(place)


def _hold_real_pointer(is_frozen: bool) -> None:
    """A frozen game could never let the user's pointer go."""
    if pygame.display.get_init() and pygame.display.get_surface():
        _set_grab(_is_grabbed and not is_frozen)
        if _set_relative_mode:
            _set_relative_mode(is_captured() and not is_frozen)


@replaces(pygame.event)
def set_grab(grab: bool) -> None:
    global _is_grabbed
    _is_grabbed = bool(grab)
    _hold_real_pointer(clock.is_frozen)


@replaces(pygame.mouse)
def set_relative_mode(enable: bool) -> None:
    global _is_relative
    _is_relative = bool(enable)
    _hold_real_pointer(clock.is_frozen)


def _forget_turns() -> None:
    for buttons in _turned.values():
        buttons.clear()


frames.on_freeze.append(_hold_real_pointer)
frames.on_end.append(_forget_turns)
