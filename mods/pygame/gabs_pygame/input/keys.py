"""The web's names for keys, and pygame's numbers."""

from __future__ import annotations

import string

import pygame

_CONSTANTS = {
    **{f"Arrow{side}": side.upper() for side in ("Left", "Right", "Up", "Down")},
    **{name: name.upper() for name in ("Home", "End", "PageUp", "PageDown", "Escape", "Space", "Tab", "Backspace")},
    **{name: name.upper() for name in ("Delete", "Insert", "CapsLock", "ScrollLock", "PrintScreen", "Pause")},
    **{"Enter": "RETURN", "NumLock": "NUMLOCKCLEAR"},
    **{"Shift": "LSHIFT", "Control": "LCTRL", "Alt": "LALT", "Meta": "LGUI"},
    **{"ShiftRight": "RSHIFT", "ControlRight": "RCTRL", "AltRight": "RALT", "MetaRight": "RGUI"},
    **{"NumpadAdd": "KP_PLUS", "NumpadSubtract": "KP_MINUS", "NumpadMultiply": "KP_MULTIPLY"},
    **{"NumpadDivide": "KP_DIVIDE", "NumpadDecimal": "KP_PERIOD", "NumpadEnter": "KP_ENTER"},
    **{f"Numpad{digit}": f"KP_{digit}" for digit in range(10)},
    **{f"F{number}": f"F{number}" for number in range(1, 13)},
}
# SDL makes the number of a key that types nothing from its scancode, and pygame has no names for these.
_FROM_SCANCODE = 1 << 30
_UNNAMED = {"ContextMenu": 101, **{f"F{number}": 91 + number for number in range(13, 25)}}

_CODES: dict[str, int] = {
    **{name: getattr(pygame, f"K_{constant}") for name, constant in _CONSTANTS.items()},
    **{name: scancode | _FROM_SCANCODE for name, scancode in _UNNAMED.items()},
}
_NAMES = {code: name for name, code in _CODES.items()}
# As on a US keyboard, in the order of the scancodes from 4 on.
_TYPING = string.ascii_lowercase + "1234567890\r\x1b\b\t -=[]\\#;'`,./"
_SCANCODES = {pygame.K_DELETE: 76, **{ord(character): 4 + index for index, character in enumerate(_TYPING)}}

MODIFIERS: dict[int, int] = {
    _CODES[name]: getattr(pygame, f"KMOD_{constant}")
    for name, constant in _CONSTANTS.items()
    if name.startswith(("Shift", "Control", "Alt", "Meta"))
}


def code_of(name: str) -> int:
    return _CODES.get(name) or (ord(name) if len(name) == 1 else pygame.K_UNKNOWN)


def name_of(code: int) -> str | None:
    return _NAMES.get(code) or (chr(code) if 32 < code < 0xD800 else None)


def scancode_of(code: int) -> int:
    return code ^ _FROM_SCANCODE if code & _FROM_SCANCODE else _SCANCODES.get(code, 0)


def control_character(code: int) -> str:
    """What an event has as `unicode` for a key that types no text."""
    return "\r" if code == pygame.K_KP_ENTER else chr(code) if 0 < code < 32 or code == 127 else ""
