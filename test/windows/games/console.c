// A console game that prints its arguments and folder, and saves on Ctrl-C unless given --ignore-close.
// With --read-input it ends when its input does, as many servers do.
#include "game.h"

static BOOL WINAPI on_interrupt(DWORD event) {
  say("asked to close");
  if (option(L"--ignore-close")) return TRUE;
  if (option(L"--save-ms")) Sleep(_wtoi(option(L"--save-ms")));
  say("saved");
  ExitProcess(0);
}

int wmain(int count, wchar_t **words) {
  wchar_t folder[MAX_PATH];
  begin();
  SetConsoleCtrlHandler(on_interrupt, TRUE);
  for (int i = 1; i < count; i++) say_text("argument", words[i]);
  GetCurrentDirectoryW(MAX_PATH, folder);
  say_text("folder", folder);
  say("ready");

  if (!option(L"--read-input")) Sleep(INFINITE);
  while (getchar() != EOF) {}
  say("input ended");
  return 7;
}
