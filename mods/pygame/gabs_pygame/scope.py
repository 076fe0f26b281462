"""The game's names: those of the functions that are running, the innermost first, and those of their modules."""

from __future__ import annotations

import ctypes
import functools
import os
import sys
import sysconfig
from types import FrameType
from typing import Any

import pygame

_FOLDERS = (
    os.path.dirname(os.path.dirname(__file__)),
    os.path.dirname(pygame.__file__),
    os.path.dirname(os.__file__),
    sysconfig.get_path("purelib"),
)
_NOT_THE_GAMES = ("<", *(os.path.join(folder, "") for folder in _FOLDERS))


@functools.cache
def is_the_games(file: str) -> bool:
    return not file.startswith(_NOT_THE_GAMES)


def _running() -> list[FrameType]:
    found = []
    frame: FrameType | None = sys._getframe()
    while frame:
        if is_the_games(frame.f_code.co_filename):
            found.append(frame)
        frame = frame.f_back
    return found


def layers() -> list[tuple[Any, FrameType | None]]:
    """Each is a mapping of names, with its frame if those are a function's locals."""
    running = _running()
    functions = [(frame.f_locals, frame) for frame in running if frame.f_locals is not frame.f_globals]
    modules = [*(frame.f_globals for frame in running), vars(sys.modules["__main__"])]
    return [*functions, *((names, None) for names in {id(names): names for names in modules}.values())]


def assign(name: str, value: object) -> bool:
    """Gives False if the game has no such name."""
    for names, frame in layers():
        if name in names:
            names[name] = value
            # Before Python 3.13, a function's locals are only a copy.
            if frame and isinstance(names, dict):
                ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(frame), 0)
            return True
    return False
