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
    env: { LC_ALL: 'C' },
  });
  signal.throwIfAborted();
  return {
    ok: !result.failed,
    stdout: result.stdout ?? '',
    failure: result.stderr || `${file} failed: ${result.originalMessage || result.exitCode}`,
  };
}

/** tree-kill always forces on Windows and crashes where `ps` is missing, so only kills on macOS and Windows use it. */
export async function killTree(pid: number): Promise<void> {
  const { default: treeKill } = await import('tree-kill');
  await new Promise<void>((resolve, reject) =>
    treeKill(pid, 'SIGKILL', (error) => (error ? reject(error) : resolve())),
  );
}
