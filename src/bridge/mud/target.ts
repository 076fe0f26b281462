/** Where a MUD is, and how to talk to it. */
export interface MudTarget {
  type: 'mud';
  host: string;
  port: number;
  user?: string;
  password?: string;
  commandsPerRound?: number;
  denyCommands?: string[];
  prompts?: Partial<Record<'user' | 'password' | 'kick' | 'failed' | 'dropped', string>>;
  /** For a server that negotiates no charset. */
  encoding?: string;
  gmcpModules?: string[];
}
