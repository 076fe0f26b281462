import { release } from 'node:os';

// WSL runs a Windows program on the Windows side, where it has other variables and another loopback.

// Some AI clients strip WSL's variable, but the kernel's name tells too.
const runsOnWindows = (file: string): boolean =>
  /\.exe$/i.test(file) && (Boolean(process.env.WSL_DISTRO_NAME) || /microsoft/i.test(release()));

/** Only the variables that WSLENV lists cross over. `/p` has a path translated on the way. */
export function wslVariables(
  file: string,
  read: (name: string) => string | undefined,
  names: string[],
): Record<string, string> {
  if (!runsOnWindows(file)) return {};

  const listed = read('WSLENV')?.split(':').filter(Boolean) ?? [];
  const added = names
    .filter((name) => name !== 'WSLENV' && !listed.some((entry) => entry.split('/')[0] === name))
    .map((name) => (name === 'GABS_BRIDGE_PATH' ? `${name}/p` : name));
  return { WSLENV: [...listed, ...added].join(':') };
}

export function wslCautions(file: string): string[] {
  if (!runsOnWindows(file)) return [];
  return [
    "This is a Windows program, and GABS runs in WSL. It can reach the mod's port only with mirrored networking: " +
      'put networkingMode=mirrored under [wsl2] in %UserProfile%\\.wslconfig, then run "wsl --shutdown". ' +
      'It cannot see Windows processes from here, so give the game a stop hook, or run GABS on Windows.',
  ];
}
