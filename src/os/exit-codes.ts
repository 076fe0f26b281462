const MEANINGS: Record<number, string> = {
  2147483651: 'it hit a breakpoint or a failed assertion',
  3221225477: 'an access violation',
  3221225478: 'a file that it had mapped could not be read',
  3221225495: 'it ran out of memory',
  3221225501: 'an illegal instruction, perhaps one that this processor lacks',
  3221225506: 'access was denied',
  3221225595: 'it or one of its DLLs is damaged, or built for another architecture',
  3221225620: 'a division by zero',
  3221225725: 'a stack overflow',
  3221225781: 'a DLL is missing',
  3221225784: 'a DLL lacks a function, so it is probably the wrong version',
  3221225785: 'a DLL lacks a function, so it is probably the wrong version',
  3221225786: 'it was ended by Ctrl-C',
  3221225794: 'a DLL failed to start',
  3221226356: 'its heap is corrupt',
  3221226505: 'it aborted, or overran a buffer',
  3221226525: 'an unhandled exception in a callback',
  3762504530: 'an unhandled .NET exception',
  3765269347: 'an unhandled C++ exception',
};

/** What one of the codes that Windows gives a crashed program means. */
export const meaningOfExitCode = (code: number | undefined): string | undefined => MEANINGS[code ?? 0];

/** An exit code, with its meaning if it has one. */
export function describeExitCode(code: number): string {
  if (code < 0x80000000) return String(code);
  const meaning = MEANINGS[code];
  return `${code} (0x${code.toString(16).toUpperCase()}${meaning ? `: ${meaning}` : ''})`;
}
