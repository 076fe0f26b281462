// What the test games share. Each reports what happens to it on stdout, a line at a time.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LIFETIME_MS 300000

static inline void say(const char *format, ...) {
  va_list values;
  va_start(values, format);
  vprintf(format, values);
  va_end(values);
  putchar('\n');
  fflush(stdout);
}

static inline void say_text(const char *label, const wchar_t *text) {
  char utf8[4096] = "";
  WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, sizeof utf8, NULL, NULL);
  say("%s [%s]", label, utf8);
}

// The word after `name` among the arguments, "" if it is the last, or NULL if it is absent.
static inline const wchar_t *option(const wchar_t *name) {
  for (int i = 1; i < __argc; i++)
    if (wcscmp(__wargv[i], name) == 0) return i + 1 < __argc ? __wargv[i + 1] : L"";
  return NULL;
}

// Should a test run be killed, its games do not stay for ever.
// With `--exit-on FILE`, the game ends once that file exists, with the code that it holds.
static DWORD WINAPI watch_for_end(void *unused) {
  const wchar_t *path = option(L"--exit-on");
  ULONGLONG until = GetTickCount64() + LIFETIME_MS;
  while (option(L"--forever") || GetTickCount64() < until) {
    unsigned long code;
    FILE *file = path ? _wfopen(path, L"r") : NULL;
    if (file && fscanf(file, "%lu", &code) == 1) ExitProcess(code);
    if (file) fclose(file);
    Sleep(path ? 20 : 1000);
  }
  ExitProcess(99);
}

static inline void begin(void) {
  const wchar_t *path = _wgetenv(L"TEST_PIDS");
  FILE *pids = path ? _wfopen(path, L"ab") : NULL;
  if (pids) {
    fprintf(pids, "%lu\n", GetCurrentProcessId());
    fclose(pids);
  }
  CreateThread(NULL, 0, watch_for_end, NULL, 0, NULL);
}

static inline HWND open_window(WNDPROC handler, int width, int height) {
  WNDCLASSW class = {.lpfnWndProc = handler, .lpszClassName = L"TestGame", .style = CS_DBLCLKS};
  RECT frame = {0, 0, width, height};
  const wchar_t *title = option(L"--title");
  RegisterClassW(&class);
  AdjustWindowRect(&frame, WS_OVERLAPPEDWINDOW, FALSE);
  return CreateWindowW(L"TestGame", title ? title : L"Test game", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 100, 100,
                       frame.right - frame.left, frame.bottom - frame.top, NULL, NULL, NULL, NULL);
}

static inline int run_messages(void) {
  MSG message;
  while (GetMessageW(&message, NULL, 0, 0) > 0) {
    TranslateMessage(&message);
    DispatchMessageW(&message);
  }
  return 0;
}
