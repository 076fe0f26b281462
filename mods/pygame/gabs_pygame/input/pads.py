"""Gamepads of the bridge's own, as events and polling both see them. Each connects when it is first used."""

from __future__ import annotations

from typing import Any

import pygame

from ..patch import put, replaces
from . import queue

# In the order of their numbers on an Xbox 360 pad.
BUTTONS = ("a", "b", "x", "y", "leftshoulder", "rightshoulder", "back", "start", "leftstick", "rightstick", "guide")
AXES = ("leftx", "lefty", "triggerleft", "rightx", "righty", "triggerright")
FIRST_ID = 100

_real_joystick, _real_count = pygame.joystick.Joystick, pygame.joystick.get_count


def _always(result: object) -> Any:
    return lambda *_given, **_named: result


class Pad:
    """It has the methods of pygame's Joystick."""

    init = quit = stop_rumble = _always(None)
    get_init, rumble = _always(True), _always(False)
    get_name, get_guid = _always("Xbox 360 Controller"), _always("030000005e0400008e02000010010000")
    get_power_level = _always("wired")
    get_numaxes, get_numbuttons = _always(len(AXES)), _always(len(BUTTONS))
    get_numhats, get_numballs = _always(1), _always(0)

    def __init__(self, device: int) -> None:
        self.device = device
        self.values: dict[str, float] = {}

    def get_id(self) -> int:
        return sorted(_pads).index(self.device)

    def get_instance_id(self) -> int:
        return FIRST_ID + self.device

    def get_button(self, button: int) -> bool:
        return button < len(BUTTONS) and bool(self.values.get(BUTTONS[button]))

    def get_axis(self, axis: int) -> float:
        """A trigger at rest is at -1."""
        value = float(self.values.get(AXES[axis], 0))
        return 2 * value - 1 if AXES[axis].startswith("trigger") else value

    def get_hat(self, _hat: int) -> tuple[int, int]:
        right, left, up, down = (int(self.values.get(f"dp{way}", 0)) for way in ("right", "left", "up", "down"))
        return right - left, up - down

    def tell(self, kind: int, **fields: object) -> None:
        queue.push(kind, joy=self.get_id(), instance_id=self.get_instance_id(), **fields)


_pads: dict[int, Pad] = {}


def _pad_at(device: int) -> Pad:
    if device not in _pads:
        pad = _pads[device] = Pad(device)
        queue.push(pygame.JOYDEVICEADDED, device_index=pad.get_id(), guid=pad.get_guid())
    return _pads[device]


def turn(device: int, button: str, is_down: bool) -> None:
    pad = _pad_at(device)
    pad.values[button] = is_down
    if button in BUTTONS:
        pad.tell(pygame.JOYBUTTONDOWN if is_down else pygame.JOYBUTTONUP, button=BUTTONS.index(button))
    else:
        pad.tell(pygame.JOYHATMOTION, hat=0, value=pad.get_hat(0))


def push(device: int, axis: str, value: float) -> None:
    pad = _pad_at(device)
    pad.values[axis] = value
    pad.tell(pygame.JOYAXISMOTION, axis=AXES.index(axis), value=pad.get_axis(AXES.index(axis)))


class _AnyJoystick(type):
    """The bridge's pads come first, since a game for one player takes the first."""

    def __call__(cls, id: int) -> Any:
        return _pads[sorted(_pads)[id]] if 0 <= id < len(_pads) else _real_joystick(id - len(_pads))

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, (Pad, vars(pygame.joystick)["JoystickType"]))


class Joystick(metaclass=_AnyJoystick):
    """A class, since games name it in their annotations."""


put(pygame.joystick, "Joystick", Joystick)
replaces(pygame, "Joystick")(Joystick)
replaces(pygame.joystick, "get_count")(lambda: len(_pads) + _real_count())
