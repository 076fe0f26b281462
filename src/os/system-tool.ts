const TIMEOUT_MS = 20_000;

export interface ToolResult {
  ok: boolean;
  stdout: string;
  /** Why it failed, in words. */
  failure: string;
}

/** Runs one of the system's own short-lived programs. */
export async function runSystemTool(file: string, args: string[], signal: AbortSignal): Promise<ToolResult> {
  const { execa } = await import('execa');
  const result = await execa(file, args, {
    reject: false,
    stdin: 'ignore',
    timeout: TIMEOUT_MS,
    cancelSignal: signal,
    // An AI client may have started us with a PATH of its own.
    env: { LC_ALL: 'C', PATH: `${process.env.PATH || '/bin'}:/usr/bin:/bin:/usr/sbin` },
  });
  signal.throwIfAborted();
  return {
    ok: !result.failed,
    stdout: result.stdout ?? '',
    failure: result.stderr || `${file} failed: ${result.originalMessage || result.exitCode}`,
  };
}

/** Only for macOS: tree-kill crashes where `ps` is missing, and on Windows it follows stale parent ids. */
export async function killTree(pid: number): Promise<void> {
  const { default: treeKill } = await import('tree-kill');
  await new Promise<void>((resolve, reject) =>
    treeKill(pid, 'SIGKILL', (error) => (error ? reject(error) : resolve())),
  );
}
