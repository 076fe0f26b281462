// Runs the rest of its command line and exits at once. Before that command, `--wait` has it stay
// until the program ends, and `--in-job FLAGS` has it do so with the program in a job with those limits.
#include "game.h"

static wchar_t *after_word(wchar_t *line) {
  BOOL quoted = FALSE;
  for (; *line && (quoted || *line != L' '); line++) quoted ^= *line == L'"';
  while (*line == L' ') line++;
  return line;
}

int wmain(int count, wchar_t **words) {
  wchar_t *command = after_word(GetCommandLineW());
  BOOL in_job = count > 2 && wcscmp(words[1], L"--in-job") == 0;
  BOOL waits = in_job || (count > 1 && wcscmp(words[1], L"--wait") == 0);
  STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
  PROCESS_INFORMATION child;
  DWORD code = 0;

  if (waits) command = after_word(command);
  if (in_job) command = after_word(command);
  startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  if (!CreateProcessW(NULL, command, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &startup, &child)) {
    say("could not launch: error %lu", GetLastError());
    return 1;
  }

  if (in_job) {
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = wcstoul(words[2], NULL, 0)};
    if (!SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) ||
        !AssignProcessToJobObject(job, child.hProcess))
      return 2;
  }
  ResumeThread(child.hThread);
  if (waits) {
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &code);
  }
  return code;
}
