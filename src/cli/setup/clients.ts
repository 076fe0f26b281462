import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { claudeCodeObstacles, codexObstacles, geminiObstacles } from './obstacles.ts';

export interface Machine {
  env: NodeJS.ProcessEnv;
  home: string;
  platform: NodeJS.Platform;
}

export const thisMachine = (): Machine => ({ env: process.env, home: homedir(), platform: process.platform });

export interface Client {
  /** Other spellings, in lower case without punctuation. */
  aliases: string[];
  /** The user-level file. */
  path(machine: Machine): string;
  /** The user-level folder of skills, if it reads one. */
  skills?(machine: Machine): string;
  format: 'json' | 'toml';
  /** The key under which the file lists servers. */
  serversKey: string;
  /** Whether an entry says `type: "stdio"`. */
  typed?: boolean;
  /**
   * How an entry passes a variable on: in the list `env_vars`, as its value of today in `env`, or as a
   * reference there. Absent where the server inherits everything.
   */
  forwards?: 'names' | 'values' | ((name: string) => string);
  /** The keys that let the client call GABS's tools without asking. */
  approval?: Record<string, string>;
  /** Given the parsed file, why the client would not use the entry. */
  obstacles?(file: unknown): string[];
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

const claudeCodeFolder = ({ env, home }: Machine): string => env.CLAUDE_CONFIG_DIR || join(home, '.claude');

/** Several clients read this folder beside their own, so a copy in each would be listed twice. */
const sharedSkills = ({ home }: Pick<Machine, 'home'>): string => join(home, '.agents', 'skills');

/** While the file of early versions exists, Claude Code reads no other. */
function claudeCodeFile(machine: Machine): string {
  const early = join(claudeCodeFolder(machine), '.config.json');
  return existsSync(early) ? early : join(machine.env.CLAUDE_CONFIG_DIR || machine.home, '.claude.json');
}

export const CLIENTS = {
  'claude-code': {
    aliases: ['claude', 'claudecli'],
    path: claudeCodeFile,
    skills: (machine: Machine): string => join(claudeCodeFolder(machine), 'skills'),
    format: 'json',
    serversKey: 'mcpServers',
    typed: true,
    obstacles: claudeCodeObstacles,
  },
  'claude-desktop': {
    aliases: ['claudeapp'],
    path: (machine: Machine): string =>
      join(packagedClaudeData(machine) ?? applicationData(machine), 'Claude', 'claude_desktop_config.json'),
    format: 'json',
    serversKey: 'mcpServers',
    forwards: 'values',
  },
  codex: {
    aliases: ['codexcli', 'openaicodex'],
    path: ({ env, home }: Machine): string => join(env.CODEX_HOME || join(home, '.codex'), 'config.toml'),
    skills: sharedSkills,
    format: 'toml',
    serversKey: 'mcp_servers',
    forwards: 'names',
    approval: { default_tools_approval_mode: 'approve' },
    obstacles: codexObstacles,
  },
  cursor: {
    aliases: [],
    path: ({ home }: Machine): string => join(home, '.cursor', 'mcp.json'),
    skills: sharedSkills,
    format: 'json',
    serversKey: 'mcpServers',
    forwards: (name: string): string => `\${env:${name}}`,
  },
  vscode: {
    aliases: ['code', 'visualstudiocode'],
    path: ({ env, home }: Machine): string =>
      join(env.COPILOT_HOME || join(home, '.copilot'), 'mcp-config.json'),
    skills: sharedSkills,
    format: 'json',
    serversKey: 'mcpServers',
    typed: true,
  },
  gemini: {
    aliases: ['geminicli'],
    path: ({ env, home }: Machine): string => join(env.GEMINI_CLI_HOME || home, '.gemini', 'settings.json'),
    skills: ({ env, home }: Machine): string => sharedSkills({ home: env.GEMINI_CLI_HOME || home }),
    format: 'json',
    serversKey: 'mcpServers',
    // It withholds whatever sounds like a credential, XAUTHORITY too, unless the entry names it.
    forwards: (name: string): string => `$${name}`,
    obstacles: geminiObstacles,
  },
} satisfies Record<string, Client>;
