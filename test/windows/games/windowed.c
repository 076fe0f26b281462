// A 320x240 game. It is blue, and Space turns it green and back. A yellow square moves while an
// arrow key is held, which it learns by polling alone. A red square marks the last click.
// It saves when its window is closed, unless given --ignore-close.
// With --green it starts green, and with --topmost it stays above other windows.
#include "game.h"
#include <windowsx.h>

static BOOL green;
static POINT player = {40, 120};
static POINT click = {-100, -100};

static void fill(HDC canvas, RECT area, COLORREF colour) {
  HBRUSH brush = CreateSolidBrush(colour);
  FillRect(canvas, &area, brush);
  DeleteObject(brush);
}

static RECT square(POINT centre) { return (RECT){centre.x - 10, centre.y - 10, centre.x + 10, centre.y + 10}; }

static void paint(HWND window) {
  PAINTSTRUCT painting;
  RECT all;
  HDC canvas = BeginPaint(window, &painting);
  GetClientRect(window, &all);
  fill(canvas, all, green ? RGB(0, 160, 0) : RGB(0, 0, 160));
  fill(canvas, square(player), RGB(255, 255, 0));
  fill(canvas, square(click), RGB(255, 0, 0));
  EndPaint(window, &painting);
}

static void poll_arrows(HWND window) {
  static BOOL held[VK_DOWN + 1];
  for (int key = VK_LEFT; key <= VK_DOWN; key++) {
    BOOL down = GetAsyncKeyState(key) < 0;
    if (down != held[key]) say("polled %s %d", down ? "down" : "up", key);
    held[key] = down;
    if (!down) continue;
    player.x += 2 * ((key == VK_RIGHT) - (key == VK_LEFT));
    player.y += 2 * ((key == VK_DOWN) - (key == VK_UP));
    InvalidateRect(window, NULL, FALSE);
  }
}

static LRESULT CALLBACK handle(HWND window, UINT message, WPARAM w, LPARAM l) {
  int x = GET_X_LPARAM(l), y = GET_Y_LPARAM(l);
  switch (message) {
    case WM_PAINT: paint(window); return 0;
    case WM_TIMER: poll_arrows(window); return 0;
    case WM_KEYDOWN:
      say("key down %d", (int)w);
      if (w == VK_SPACE) green = !green;
      break;
    case WM_KEYUP: say("key up %d", (int)w); break;
    case WM_CHAR: say("char %d", (int)w); break;
    case WM_LBUTTONDOWN:
      say("left down %d %d", x, y);
      click = (POINT){x, y};
      break;
    case WM_LBUTTONUP: say("left up %d %d", x, y); break;
    case WM_LBUTTONDBLCLK: say("left double %d %d", x, y); break;
    case WM_RBUTTONDOWN: say("right down %d %d", x, y); break;
    case WM_MOUSEWHEEL: say("wheel %d", GET_WHEEL_DELTA_WPARAM(w)); break;
    case WM_CLOSE:
      say("asked to close");
      if (option(L"--ignore-close")) return 0;
      say("saved");
      PostQuitMessage(0);
      return 0;
    default: return DefWindowProcW(window, message, w, l);
  }
  InvalidateRect(window, NULL, FALSE);
  return 0;
}

int wmain(void) {
  begin();
  green = option(L"--green") != NULL;
  HWND window = open_window(handle, 320, 240);
  if (option(L"--topmost")) SetWindowPos(window, HWND_TOPMOST, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE);
  UpdateWindow(window);
  SetTimer(window, 1, 10, NULL);
  say("ready");
  return run_messages();
}
