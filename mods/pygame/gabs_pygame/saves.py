"""Keeps what the game writes in GABS's folder: in a home of its own, and in a layer over the game's folder."""

from __future__ import annotations

import builtins
import io
import os
import shutil
import sys
from typing import Any, Callable

import pygame

from . import settings
from .patch import put, replaces, wrap

HOME = os.path.join(settings.data, "home")
LAYER = os.path.join(settings.data, "game")
FOLDERS = {
    "XDG_DATA_HOME": ".local/share",
    "XDG_STATE_HOME": ".local/state",
    "XDG_CONFIG_HOME": ".config",
    "XDG_CACHE_HOME": ".cache",
    **({"APPDATA": "AppData/Roaming", "LOCALAPPDATA": "AppData/Local"} if os.name == "nt" else {}),
}

real_open = io.open
_stat, _mkdir, _listdir = os.stat, os.mkdir, os.listdir
_roots: list[str] = []


def move_home() -> None:
    """Done here and not at the launch, since Python finds the user's own packages through the real home."""
    cookie = os.path.expanduser("~/.Xauthority")
    if os.path.exists(cookie):
        os.environ.setdefault("XAUTHORITY", cookie)
    os.environ.update(HOME=HOME, USERPROFILE=HOME, CFFIXED_USER_HOME=HOME, APPDATA=HOME)
    for variable, folder in FOLDERS.items():
        os.environ[variable] = os.path.normpath(os.path.join(HOME, folder))
        os.makedirs(os.environ[variable], exist_ok=True)

    # On Windows and macOS, SDL asks the system and not the variables.
    @replaces(getattr(pygame, "system", None))
    def get_pref_path(org: str, app: str) -> str:
        path = os.path.join(os.environ["XDG_DATA_HOME"], org, app, "")
        os.makedirs(path, exist_ok=True)
        return path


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


class _StandIn:
    """A class may keep one of these as an attribute, where a plain function would become a method."""

    def __init__(self, real: Callable[..., Any], function: Callable[..., Any]) -> None:
        self._real, self._function = real, function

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


def _making(real: Any, path: Any, *more: Any, **named: Any) -> Any:
    return real(path if _is_there(path) else _to_write(path), *more, **named)


def _removing(real: Any, path: Any, **_named: Any) -> None:
    """The game's own file stays, and so shows again."""
    twin = _twin(path)
    if not twin or _is_there(twin) or not _is_there(path):
        real(twin or path)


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
        put(owner, "open", _StandIn(real_open, lambda _real, *given, **named: _open(*given, **named)))

    def route(owner: object, names: str, function: Callable[..., Any]) -> None:
        wrap(owner, names, lambda real: _StandIn(real, function))

    route(os, "stat access", _reading)
    route(os, "listdir", _listing)
    route(os, "mkdir", _making)
    route(os, "remove unlink", _removing)
    route(os, "rename replace", _renaming)
    route(pygame.image, "load", _reading)
    route(pygame.image, "save", _saving)
    if sys.platform == "win32":
        # There these do not go through os.stat.
        route(os.path, "exists isfile isdir", _reading)
    try:
        import sqlite3
    except ImportError:
        return
    route(sqlite3, "connect", _connecting)
