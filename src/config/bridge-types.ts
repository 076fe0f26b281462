/** What a way into a game can do, whichever game it is. */
export type Ability =
  /** Its time can be frozen and stepped. */
  | 'frames'
  /** It draws a picture of its own, unless it is headless. */
  | 'picture'
  | 'headless picture'
  | 'input'
  /** The game has a window of its own, which the window tools can reach too. */
  | 'window'
  /** GABS keeps its saves in `${dataDir}`, so copies of it do not meet. */
  | 'saves'
  /** The program that is launched starts a browser, which is a part of the game. */
  | 'own browser'
  /** Its bridge reports the game's errors. */
  | 'errors';

interface BridgeTypeFacts {
  /** The keys of `bridge` that it takes. A type that takes `project` is launched by GABS itself. */
  keys: string[];
  abilities: Ability[];
}

const EXACT_KEYS = ['project', 'headless', 'seed', 'frozen'];
const PLAYABLE: Ability[] = ['frames', 'picture', 'input', 'saves', 'errors'];

const FACTS = {
  gabp: { keys: ['port', 'tokenEnv', 'strict'], abilities: [] },
  mud: {
    keys: [
      ...['port', 'host', 'user', 'passwordEnv', 'commandsPerRound'],
      ...['denyCommands', 'prompts', 'encoding', 'gmcpModules'],
    ],
    abilities: [],
  },
  none: { keys: [], abilities: [] },
  godot: { keys: [...EXACT_KEYS, 'scene'], abilities: [...PLAYABLE, 'window'] },
  love: { keys: EXACT_KEYS, abilities: [...PLAYABLE, 'window', 'headless picture'] },
  pygame: { keys: EXACT_KEYS, abilities: [...PLAYABLE, 'window', 'headless picture'] },
  web: {
    keys: [...EXACT_KEYS, 'serve', 'url', 'viewport'],
    abilities: [...PLAYABLE, 'headless picture', 'own browser'],
  },
  luanti: { keys: ['project', 'mods'], abilities: ['saves', 'errors'] },
} satisfies Record<string, BridgeTypeFacts>;

export type BridgeType = keyof typeof FACTS;

export const BRIDGE_TYPES = Object.keys(FACTS) as [BridgeType, ...BridgeType[]];

const factsOf = (type: BridgeType): BridgeTypeFacts => FACTS[type];

interface WithBridge {
  bridge?: { type?: BridgeType };
  parallel?: boolean;
}

export const bridgeTypeOf = (game: WithBridge | undefined): BridgeType => game?.bridge?.type ?? 'gabp';

export const takesKey = (type: BridgeType, key: string): boolean => factsOf(type).keys.includes(key);

export const typesTaking = (key: string): BridgeType[] => BRIDGE_TYPES.filter((type) => takesKey(type, key));

export const hasAbility = (game: WithBridge | undefined, ability: Ability): boolean =>
  factsOf(bridgeTypeOf(game)).abilities.includes(ability);

export const runsInParallel = (game: WithBridge): boolean => game.parallel ?? hasAbility(game, 'saves');

/** In Attach mode GABS launches nothing, and so has no process, claim or output of the game's. */
export const isLaunchedByGabs = ({ launchMode }: { launchMode?: string }): boolean => launchMode !== 'Attach';
