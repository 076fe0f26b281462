"""Runs the game's main script as Python would, and reports an error that it does not catch."""

from __future__ import annotations

import os
import sys
import threading
import traceback
from importlib.machinery import PathFinder
from types import ModuleType

from . import coverage, layer, scope
from .gabp import server


def _report(error: BaseException) -> None:
    told = traceback.TracebackException.from_exception(error)
    bridge = os.path.dirname(__file__)
    told.stack[:] = [frame for frame in told.stack if not frame.filename.startswith(bridge)]
    own = [(frame.filename, frame.lineno) for frame in told.stack if scope.is_the_games(frame.filename)]
    if isinstance(error, SyntaxError) and error.filename and scope.is_the_games(error.filename):
        own.append((error.filename, error.lineno))
    file, line = own[-1] if own else (None, None)
    text = next((line for line in told.format_exception_only() if not line.startswith(" ")), "").strip()
    stack = [f"{frame.filename}:{frame.lineno}: in {frame.name}" for frame in reversed(told.stack)]
    server.emit("error/raised", {"text": text, "file": file, "line": line, "stack": stack})
    print("".join(told.format()), end="", file=sys.stderr, flush=True)


def _report_thread(failure: threading.ExceptHookArgs) -> None:
    if failure.exc_value and not isinstance(failure.exc_value, SystemExit):
        _report(failure.exc_value)


def _give_way(folder: str, loaded_before: set[str]) -> None:
    """A game may have a queue.py or a platform.py of its own, where the bridge has loaded Python's."""
    for name in set(sys.modules) - loaded_before - set(sys.builtin_module_names):
        spec = None if "." in name or name == "pygame" else PathFinder.find_spec(name, [folder])
        if spec and spec.loader and spec.origin:
            del sys.modules[name]


def run(arguments: list[str], loaded_before: set[str]) -> None:
    path = arguments[0]
    folder = os.path.dirname(os.path.realpath(path))
    main = ModuleType("__main__")
    main.__file__ = path
    sys.argv[:], sys.path[0] = arguments, folder
    if os.path.basename(path) == "__main__.py" and os.path.exists(os.path.join(folder, "__init__.py")):
        # As `python -m` has it.
        sys.path[0], main.__package__ = os.path.split(folder)
    _give_way(sys.path[0], loaded_before)
    # The module that this one replaces must outlive it, since its code is still running.
    sys.modules["gabs_pygame.start"], sys.modules["__main__"] = sys.modules["__main__"], main
    threading.excepthook = _report_thread
    layer.cover([os.path.dirname(path), folder, os.getcwd()])

    try:
        with layer.real_open(path, "rb") as file:
            code = coverage.code_of(path) or compile(file.read(), path, "exec", dont_inherit=True)
        exec(code, vars(main))
    except Exception as error:
        _report(error)
        server.finish()
        # Python would wait for the game's other threads, and the game would pass for healthy.
        if any(not thread.daemon for thread in threading.enumerate() if thread is not threading.current_thread()):
            os._exit(1)
        sys.exit(1)
    finally:
        server.finish()
