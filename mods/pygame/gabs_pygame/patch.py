"""Puts the bridge's functions in the place of pygame's and Python's."""

import ctypes
import gc
from typing import Any, Callable, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def put(owner: object, name: str, value: object) -> None:
    try:
        setattr(owner, name, value)
    except TypeError:
        # A type written in C refuses. A subclass would not do, since pygame makes most surfaces by itself.
        gc.get_referents(vars(owner))[0][name] = value
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(owner))


def replaces(owner: object, *names: str) -> Callable[[Function], Function]:
    """By default the function replaces the one of its own name. One that this pygame lacks is not added."""

    def install(function: Function) -> Function:
        for name in names or [function.__name__]:
            if hasattr(owner, name):
                put(owner, name, function)
        return function

    return install


def wrap(owner: object, names: str, around: Callable[[Any], Callable[..., Any]]) -> None:
    """Replaces each of these functions with what `around` makes of it."""
    for name in names.split():
        if hasattr(owner, name):
            put(owner, name, around(getattr(owner, name)))
