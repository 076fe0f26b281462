"""Fingers of the bridge's own. As on a real screen, the first one is a mouse too."""

from __future__ import annotations

import pygame

from ..gabp.session import Json
from . import mouse, queue

_down: dict[int, tuple[int, int]] = {}
_mouse_finger: int | None = None


def perform(event: Json) -> None:
    global _mouse_finger
    finger, is_down = event["finger"], event["down"]
    is_new = finger not in _down
    if not _down:
        _mouse_finger = finger
    last = _down.pop(finger, None)
    x, y = (event["x"], event["y"]) if "x" in event else last or mouse.place
    from_x, from_y = last or (x, y)
    if is_down:
        _down[finger] = (x, y)

    if finger == _mouse_finger:
        if is_down:
            mouse.move(x, y, is_touch=True)
        if is_new or not is_down:
            mouse.turn(mouse.BUTTONS["left"], is_down, is_touch=True)
        _mouse_finger = finger if is_down else None

    screen = pygame.display.get_surface()
    width, height = screen.get_size() if screen else (1, 1)
    kind = pygame.FINGERUP if not is_down else pygame.FINGERDOWN if is_new else pygame.FINGERMOTION
    shares = {"x": x / width, "y": y / height, "dx": (x - from_x) / width, "dy": (y - from_y) / height}
    queue.push(kind, touch_id=1, finger_id=finger, pressure=float(is_down), window=None, **shares)
