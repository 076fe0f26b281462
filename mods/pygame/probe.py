"""Compiles a game's scripts with a probe before each statement, for coverage. GABS runs this once for a run.

It reads a JSON list of files, and writes the code and a list of its probes into the folder that it is given.
"""

from __future__ import annotations

import ast
import json
import marshal
import os
import re
import sys
import warnings
from importlib.util import decode_source
from types import CodeType
from typing import Any

Json = dict[str, Any]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
# These compile a function's code by rules of their own, which no probe meets.
COMPILERS = re.compile(rb"^[ \t]*(?:import|from)[ \t]+(numba|taichi)\b", re.MULTILINE)


def _runs(statement: ast.stmt) -> bool:
    """Nothing may come before a docstring or an import from the future."""
    if isinstance(statement, ast.Expr):
        return not (isinstance(statement.value, ast.Constant) and isinstance(statement.value.value, str))
    if isinstance(statement, ast.ImportFrom):
        return statement.module != "__future__"
    return not isinstance(statement, (ast.Global, ast.Nonlocal))


class Prober:
    def __init__(self, first: int) -> None:
        self.probes: list[Json] = []
        self._first = first

    def visit(self, node: ast.AST, owners: tuple[str, ...] = ()) -> None:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            owners = (*owners, node.name)
        enters = {"name": ".".join(owners), "line": node.lineno} if isinstance(node, FUNCTIONS) else None
        for field in ("body", "handlers", "cases", "orelse", "finalbody"):
            changed = []
            for child in getattr(node, field, ()):
                is_statement = isinstance(child, ast.stmt) and _runs(child)
                if is_statement and (enters or not self.probes or self.probes[-1]["line"] != child.lineno):
                    changed.append(self._probe(child, enters))
                    enters = None
                self.visit(child, owners)
                changed.append(child)
            if changed:
                setattr(node, field, changed)

    def _probe(self, statement: ast.stmt, enters: Json | None) -> ast.stmt:
        number = self._first + len(self.probes)
        self.probes.append({"line": statement.lineno, **({"enters": enters} if enters else {})})
        probe = ast.parse(f"if __gabs_unseen__[{number}]: __gabs_hit__({number})").body[0]
        for part in ast.walk(probe):
            ast.copy_location(part, statement)
        return probe


def main(folder: str) -> None:
    warnings.simplefilter("ignore")
    scripts: list[Json] = []
    unmeasured: list[Json] = []
    compiled: dict[str, tuple[bytes, CodeType]] = {}
    count = 0
    for path in json.load(sys.stdin.buffer):
        prober = Prober(count)
        try:
            with open(path, "rb") as file:
                source = file.read()
            tree = ast.parse(source, path)
            prober.visit(tree)
            text, code = decode_source(source), compile(tree, path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, OSError, RecursionError) as error:
            unmeasured.append({"file": path, "reason": f"Python cannot compile it: {error}."})
            continue
        compiler = COMPILERS.search(source)
        if compiler:
            unmeasured.append({"file": path, "reason": f"It uses {compiler[1].decode()}."})
            continue
        compiled[os.path.normcase(os.path.realpath(path))] = source, code
        scripts.append({"file": path, "text": text, "probes": prober.probes})
        count += len(prober.probes)

    with open(os.path.join(folder, "code"), "wb") as codes:
        marshal.dump((count, compiled), codes)
    with open(os.path.join(folder, "probed.json"), "w", encoding="ascii") as listing:
        json.dump({"scripts": scripts, "unmeasured": unmeasured}, listing)


if __name__ == "__main__":
    main(sys.argv[1])
