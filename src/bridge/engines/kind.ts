import { GabsError } from '../../base/errors.ts';
import { hasAbility } from '../../config/bridge-types.ts';
import type { Bridge, BridgeKind, PendingLaunch } from '../bridge.ts';
import { gabpKind } from '../gabp/kind.ts';
import type { Pace } from '../play/driver.ts';
import { type EnginePlayer, type EngineTool, engineTools } from '../play/engine-tools.ts';
import { typedSecrets } from '../play/input/secrets.ts';
import { Screen } from '../play/look/screen.ts';
import { Player } from '../play/player.ts';
import type { Engine } from './engine.ts';
import type { EngineName } from './engines.ts';
import { DRIVER_TOOLS, GabpDriver } from './gabp-driver.ts';

/** Our own bridges survive a caller that leaves in mid-call, so an answer that is owed is hardly waited for. */
const CLOSE_MS = 200;

const noDriver = (): GabsError =>
  new GabsError('unsupported', 'Another version of GABS started this game. Restart it to play it.');

/** The engine's own tools and the game's, with the common tools in place of the driver's. */
function withCommonTools(
  engine: Bridge,
  driver: GabpDriver,
  project: string | undefined,
  toolsFor: (actions?: string[]) => EngineTool[],
): Bridge {
  const screen = new Screen(driver, project);
  const player = new Player(driver, screen) as EnginePlayer;
  driver.changed.listen(() => screen.forget());
  let common: EngineTool[] | undefined;

  return {
    protocol: engine.protocol,
    closed: engine.closed,
    capabilities: engine.capabilities,
    events: engine.events,
    state: engine.state,
    resources: engine.resources,
    attention: engine.attention,
    silentMs: engine.silentMs?.bind(engine),
    audit: engine.audit?.bind(engine),
    close: (graceMs) => engine.close(Math.min(graceMs, CLOSE_MS)),

    async listTools(signal) {
      const listed = await engine.listTools(signal);
      const names = new Set(listed.map(({ name }) => name));
      if (!names.has('driver/eval') || names.has('driver/run') !== names.has('driver/frame'))
        throw noDriver();
      driver.hasJournal = names.has('driver/call');
      if (names.has('driver/aim')) driver.enableAiming();
      const map = names.has('driver/actions')
        ? await driver.ask<{ actions: string[] }>('actions', {}, signal)
        : undefined;
      // A game may put a tool of its own in the place of one of ours.
      common = toolsFor(map?.actions).filter(({ descriptor }) => !names.has(descriptor.name));
      const own = listed.filter(({ name }) => !DRIVER_TOOLS.includes(name));
      return [...common.map(({ descriptor }) => descriptor), ...own];
    },

    async call(name, args, signal, onSent, id) {
      if (!common) throw noDriver();
      if (DRIVER_TOOLS.includes(name)) throw new GabsError('tool_not_found', `There is no tool "${name}".`);
      const tool = common.find(({ descriptor }) => descriptor.name === name);
      const call = { signal, onSent, id };
      return tool ? tool.run(args, player, call) : driver.change(name, args, call);
    },

    askToClose: (signal) => driver.changing(() => driver.ask('close', {}, signal)),
    awaitLoop: (signal) => driver.ask('frame', {}, signal),

    async finishInput(signal) {
      if (driver.isInputUnseen) await driver.run({ events: [], frames: 1 }, { signal, onSent() {} });
    },
  };
}

/** Paths are percent-encoded, since on Windows an engine may read its variables in the local code page. */
const replayVariables = ({
  journal,
  film,
  isRealSpeed,
  isUnseen,
}: PendingLaunch): Record<string, string> => ({
  GABS_JOURNAL: encodeURIComponent(journal ?? ''),
  GABS_FILM: encodeURIComponent(film?.folder ?? ''),
  GABS_FILM_FROM: String(film?.from ?? ''),
  GABS_REAL_SPEED: isRealSpeed ? '1' : '',
  GABS_UNSEEN: isUnseen ? '1' : '',
});

const coverageVariables = ({ coverage }: PendingLaunch): Record<string, string> => ({
  GABS_PROBES: encodeURIComponent(coverage?.probes ?? ''),
  GABS_HITS: encodeURIComponent(coverage?.hits ?? ''),
});

/** The tools are listed again for each search, and building the schemas is not free. */
const lastTools = new Map<EngineName, { actions: string; tools: EngineTool[] }>();

export function kindOf(type: EngineName, { prepare, notSaves, script, pace }: Engine): BridgeKind {
  function toolsFor(actions?: string[]): EngineTool[] {
    const last = lastTools.get(type);
    if (last?.actions === String(actions)) return last.tools;
    const tools = engineTools(script, (ability) => hasAbility({ bridge: { type } }, ability), actions);
    lastTools.set(type, { actions: String(actions), tools });
    return tools;
  }

  return {
    async prepare(launch, signal) {
      const layer = await prepare(launch, signal);
      return {
        ...layer,
        env: { ...layer.env, ...(pace && replayVariables(launch)), ...coverageVariables(launch) },
      };
    },
    notSaves,
    secrets: typedSecrets,
    async connect(game, listener, signal) {
      const engine = await gabpKind.connect(game, listener, signal);
      return withCommonTools(
        engine,
        new GabpDriver(engine, pace as Pace),
        game.config().bridge?.project,
        toolsFor,
      );
    },
  };
}
