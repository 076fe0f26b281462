"""Gives the game the code that probe.py compiled. A probe writes its number once, so nothing is lost in a crash."""

from __future__ import annotations

import builtins
import json
import marshal
import os
from importlib.machinery import SourceFileLoader
from types import CodeType

from . import layer, scope, settings

_compiled: dict[str, tuple[bytes, CodeType]] = {}
_hits = layer.real_open(settings.hits, "ab", buffering=0) if settings.hits else None


def _write(line: str) -> None:
    if _hits:
        _hits.write(f"{line}\n".encode())


def _named(code: CodeType, path: str) -> CodeType:
    """A script may be imported by another path than the one that it was compiled under."""
    if code.co_filename == path:
        return code
    inner = tuple(_named(each, path) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_filename=path, co_consts=inner)


def code_of(path: str) -> CodeType | None:
    """None for a script that must run as it is."""
    if not _hits:
        return None
    found = _compiled.get(os.path.normcase(os.path.realpath(path)))
    if found:
        with layer.real_open(path, "rb") as file:
            if file.read() == found[0]:
                return _named(found[1], path)
    if found or (scope.is_the_games(path) and "-packages" not in path):
        reason = "It changed during the run." if found else "It is not among the project's files."
        _write(json.dumps({"file": os.path.abspath(path), "reason": reason}))
    return None


def start() -> None:
    with layer.real_open(os.path.join(settings.probes, "code"), "rb") as file:
        count, compiled = marshal.loads(file.read())
    _compiled.update(compiled)
    unseen = [True] * count

    def hit(number: int) -> None:
        unseen[number] = False
        _write(str(number))

    vars(builtins).update(__gabs_unseen__=unseen, __gabs_hit__=hit)
    get_code = SourceFileLoader.get_code

    def get_probed_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        return code_of(loader.path) or get_code(loader, name)

    SourceFileLoader.get_code = get_probed_code  # type: ignore[method-assign, assignment]
