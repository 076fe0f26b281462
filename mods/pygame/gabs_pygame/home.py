"""Gives the game a home of its own in GABS's folder."""

import os

import pygame

from . import settings
from .patch import replaces

HOME = os.path.join(settings.data, "home")
FOLDERS = {
    "XDG_DATA_HOME": ".local/share",
    "XDG_STATE_HOME": ".local/state",
    "XDG_CONFIG_HOME": ".config",
    "XDG_CACHE_HOME": ".cache",
    **({"APPDATA": "AppData/Roaming", "LOCALAPPDATA": "AppData/Local"} if os.name == "nt" else {}),
}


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
