"""What is on the screen, and what a press does there."""

from __future__ import annotations

import pygame

WIDTH, HEIGHT = 120, 30
WARES = 20
LIST = pygame.Rect(20, 20, WIDTH, 120)


class Pages:
    def __init__(self) -> None:
        self.current = "blank"
        self.is_asking = False
        self.gold = 100
        self.scrolled = 0
        self.font = pygame.font.Font(None, 20)

    def buttons(self) -> list[tuple[str, pygame.Rect]]:
        """In the order of drawing."""
        tops = []
        if self.current == "menu":
            tops = [("Play hard", 20), ("Play online", 60), ("Shop", 100)]
        elif self.current == "cover":
            tops = [("Sell", 20), ("Quit", 20)]
        elif self.current == "shop":
            tops = [(f"Ware {index + 1}", 20 + index * HEIGHT - self.scrolled) for index in range(WARES)]
        return [(text, pygame.Rect(20, top, WIDTH, HEIGHT)) for text, top in tops]

    def press(self, place: tuple[int, int]) -> str | None:
        under = [text for text, rect in self.buttons() if rect.collidepoint(place)]
        if not under or (self.current == "shop" and not LIST.collidepoint(place)):
            return None
        if self.current == "shop":
            self.gold -= 1
        elif under[-1] == "Shop":
            self.current = "shop"
        return under[-1]

    def scroll(self, notches: int) -> None:
        if self.current == "shop":
            self.scrolled = max(0, min(WARES * HEIGHT - LIST.height, self.scrolled + notches * HEIGHT))

    def label(self, text: str) -> pygame.Surface:
        return self.font.render(text, True, "white")

    def draw(self, screen: pygame.Surface) -> None:
        if self.current == "shop":
            screen.blit(self.label(f"Gold {self.gold}"), (300, 20))
            screen.set_clip(LIST)
        elif self.current == "menu":
            hidden = self.label("Hidden")
            hidden.set_alpha(0)
            screen.blit(hidden, (300, 20))
        elif self.current == "pieces":
            pygame.draw.circle(screen, "blue", (300, 200), 20)
            pygame.draw.circle(screen, color=(0, 0, 255), center=(200, 200), radius=3)
            pygame.draw.rect(screen, "#00ff00", (400, 180, 60, 40), 1)

        for text, rect in self.buttons():
            pygame.draw.rect(screen, (50, 50, 80), rect)
            label = self.label(text)
            screen.blit(label, label.get_rect(center=rect.center))
        screen.set_clip(None)

        if self.is_asking:
            screen.blit(self.label("Really quit?"), (300, 170))
