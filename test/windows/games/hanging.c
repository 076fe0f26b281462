// Paints its window purple and then never answers again.
#include "game.h"

int wmain(void) {
  begin();
  HWND window = open_window(DefWindowProcW, 320, 240);
  MSG message;
  while (PeekMessageW(&message, NULL, 0, 0, PM_REMOVE)) DispatchMessageW(&message);
  HDC canvas = GetDC(window);
  HBRUSH purple = CreateSolidBrush(RGB(160, 0, 160));
  // Again and again, since Wine shows a drawing only at a later one, and forgets what was covered.
  for (int round = 0;; round++) {
    FillRect(canvas, &(RECT){0, 0, 320, 240}, purple);
    GdiFlush();
    if (round == 0) say("ready");
    Sleep(200);
  }
}
