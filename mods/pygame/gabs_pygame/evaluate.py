"""Runs an agent's code among the game's names, so that no mistake in it takes the game down."""

from __future__ import annotations

import ast
import builtins
import sys
import traceback
from typing import Any, Callable, TypeVar

from . import scope, watchdog
from .gabp import refusal
from .gabp.refusal import Refusal

FILE = "<eval>"
FUNCTION = "<code>"
Result = TypeVar("Result")

# Names that earlier code made. They stay out of the game's modules.
_kept: dict[str, Any] = {}


def _as_function(body: list[ast.stmt], names: set[str]) -> ast.Module:
    """In a function the code can return. Its names are global there, so that a comprehension sees them too."""
    if body and isinstance(body[-1], ast.Expr):
        body[-1] = ast.copy_location(ast.Return(body[-1].value), body[-1])
    module = ast.parse("def _(): pass")
    function: Any = module.body[0]
    function.name = FUNCTION
    function.body = [ast.Global(sorted(names)) if names else ast.Pass(), *body]
    return ast.fix_missing_locations(module)


class Code:
    """An expression, or statements."""

    def __init__(self, source: str) -> None:
        try:
            tree = ast.parse(source.strip(" "), FILE)
            self._names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
            self._code = compile(_as_function(tree.body, self._names), FILE, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise Refusal(refusal.BAD_PARAMS, f"The code does not parse: {error}") from None

    def run(self, convert: Callable[[Any], Result]) -> Result:
        """`convert` may run the game's code too, and so has the same guard."""
        try:
            return watchdog.limited(lambda: convert(self._run()))
        except BaseException as error:
            lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
            place = f" in line {lines[-1]}" if lines else ""
            raise Refusal(
                refusal.INTERNAL, f"The code failed{place}: {type(error).__name__}: {error!s:.4000}"
            ) from None

    def _run(self) -> Any:
        layers = [*(names for names, _ in scope.layers()), _kept, vars(builtins), sys.modules]
        before = {}
        for name in self._names:
            owner = next((names for names in layers if name in names), None)
            if owner is not None:
                before[name] = owner[name]
        names = dict(before)
        exec(self._code, names)
        try:
            return names[FUNCTION]()
        finally:
            for name in self._names & names.keys():
                is_changed = name not in before or names[name] is not before[name]
                if is_changed and not scope.assign(name, names[name]):
                    _kept[name] = names[name]
