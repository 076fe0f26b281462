"""GABS runs this in place of the game's main script, whose path is the first argument."""

import os
import sys

# The game's folder must stay as it is, and the bridge's may be read-only.
sys.dont_write_bytecode = True
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def main() -> None:
    loaded_before = set(sys.modules)
    import pygame

    if pygame.version.vernum[0] < 2:
        advice = f'Upgrade it: "{sys.executable}" -m pip install --upgrade pygame'
        sys.exit(f"Error: This is pygame {pygame.version.ver}, and GABS needs pygame 2. {advice}")

    from gabs_pygame import bridge, script

    bridge.start()
    script.run(sys.argv[1:], loaded_before)


if __name__ == "__main__":
    main()
