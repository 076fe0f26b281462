"""Puts the bridge together, before any of the game's code runs."""

import importlib
import sys

import pygame

from . import clock, coverage, driver, frames, home, seed, settings
from .gabp import methods, server
from .input import devices, keyboard
from .replay import film, journal

# Each of these replaces a part of pygame or of Python as it is imported.
STAND_INS = ("threads", "timing", "window", "input.reading", "look.drawing", "sound.channels", "sound.music")


def start() -> None:
    home.move_home()
    for name in STAND_INS:
        # Without SDL_mixer, pygame has only a placeholder that raises on use.
        if not name.startswith("sound.") or "pygame.mixer" in sys.modules:
            importlib.import_module(f".{name}", __package__)

    methods.app["version"] = pygame.version.ver
    methods.tools.update(driver.TOOLS)
    methods.components.update(frame=lambda: clock.frames, frozen=lambda: clock.is_frozen, keys=keyboard.state)
    server.on_leave.extend([frames.end_runs_of, devices.release_all])
    if settings.journal:
        journal.start()
    if settings.hits:
        coverage.start()
    if settings.film:
        frames.on_end.append(film.keep_frame)
    if settings.seed is not None:
        seed.settle(settings.seed)
    try:
        server.listen(settings.port)
    except OSError as error:
        sys.exit(f"Error: GABS's bridge cannot listen on port {settings.port}: {error}. Start the game again.")
