"""Takes the system's events, and gives a person's input to the game just as a replay will."""

from __future__ import annotations

from typing import Any

import pygame

from .. import clock, frames, window
from ..gabp.session import Json
from ..replay import journal
from . import devices, keyboard, keys, mouse, pads, queue

_BUTTON_NAMES = {number: name for name, number in mouse.BUTTONS.items()}
_PAD_EVENTS = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYAXISMOTION, pygame.JOYHATMOTION)
# The game always believes that it has the focus.
_FOCUS = {
    getattr(pygame, name)
    for name in dir(pygame)
    if name == "ACTIVEEVENT" or name.startswith(("WINDOWFOCUS", "WINDOWENTER", "WINDOWLEAVE", "WINDOWMINI"))
}
# A desktop sends all others by chance, which would make two runs on fixed time differ.
_DELIBERATE = (pygame.VIDEORESIZE, pygame.WINDOWRESIZED, pygame.DROPFILE, pygame.DROPTEXT, pygame.JOYDEVICEADDED)

_get = pygame.event.get
# Stands where a caller's session would.
_PERSON = object()
# What the last key to go down types. The bridge types and repeats that by itself.
_typed = ""
_hats: dict[int, set[str]] = {}


def _perform(**event: object) -> None:
    devices.perform(event, _PERSON, is_outside=True)


def _take_key(event: Any) -> None:
    global _typed
    name, is_down = keys.name_of(event.key), event.type == pygame.KEYDOWN
    text = event.unicode if is_down and event.unicode.isprintable() else ""
    _typed = text if is_down or event.unicode == _typed else _typed
    if name:
        _perform(type="key", key=name, down=is_down, **({"text": text} if text else {}))
    else:
        keyboard.turn(event.key, is_down, text)


def _take_moves(moves: list[Any]) -> None:
    """Those that follow one another count as one."""
    if moves and not clock.is_frozen:
        if mouse.is_captured():
            _perform(type="motion", dx=sum(move.rel[0] for move in moves), dy=sum(move.rel[1] for move in moves))
        elif moves[-1].pos != mouse.place:
            _perform(type="move", x=moves[-1].pos[0], y=moves[-1].pos[1])
        mouse.is_persons = True
    moves.clear()


def _take_button(event: Any) -> None:
    is_down = event.type == pygame.MOUSEBUTTONDOWN
    if event.pos != mouse.place and not mouse.is_captured():
        _perform(type="move", x=event.pos[0], y=event.pos[1])
    if event.button in _BUTTON_NAMES:
        _perform(type="button", button=_BUTTON_NAMES[event.button], clicks=getattr(event, "clicks", 1), down=is_down)
    elif event.button not in (mouse.WHEEL_UP, mouse.WHEEL_DOWN):
        mouse.turn(event.button, is_down)


def _as_pad_events(event: Any) -> list[Json]:
    """By the names that give the game the same numbers again."""
    if event.type == pygame.JOYHATMOTION:
        x, y = event.value
        now = {
            name for name, is_on in (("dpright", x > 0), ("dpleft", x < 0), ("dpup", y > 0), ("dpdown", y < 0)) if is_on
        }
        before, _hats[event.joy] = _hats.get(event.joy, set()), now
        return [{"type": "pad", "button": name, "down": name in now} for name in sorted(now ^ before)]
    if event.type == pygame.JOYAXISMOTION:
        axes = pads.AXES[event.axis : event.axis + 1]
        value = (event.value + 1) / 2 if axes and axes[0].startswith("trigger") else event.value
        return [{"type": "axis", "axis": axis, "value": max(-1, value), "down": value != 0} for axis in axes]
    buttons = pads.BUTTONS[event.button : event.button + 1]
    return [{"type": "pad", "button": name, "down": event.type == pygame.JOYBUTTONDOWN} for name in buttons]


def _take(event: Any) -> None:
    kind = event.type
    if kind in (pygame.KEYDOWN, pygame.KEYUP):
        _take_key(event)
    elif kind == pygame.TEXTINPUT:
        if event.text != _typed:
            _perform(type="text", text=event.text, down=True)
    elif kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        _take_button(event)
    elif kind == pygame.MOUSEWHEEL and event.y:
        _perform(type="wheel", notches=-event.y, down=True)
    elif kind in _PAD_EVENTS:
        # The game keeps its real pad, whose events are only written down.
        if not (clock.is_frozen and kind == pygame.JOYAXISMOTION):
            for noted in _as_pad_events(event):
                journal.add_event({**noted, "device": event.joy}, is_outside=True)
            queue.post(event)
    elif kind == pygame.QUIT:
        # SDL makes this of a signal to stop, too.
        journal.note_closing()
        frames.freeze(False)
        queue.post(event)
    elif kind == pygame.VIDEOEXPOSE and clock.is_fixed:
        window.repaint(is_damaged=True)
    elif kind in _DELIBERATE or not (clock.is_fixed or kind in _FOCUS):
        queue.post(event)


def listen() -> None:
    moves: list[Any] = []
    for event in _get() if pygame.display.get_init() else []:
        if event.type == pygame.MOUSEMOTION:
            moves.append(event)
        else:
            _take_moves(moves)
            _take(event)
    _take_moves(moves)


frames.on_listen.append(listen)
