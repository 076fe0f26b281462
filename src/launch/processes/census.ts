import { type Platform, type ProcessInfo, UNKNOWN_START } from '../../os/platform.ts';
import type { Claim } from '../claim/claim.ts';
import { select } from './process-tree.ts';

/** Programs that serve more than one game, whoever starts them. Linux cuts names to 15 characters. */
const SHARED_PROGRAMS = new Set(
  [
    'steam steam.sh steam_osx steamwebhelper epicgameslauncher galaxyclient eadesktop upc battle.net',
    'chrome chromium chromium-browse msedge firefox firefox-bin firefox-esr brave opera vivaldi vivaldi-bin iexplore',
    'windowsterminal gnome-terminal- konsole xfce4-terminal tmux',
    'conhost openconsole explorer wineserver wineserver64',
  ].flatMap((names) => names.split(' ')),
);

const RECOUNTS = 3;

/** The machine's processes at one moment, and what can be asked about each with regard to one launch. */
export interface Census {
  claim: Claim;
  platform: Platform;
  signal: AbortSignal;
  table: ProcessInfo[];
  inJob: ProcessInfo[];
  /** When the launch began, on the scale of `started`, and by how much that may be off. */
  launched: number | undefined;
  tolerance: number;
  /** Whether it may have started since the launch. */
  isNew(process: ProcessInfo): boolean;
  /** Undefined where the system hides its environment. */
  hasToken(process: ProcessInfo): Promise<boolean | undefined>;
  carriersAmong(processes: ProcessInfo[]): Promise<ProcessInfo[]>;
}

/** A store client, browser or terminal. */
export const isSharedProgram = ({ name }: ProcessInfo): boolean =>
  SHARED_PROGRAMS.has(name.toLowerCase().replace(/\.exe$|: server$/, ''));

export async function takeCensus(claim: Claim, platform: Platform, signal: AbortSignal): Promise<Census> {
  let table: ProcessInfo[] = [];
  let jobPids: number[] = [];
  // A launcher can start the game and exit between the two questions, and neither would then be in both answers.
  for (let count = 0; count < RECOUNTS; count++) {
    table = await platform.list(signal);
    jobPids = (claim.job && platform.jobMembers?.(claim.job)) || [];
    if (jobPids.every((member) => table.some(({ pid }) => pid === member))) break;
  }

  const launched = platform.launchStart(claim);
  const isExact = claim.pidStartTime && platform.exactStart(process.pid) !== undefined;
  const tolerance = isExact ? 0 : platform.startTolerance;
  const isNew = ({ started }: ProcessInfo): boolean =>
    launched !== undefined && (started === UNKNOWN_START || started >= launched - tolerance);
  const hasToken = async (process: ProcessInfo): Promise<boolean | undefined> => {
    const { env } = await platform.details(process, signal);
    return env && claim.endpoint !== undefined && env.GABP_TOKEN === claim.endpoint.token;
  };

  return {
    claim,
    platform,
    signal,
    table,
    inJob: table.filter(({ pid }) => jobPids.includes(pid)),
    launched,
    tolerance,
    isNew,
    hasToken,
    async carriersAmong(processes) {
      if (!platform.carriersOf || processes.length === 0) return select(processes, hasToken);
      const pids = await platform.carriersOf(
        `GABP_TOKEN=${claim.endpoint?.token}`,
        processes.map(({ pid }) => pid),
        signal,
      );
      return processes.filter(({ pid }) => pids.includes(pid));
    },
  };
}
