"""Makes any value fit for JSON. What is left out is named in its place, such as "<cycle>"."""

from __future__ import annotations

import enum
import inspect
import itertools
import math
import numbers
import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import pygame

DEEPEST = 24
CHARACTERS_PER_VALUE = 100
SEQUENCES = (pygame.Rect, getattr(pygame, "FRect", pygame.Rect), pygame.Color, pygame.Vector2, pygame.Vector3)


def members(value: Any) -> Mapping[Any, Any] | Collection[Any] | None:
    """What a value holds: by name, in order, or nothing if it is not to be looked into."""
    if isinstance(value, (str, bytes, bytearray, enum.Enum, type)) or inspect.isroutine(value):
        return None
    if isinstance(value, Mapping):
        return value
    if isinstance(value, (*SEQUENCES, pygame.sprite.AbstractGroup)):
        return list(iter(value))
    if isinstance(value, Collection):
        return value if getattr(value, "ndim", 1) else None
    slots = [name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ())]
    fields = {**getattr(value, "__dict__", {}), **{name: getattr(value, name, None) for name in slots}}
    # A name with two underscores, such as a sprite's groups, leads to the whole game.
    shown = {name: field for name, field in fields.items() if "__" not in str(name)}
    return shown if shown and not inspect.ismodule(value) else None


def _name_of(value: object) -> str:
    if isinstance(value, str):
        return value
    # Addresses differ from run to run, and would spoil comparisons.
    return value.name if isinstance(value, enum.Enum) else re.sub(r" at 0x[0-9A-Fa-f]+", "", repr(value))


class _Copier:
    """Copies level by level, so that one huge member does not crowd out its neighbours."""

    def __init__(self, most: int) -> None:
        self.is_truncated = False
        self._values_left, self._characters_left = most, most * CHARACTERS_PER_VALUE
        self._waiting: deque[tuple[Any, Any, tuple[object, ...]]] = deque()

    def copy(self, root: object) -> Any:
        result = self._convert(root, ())
        while self._waiting:
            self._fill(*self._waiting.popleft())
        return result

    def _shorten(self, text: str) -> str:
        room = max(self._characters_left, CHARACTERS_PER_VALUE)
        self._characters_left -= len(text)
        if len(text) <= room:
            return text
        self.is_truncated = True
        return f"{text[:room]}<{len(text) - room} more characters>"

    def _convert(self, value: Any, parents: tuple[object, ...]) -> Any:
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, numbers.Integral):
            return int(value) if int(value).bit_length() < 1024 else "<a huge number>"
        if isinstance(value, numbers.Real):
            return float(value) if math.isfinite(value) else str(value)
        if any(value is parent for parent in parents):
            return "<cycle>"
        inside = members(list(itertools.islice(value, 10**6)) if isinstance(value, Iterator) and not parents else value)
        if inside is None:
            return self._shorten(_name_of(value))
        if len(parents) > DEEPEST:
            self.is_truncated = True
            return "<too deep>"
        target: Any = {} if isinstance(inside, Mapping) else []
        self._waiting.append((inside, target, (*parents, value)))
        return target

    def _fill(self, inside: Any, target: Any, parents: tuple[object, ...]) -> None:
        kept = list(itertools.islice(inside, self._values_left))
        self._values_left -= len(kept)
        more = len(inside) - len(kept)
        self.is_truncated = self.is_truncated or more > 0
        if isinstance(target, list):
            target.extend(self._convert(item, parents) for item in kept)
            target.extend([f"<{more} more>"] if more else [])
            return
        for index, key in enumerate(kept):
            name = self._shorten(_name_of(key))
            target[f"{name}{index}" if name in target else name] = self._convert(inside[key], parents)
        target.update({"<more>": f"<{more} more>"} if more else {})


def plain(value: object, most: int) -> tuple[Any, bool]:
    """Gives a copy with at most this many values, and whether it was cut."""
    copier = _Copier(most)
    return copier.copy(value), copier.is_truncated
