// Waits on a message box, over a window of its own if given --owned, and exits with the button's number.
#include "game.h"

int wmain(void) {
  begin();
  HWND owner = option(L"--owned") ? open_window(DefWindowProcW, 320, 240) : NULL;
  say("ready");
  int button = MessageBoxW(owner, L"Could not load caf\u00e9.pak", L"Fatal error", MB_RETRYCANCEL | MB_ICONERROR);
  say("pressed %d", button);
  return button;
}
