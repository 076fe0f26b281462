// Paints its window purple and then never answers again.
#include "game.h"

int wmain(void) {
  begin();
  HWND window = open_window(DefWindowProcW, 320, 240);
  MSG message;
  while (PeekMessageW(&message, NULL, 0, 0, PM_REMOVE)) DispatchMessageW(&message);
  FillRect(GetDC(window), &(RECT){0, 0, 320, 240}, CreateSolidBrush(RGB(160, 0, 160)));
  GdiFlush();
  say("ready");
  for (;;) Sleep(INFINITE);
}
