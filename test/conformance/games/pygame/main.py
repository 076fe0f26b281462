"""The conformance game, which ../README.md describes."""

from __future__ import annotations

import random
import sys
import time
import webbrowser
from pathlib import Path

import pygame
from pages import Pages

SIZE = (640, 360)
SAVE = Path(__file__).with_name("save.txt")
KEYS = {
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_LSHIFT: "Shift",
    pygame.K_LCTRL: "lctrl",
    pygame.K_LEFT: "ArrowLeft",
    pygame.K_RIGHT: "ArrowRight",
    pygame.K_UP: "ArrowUp",
    pygame.K_DOWN: "ArrowDown",
}
BUTTONS = {1: "left", 2: "middle", 3: "right"}
TOUCHES = {pygame.FINGERDOWN: "down", pygame.FINGERMOTION: "move", pygame.FINGERUP: "up"}


class Probe:
    def __init__(self) -> None:
        self.frames = self.x = self.turned = self.pads = 0
        self.seconds = self.stick = 0.0
        self.log: list[str] = []
        self.pointer = "0,0"
        self.loaded = SAVE.read_text() if SAVE.exists() else ""
        random.seed()
        self.rolls = [random.randrange(1000000) for _ in range(5)]
        self.menu_frame = -1
        self.is_sabotaged = False
        self.closing = ""

    def clear(self) -> bool:
        self.log = []
        return True

    def show(self, page: str) -> bool:
        pages.current = page
        return True

    def show_at(self, frame: int) -> bool:
        self.menu_frame = frame
        return True

    def capture(self) -> bool:
        pygame.mouse.set_visible(False)
        pygame.event.set_grab(True)
        return True

    def save(self, text: str) -> bool:
        SAVE.write_text(text)
        return True

    def say(self, text: str) -> bool:
        print(text)
        return True

    def beep(self) -> bool:
        beep.stop()
        beep.play()
        return True

    def is_beeping(self) -> bool:
        return beep.get_num_channels() > 0

    def browse(self) -> bool:
        return webbrowser.open("http://127.0.0.1:9/help")

    def numbers(self, count: int) -> list[int]:
        return list(range(1, count + 1))

    def sabotage(self) -> bool:
        self.is_sabotaged = True
        return True

    def on_close(self, how: str) -> bool:
        self.closing = how
        return True


def note(text: str) -> None:
    probe.log.append(f"{probe.frames} {text}")


def place(x: float, y: float) -> str:
    return f"{round(x)},{round(y)}"


def close() -> None:
    if probe.closing == "save":
        probe.save("closed")
    while probe.closing == "hang":
        time.sleep(0.01)
    pages.is_asking = probe.closing == "ask"
    if not pages.is_asking:
        pygame.quit()
        sys.exit()


def handle(event: pygame.event.Event) -> None:
    if event.type == pygame.QUIT:
        close()
    elif event.type == pygame.KEYDOWN:
        note(f"key {'repeat' if event.key in held else 'down'} {KEYS.get(event.key) or pygame.key.name(event.key)}")
        held.add(event.key)
    elif event.type == pygame.KEYUP:
        note(f"key up {KEYS.get(event.key) or pygame.key.name(event.key)}")
        held.discard(event.key)
    elif event.type == pygame.TEXTINPUT:
        note(f"text {event.text}")
    elif event.type == pygame.MOUSEMOTION and pygame.event.get_grab():
        probe.turned += event.rel[0]
    elif event.type == pygame.MOUSEMOTION:
        note(f"move {place(*event.pos)}")
    elif event.type == pygame.MOUSEBUTTONDOWN and event.button in BUTTONS:
        note(f"button down {BUTTONS[event.button]} {place(*event.pos)}")
        if event.button == 1 and (pressed := pages.press(event.pos)):
            note(f"pressed {pressed}")
    elif event.type == pygame.MOUSEBUTTONUP and event.button in BUTTONS:
        note(f"button up {BUTTONS[event.button]} {place(*event.pos)}")
    elif event.type == pygame.MOUSEWHEEL:
        for _ in range(abs(event.y)):
            note(f"wheel {1 if event.y < 0 else -1}")
        pages.scroll(-event.y)
    elif event.type == pygame.JOYDEVICEADDED:
        pads.append(pygame.joystick.Joystick(event.device_index))
        note("pad connected")
    elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
        note(f"pad {'down' if event.type == pygame.JOYBUTTONDOWN else 'up'} {'abxy'[event.button % 4]}")
    elif event.type in TOUCHES:
        note(f"touch {TOUCHES[event.type]} {place(event.x * SIZE[0], event.y * SIZE[1])}")


def poll(name: str, is_down: bool) -> None:
    if is_down != (name in polled):
        polled.symmetric_difference_update({name})
        note(f"poll {'down' if is_down else 'up'} {name}")


def update(seconds: float) -> None:
    probe.frames += 1
    probe.seconds += seconds
    if probe.is_sabotaged:
        raise RuntimeError("FAULT")
    if probe.frames == probe.menu_frame:
        pages.current = "menu"

    keys = pygame.key.get_pressed()
    poll("Space", keys[pygame.K_SPACE])
    poll("ArrowRight", keys[pygame.K_RIGHT])
    poll("Shift", keys[pygame.K_LSHIFT] or keys[pygame.K_RSHIFT])
    poll("left", pygame.mouse.get_pressed()[0])
    poll("pad a", bool(pads and pads[0].get_button(0)))

    if keys[pygame.K_RIGHT]:
        probe.x += 1
    probe.pointer = place(*pygame.mouse.get_pos())
    probe.pads = pygame.joystick.get_count()
    probe.stick = pads[0].get_axis(0) if pads else 0


pygame.init()
pygame.key.set_repeat(500, 33)
screen = pygame.display.set_mode(SIZE)
clock = pygame.time.Clock()
beep = pygame.mixer.Sound("beep.wav")
probe, pages = Probe(), Pages()
held: set[int] = set()
polled: set[str] = set()
pads: list[pygame.joystick.Joystick] = []

while True:
    for event in pygame.event.get():
        handle(event)
    update(clock.tick(60) / 1000)
    screen.fill("#808080")
    pages.draw(screen)
    screen.fill("#ff0000", (probe.x, 340, 20, 20))
    pygame.display.flip()
