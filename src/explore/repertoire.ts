import { GabsError } from '../base/errors.ts';
import { matchesAny } from '../base/glob.ts';
import type { GameTool, ToolRole } from '../bridge/bridge.ts';
import type { Size } from '../bridge/play/driver.ts';
import { bridgeTypeOf, hasAbility, isLaunchedByGabs } from '../config/bridge-types.ts';
import type { Game } from '../config/schema.ts';
import { isFreeToPlay } from '../launch/plan/private-home.ts';
import { hostPlatform } from '../os/host.ts';
import { isAllowed } from '../session/policy.ts';
import type { Session } from '../session/session.ts';
import { drawArguments } from './arguments.ts';
import type { Action } from './move.ts';
import type { Random } from './random.ts';
import type { SeenValues } from './seen-values.ts';

/** With these, any game can be broken, and that would be no bug of its own. A mod's show it only by their names. */
const RUNS_CODE = /^scene\/(set|call)$|(^|[/_])eval($|[/_])/i;

export const USUAL_KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Space', 'Enter', 'Escape'];
export const OTHER_KEYS = [...'abcdefghijklmnopqrstuvwxyz0123456789', 'Tab', 'Backspace', 'Shift', 'Control'];
const GROUP_SHARE = 0.5;
const PLAYED: ToolRole[] = ['key', 'type', 'mouse', 'action', 'gamepad', 'step'];

export interface Scene {
  random: Random;
  seen: SeenValues;
  /** Of the picture. */
  size: Size;
  lastTool?: string;
}

/** Throws unless it is safe to call anything of this game unasked. */
export function assertExplorable(game: Game, globs: string[]): void {
  const type = bridgeTypeOf(game);
  const refuse = (message: string): GabsError => new GabsError('invalid_argument', message);
  if (!isLaunchedByGabs(game))
    throw refuse(
      `Exploring launches the game afresh for each try, and "${game.id}" is in Attach mode. Give it a target.`,
    );
  if (type === 'none' && !game.window)
    throw refuse(
      `"${game.id}" has no mod, so there is nothing to call. Set "window": true to press its keys.`,
    );
  if (type === 'none' && !isFreeToPlay(game, hostPlatform))
    throw refuse(
      `Random keys could overwrite the real saves of "${game.id}", and GABS cannot keep it from them here. Send its saves to \${dataDir} in its args or env, or set "home": "inherit" to accept that.`,
    );
  if (type !== 'none' && !hasAbility(game, 'saves') && globs.length === 0) {
    throw refuse(
      `A mod's tools can delete real saves, so name those that may be called: --tools "unit/*" "map/*". "gabs games tools ${game.id}" lists them while the game runs.`,
    );
  }
}

/** The tools that may be called. With `asPlayer`, a game's own are among them only if they are named. */
export function toolsToTry(session: Session, globs: string[], asPlayer = false): GameTool[] {
  const game = session.game();
  const type = bridgeTypeOf(game);
  return session.catalog.tools
    .filter(({ gabpName, name, tool, link }) => {
      const isWindow = link === session.run?.windowLink;
      if (
        RUNS_CODE.test(gabpName) ||
        (tool.role && !PLAYED.includes(tool.role)) ||
        !isAllowed(game, session.catalog, tool.name)
      )
        return false;
      if (isWindow && !isFreeToPlay(game, hostPlatform)) return false;
      if (globs.length > 0) return matchesAny(globs, gabpName) || globs.includes(name);
      if (asPlayer && !tool.role) return false;
      return type === 'none' || !(isWindow || tool.tags.includes('debug'));
    })
    .map(({ tool }) => tool);
}

export function assertSomethingToCall(session: Session, tools: GameTool[]): void {
  if (tools.length > 0) return;
  const names = session.catalog.tools.slice(0, 30).map(({ gabpName }) => gabpName);
  throw new GabsError(
    'invalid_argument',
    `--tools and the game's policy leave nothing to call. It has ${names.join(', ') || 'no tools'}.`,
  );
}

function drawClick({ random, size }: Scene): Action['args'] {
  const button = random.chance(0.1) && { button: 'right' };
  return { x: random.below(size.width), y: random.below(size.height), ...button };
}

interface Input {
  share: number;
  draw(scene: Scene): Action['args'];
}

/** How a player would use the tools of a window, and how often. Their schemas allow much that teaches nothing. */
const INPUTS: Partial<Record<ToolRole, Input>> = {
  key: {
    share: 4,
    draw: ({ random }) => ({ key: random.pick(random.chance(0.6) ? USUAL_KEYS : OTHER_KEYS) }),
  },
  mouse: { share: 4, draw: drawClick },
  type: { share: 0.2, draw: ({ random }) => ({ text: random.pick(['a', '0', '-1', 'é😀']) }) },
};

const groupOf = (tool = ''): string => tool.replace(/[/._].*/, '');

/** One thing that could be done next. A mod's tool that happens to be named like one of ours follows its own schema. */
export function drawAction(tools: GameTool[], scene: Scene): Action {
  const inputOf = ({ role }: GameTool): Input | undefined => role && INPUTS[role];
  // A mod groups its tools by what they act on, and most bugs need several of one group.
  const group = tools.filter((one) => !inputOf(one) && groupOf(one.name) === groupOf(scene.lastTool));
  const tool = scene.random.weighted(
    group.length > 1 && scene.random.chance(GROUP_SHARE) ? group : tools,
    (one) => inputOf(one)?.share ?? (one.tags.includes('read-only') ? 0.5 : 1),
  );
  return {
    tool: tool.name,
    role: tool.role,
    schema: tool.inputSchema,
    args: inputOf(tool)?.draw(scene) ?? drawArguments(tool.inputSchema, scene),
  };
}
