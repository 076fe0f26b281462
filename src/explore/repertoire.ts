import { GabsError } from '../base/errors.ts';
import { matchesAny } from '../base/glob.ts';
import { isObject } from '../base/json.ts';
import type { GameTool, ToolRole } from '../bridge/bridge.ts';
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
import type { Sight } from './sight.ts';

/** With these, any game can be broken, and that would be no bug of its own. A mod's show it only by their names. */
const RUNS_CODE = /^scene\/(set|call)$|(^|[/_])eval($|[/_])/i;

const USUAL_KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Space', 'Enter', 'Escape'];
const OTHER_KEYS = [...'abcdefghijklmnopqrstuvwxyz0123456789', 'Tab', 'Backspace', 'Shift', 'Control'];
const GROUP_SHARE = 0.5;

export interface Scene {
  random: Random;
  seen: SeenValues;
  sight: Sight;
  /** Those that the project mentions. */
  keys: string[];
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

/** The tools that may be called. */
export function toolsToTry(session: Session, globs: string[]): GameTool[] {
  const game = session.game();
  const type = bridgeTypeOf(game);
  return session.catalog.tools
    .filter(({ gabpName, name, tool, link }) => {
      const isWindow = link === session.run?.windowLink;
      if (
        RUNS_CODE.test(gabpName) ||
        (tool.role && !INPUTS[tool.role]) ||
        !isAllowed(game, session.catalog, tool.name)
      )
        return false;
      if (isWindow && !isFreeToPlay(game, hostPlatform)) return false;
      if (globs.length > 0) return matchesAny(globs, gabpName) || globs.includes(name);
      return type === 'none' || !(isWindow || tool.tags.includes('debug'));
    })
    .map(({ tool }) => tool);
}

function drawKey({ random, keys, sight }: Scene): string {
  const known = [...keys, ...sight.polledKeys];
  if (known.length > 0 && random.chance(0.8)) return random.pick(known);
  return random.pick(random.chance(0.6) ? USUAL_KEYS : OTHER_KEYS);
}

function drawClick({ random, sight }: Scene): Action['args'] {
  if (sight.texts.length > 0 && random.chance(0.8)) return { text: random.pick(sight.texts) };
  const button = random.chance(0.1) && { button: 'right' };
  return { x: random.below(sight.width), y: random.below(sight.height), ...button };
}

function actionsOf({ inputSchema: { properties } }: GameTool): unknown[] {
  const action = isObject(properties) && isObject(properties.action) ? properties.action : {};
  return Array.isArray(action.enum) ? action.enum : [];
}

interface Input {
  share: number;
  draw(scene: Scene, tool: GameTool): Action['args'];
}

/** How a player would use GABS's common tools, and how often. Their schemas allow much that teaches nothing. */
const INPUTS: Partial<Record<ToolRole, Input>> = {
  key: {
    share: 4,
    draw: (scene, { inputSchema: { properties } }) => {
      const key = drawKey(scene);
      const hasFrames = isObject(properties) && 'frames' in properties;
      return { key, ...(hasFrames && held(scene, scene.sight.polledKeys.includes(key))) };
    },
  },
  action: {
    share: 4,
    draw: (scene, tool) => {
      const own = actionsOf(tool).filter((name) => !String(name).startsWith('ui_'));
      const isOwn = own.length > 0 && scene.random.chance(0.8);
      return { action: scene.random.pick(isOwn ? own : actionsOf(tool)), ...held(scene, isOwn) };
    },
  },
  mouse: { share: 4, draw: drawClick },
  type: { share: 0.2, draw: ({ random }) => ({ text: random.pick(['a', '0', '-1', 'é😀']) }) },
  step: { share: 1.5, draw: ({ random }) => ({ frames: random.pick([1, 30, 60, 120, 300]) }) },
};

/** A game that polls a key or an action cares how long it is down. */
const held = ({ random }: Scene, isPolled: boolean): Action['args'] =>
  random.chance(isPolled ? 0.6 : 0.15) ? { frames: random.pick([1, 30, 120, 120]) } : {};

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
    args: inputOf(tool)?.draw(scene, tool) ?? drawArguments(tool.inputSchema, scene),
  };
}
