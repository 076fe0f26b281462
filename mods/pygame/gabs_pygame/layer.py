"""Most games save beside their script. What they write there goes to a layer in GABS's folder, and is read from it."""

from __future__ import annotations

import builtins
import io
import os
import pathlib
import shutil
import sys
from collections.abc import Iterator
from typing import Any, Callable

import pygame

from . import settings
from .patch import put, replaces, wrap

LAYER = os.path.join(settings.data, "game")

real_open = io.open
_stat, _listdir = os.stat, os.listdir
_roots: list[str] = []


def _is_there(path: Any) -> bool:
    try:
        _stat(path)
    except (OSError, ValueError):
        return False
    return True


def _is_within(path: str, folder: str) -> bool:
    return os.path.normcase(os.path.join(path, "")).startswith(os.path.normcase(os.path.join(folder, "")))


def _twin(path: Any) -> str | None:
    """Where a path in the game's folder lies in the layer."""
    if not isinstance(path, (str, os.PathLike)):
        return None
    whole = os.path.abspath(os.fsdecode(path))
    root = next((root for root in _roots if _is_within(whole, root)), None)
    if root is None or _is_within(whole, settings.data):
        return None
    return os.path.normpath(os.path.join(LAYER, os.path.relpath(whole, root)))


def _to_read(path: Any) -> Any:
    twin = _twin(path)
    return twin if twin and _is_there(twin) and not (_is_there(path) and os.path.isdir(twin)) else path


def _to_write(path: Any, keeps_content: bool = False) -> Any:
    twin = _twin(path)
    if twin is None:
        return path
    # A folder that the game forgot to make must be missed here too.
    if _is_there(os.path.dirname(os.path.abspath(path))):
        os.makedirs(os.path.dirname(twin), exist_ok=True)
    if keeps_content and not _is_there(twin) and _is_there(path):
        with real_open(path, "rb") as original, real_open(twin, "wb") as copy:
            shutil.copyfileobj(original, copy)
    return twin


def _open(file: Any, mode: str = "r", *more: Any, **named: Any) -> Any:
    if not named.get("opener"):
        file = _to_write(file, "w" not in mode) if set(mode) & set("wax+") else _to_read(file)
    return real_open(file, mode, *more, **named)


class _Open:
    """No plain function, for the reason that _StandIn gives."""

    __call__ = staticmethod(_open)


class _StandIn:
    """A class may keep one of these as an attribute, where a plain function would become a method."""

    def __init__(self, real: Callable[..., Any], function: Callable[..., Any]) -> None:
        self._real, self._function = real, function
        self.__name__ = real.__name__

    def __call__(self, *given: Any, **named: Any) -> Any:
        is_plain = given and not any(value is not None for name, value in named.items() if name.endswith("dir_fd"))
        return self._function(self._real, *given, **named) if is_plain else self._real(*given, **named)


def _reading(real: Any, path: Any, *more: Any, **named: Any) -> Any:
    return real(_to_read(path), *more, **named)


def _listing(real: Any, path: Any) -> Any:
    twin = _twin(path)
    if not twin or not _is_there(twin):
        return real(path)
    return sorted({*_listdir(twin), *(_listdir(path) if _is_there(path) else [])})


class _Entries(Iterator[Any]):
    """As os.scandir gives them."""

    def __init__(self, entries: list[Any]) -> None:
        self._entries = iter(entries)

    def __next__(self) -> Any:
        return next(self._entries)

    def __enter__(self) -> _Entries:
        return self

    def close(self, *_problem: object) -> None:
        self._entries = iter([])

    __exit__ = close


def _scanning(real: Any, path: Any) -> Any:
    twin = _twin(path)
    if not twin or not _is_there(twin):
        return real(path)
    entries = {entry.name: entry for entry in real(twin)}
    for entry in real(path) if _is_there(path) else []:
        if entry.is_dir() or entry.name not in entries:
            entries[entry.name] = entry
    return _Entries([entries[name] for name in sorted(entries)])


def _opening(real: Any, path: Any, flags: int, *more: Any, **named: Any) -> Any:
    writes = flags & (os.O_WRONLY | os.O_RDWR) and not os.path.isdir(path)
    return real(_to_write(path, not flags & os.O_TRUNC) if writes else _to_read(path), flags, *more, **named)


def _making(real: Any, path: Any, *more: Any, **named: Any) -> Any:
    return real(path if _is_there(path) else _to_write(path), *more, **named)


def _removing(real: Any, path: Any, *more: Any, **named: Any) -> None:
    """The game's own file stays, and so shows again."""
    twin = _twin(path)
    if not twin or _is_there(twin) or not _is_there(path):
        real(twin or path, *more, **named)


def _renaming(real: Any, source: Any, target: Any, **_named: Any) -> None:
    real(_to_write(source, keeps_content=True), _to_write(target))


def _connecting(real: Any, path: Any, *more: Any, **named: Any) -> Any:
    is_file = path not in ("", ":memory:") and not named.get("uri")
    return real(_to_write(path, keeps_content=True) if is_file else path, *more, **named)


def _saving(real: Any, surface: Any, path: Any, *more: Any) -> Any:
    return real(surface, _to_write(path), *more)


def cover(folders: list[str]) -> None:
    """From now on a write in these folders goes to the layer, and a read looks there first."""
    _roots.extend(sorted(folders, key=len))
    for owner in (builtins, io):
        put(owner, "open", _Open())

    def route(owner: object, names: str, function: Callable[..., Any]) -> None:
        wrap(owner, names, lambda real: _StandIn(real, function))

    route(os, "stat lstat access chmod utime", _reading)
    route(os, "listdir", _listing)
    route(os, "scandir", _scanning)
    route(os, "open", _opening)
    route(shutil, "rmtree", _removing)
    route(os, "mkdir", _making)
    route(os, "remove unlink rmdir", _removing)
    route(os, "rename replace", _renaming)
    route(pygame.image, "load", _reading)
    route(pygame.image, "save", _saving)
    if sys.platform == "win32":
        # There these do not go through os.stat.
        route(os.path, "exists isfile isdir", _reading)
    # Before Python 3.11, pathlib keeps these functions as they were when it was imported.
    accessor = getattr(pathlib, "_NormalAccessor", None)
    for name in ("stat", "listdir", "scandir", "mkdir", "unlink", "rmdir", "rename", "replace"):
        replaces(accessor, name)(getattr(os, name))
    replaces(accessor, "open")(vars(io if sys.version_info[1] >= 10 else os)["open"])
    try:
        import sqlite3
    except ImportError:
        return
    route(sqlite3, "connect", _connecting)
