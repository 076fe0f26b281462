"""What GABS asks of this launch."""

import os
import sys
from urllib.parse import unquote


def _path(variable: str) -> str:
    return unquote(os.environ.get(variable, ""))


if not os.environ.get("GABP_TOKEN") or not _path("GABS_PYGAME_DATA"):
    sys.exit("Error: Start this through GABS, with a bridge of type pygame.")

# Taken out, so that a game which prints its environment or starts a program does not pass it on.
token = os.environ.pop("GABP_TOKEN")
port = int(os.environ["GABP_SERVER_PORT"])
data = _path("GABS_PYGAME_DATA")
seed = int(os.environ["GABS_PYGAME_SEED"]) if os.environ.get("GABS_PYGAME_SEED") else None
frozen = os.environ.get("GABS_PYGAME_FROZEN") == "1"
headless = os.environ.get("GABS_PYGAME_HEADLESS") == "1"
has_own_display = os.environ.get("GABS_OWN_DISPLAY") == "1"
journal = _path("GABS_JOURNAL")
probes = _path("GABS_PROBES")
hits = _path("GABS_HITS")
film = _path("GABS_FILM")
film_from = int(os.environ.get("GABS_FILM_FROM") or 0)
real_speed = os.environ.get("GABS_REAL_SPEED") == "1"
