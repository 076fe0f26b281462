import { readdirSync } from 'node:fs';
import { join } from 'node:path';

export interface Machine {
  env: NodeJS.ProcessEnv;
  home: string;
  platform: NodeJS.Platform;
}

export interface Client {
  /** Other spellings, in lower case without punctuation. */
  aliases: string[];
  /** The user-level file. */
  path(machine: Machine): string;
  format: 'json' | 'toml';
  /** The key under which the file lists servers. */
  serversKey: string;
  /** Whether an entry says `type: "stdio"`. */
  typed?: boolean;
  /** How an entry's `env` passes a variable on. Absent where the server inherits it, or it is passed by name. */
  forward?(name: string, value: string): string;
}

function applicationData({ env, home, platform }: Machine): string {
  if (platform === 'win32') return env.APPDATA || join(home, 'AppData', 'Roaming');
  if (platform === 'darwin') return join(home, 'Library', 'Application Support');
  return env.XDG_CONFIG_HOME || join(home, '.config');
}

/** An MSIX install reads a private copy of the roaming folder, and ignores the usual one. */
function packagedClaudeData({ env, home, platform }: Machine): string | undefined {
  if (platform !== 'win32') return undefined;

  const packages = join(env.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'Packages');
  try {
    const installed = readdirSync(packages).find((name) => name.startsWith('Claude_'));
    return installed && join(packages, installed, 'LocalCache', 'Roaming');
  } catch {
    return undefined;
  }
}

export const CLIENTS = {
  'claude-code': {
    aliases: ['claude', 'claudecli'],
    path: ({ env, home }: Machine): string => join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'),
    format: 'json',
    serversKey: 'mcpServers',
    typed: true,
  },
  'claude-desktop': {
    aliases: ['claudeapp'],
    path: (machine: Machine): string =>
      join(packagedClaudeData(machine) ?? applicationData(machine), 'Claude', 'claude_desktop_config.json'),
    format: 'json',
    serversKey: 'mcpServers',
    // It expands no references, so it gets today's values.
    forward: (_name: string, value: string): string => value,
  },
  codex: {
    aliases: ['codexcli', 'openaicodex'],
    path: ({ env, home }: Machine): string => join(env.CODEX_HOME || join(home, '.codex'), 'config.toml'),
    format: 'toml',
    serversKey: 'mcp_servers',
  },
  cursor: {
    aliases: [],
    path: ({ home }: Machine): string => join(home, '.cursor', 'mcp.json'),
    format: 'json',
    serversKey: 'mcpServers',
    forward: (name: string): string => `\${env:${name}}`,
  },
  vscode: {
    aliases: ['code', 'visualstudiocode'],
    path: (machine: Machine): string => join(applicationData(machine), 'Code', 'User', 'mcp.json'),
    format: 'json',
    serversKey: 'servers',
    typed: true,
  },
  gemini: {
    aliases: ['geminicli'],
    path: ({ env, home }: Machine): string => join(env.GEMINI_CLI_HOME || home, '.gemini', 'settings.json'),
    format: 'json',
    serversKey: 'mcpServers',
    // It withholds XAUTHORITY as if it were a credential, unless the entry names it.
    forward: (name: string): string => `$${name}`,
  },
} satisfies Record<string, Client>;
