"""The texts on the screen, and the plain values that the game's names lead to. None of the game's code runs."""

from __future__ import annotations

import itertools
import math
import sys
import zlib
from collections import deque
from types import ModuleType, SimpleNamespace
from typing import Any

import pygame

from .. import scope, settings
from ..gabp.session import Json
from ..look.sheets import sheet_of
from ..values import SEQUENCES

MOST_VALUES, MOST_KEYS, MOST_ITEMS, DEEPEST = 1000, 400, 16, 3

_last: dict[str, Json] = {}


def _digest(text: str) -> str:
    """A text may be a password, so only this much of it is kept."""
    return f"#{zlib.crc32(text.encode(errors='replace')) % 65521}"


def _plain(value: Any) -> object:
    kind = type(value)
    if kind is str:
        # An address, and the folder of the saves, differ in each run.
        return None if " at 0x" in value[:200] or settings.data in value else _digest(value[:200])
    if kind is float:
        return value if math.isfinite(value) else str(value)
    if kind is bool or (kind is int and abs(value) < 2**53):
        return value
    return str(tuple(value)) if kind in SEQUENCES else None


def _is_the_games(module: object) -> bool:
    file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    return isinstance(file, str) and scope.is_the_games(file)


def _named(names: Any) -> Json:
    """Constants are left out, since `from pygame.locals import *` brings hundreds."""
    found = ((key, value) for key, value in list(names.items()) if type(key) is str and key[:1].islower())
    return dict(itertools.islice(((key, value) for key, value in found if key.isidentifier()), MOST_KEYS))


def _fields(value: Any) -> Json | None:
    kind = type(value)
    if issubclass(kind, pygame.sprite.AbstractGroup):
        value, kind = list(vars(value).get("spritedict", ())), list
    if kind in (list, tuple, deque):
        return {"length": len(value), **{str(n): item for n, item in enumerate(itertools.islice(value, MOST_ITEMS))}}
    if kind is dict:
        return _named(value) if len(value) <= MOST_KEYS else {"length": len(value)}
    is_open = kind is SimpleNamespace or _is_the_games(
        value if kind is ModuleType else sys.modules.get(kind.__module__)
    )
    return _named(vars(value)) if is_open and kind.__dictoffset__ else None


def _variables() -> dict[str, Json]:
    roots: Json = {}
    for names, _ in scope.layers():
        roots.update({name: value for name, value in _named(names).items() if name not in roots})
    found: dict[str, Json] = {}
    seen: set[int] = set()
    waiting, count = deque([("", roots, 0)]), 0
    while waiting and count < MOST_VALUES:
        owner, fields, depth = waiting.popleft()
        for name, value in fields.items():
            count += 1
            plain = _plain(value)
            if plain is not None:
                found.setdefault(owner, {})[name] = plain
            elif depth < DEEPEST and id(value) not in seen and (inner := _fields(value)):
                seen.add(id(value))
                waiting.append((f"{owner}.{name}" if owner else name, inner, depth + 1))
    return found


def changes() -> Json:
    """What differs from the last time. What has gone is None."""
    global _last
    now, screen = _variables(), pygame.display.get_surface()
    if screen is not None:
        now["the screen"] = {"texts": _digest("".join(mark.text for mark in sheet_of(screen).marks))}
    changed: Json = dict.fromkeys(_last.keys() - now.keys())
    for owner, fields in now.items():
        before = _last.get(owner, {})
        if fields != before:
            changed[owner] = {
                name: fields.get(name) for name in {**before, **fields} if fields.get(name) != before.get(name)
            }
    _last = now
    return changed
