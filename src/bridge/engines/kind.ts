import { GabsError } from '../../base/errors.ts';
import { hasAbility } from '../../config/bridge-types.ts';
import type { Bridge, BridgeKind } from '../bridge.ts';
import { gabpKind } from '../gabp/kind.ts';
import type { CommonTool } from '../play/common-tool.ts';
import type { Driver, Pace } from '../play/driver.ts';
import { engineTools } from '../play/engine-tools.ts';
import { actionTool } from '../play/input-tools.ts';
import { typedSecrets } from '../play/secrets.ts';
import type { Engine } from './engine.ts';
import type { EngineName } from './engines.ts';
import { DRIVER_TOOLS, GabpDriver } from './gabp-driver.ts';

/** Our own bridges survive a caller that leaves in mid-call, so an answer that is owed is hardly waited for. */
const CLOSE_MS = 200;

const noDriver = (): GabsError =>
  new GabsError('unsupported', 'Another version of GABS started this game. Restart it to play it.');

/** The engine's own tools and the game's, with the common tools in place of the driver's. */
function withCommonTools(engine: Bridge, driver: GabpDriver, usual: CommonTool<Driver>[]): Bridge {
  let common: CommonTool<Driver>[] | undefined;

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
      if (!names.has('driver/eval')) throw noDriver();
      const mapped = names.has('driver/actions')
        ? [actionTool((await driver.ask<{ actions: string[] }>('actions', {}, signal)).actions)]
        : [];
      // A game may put a tool of its own in the place of one of ours.
      common = [...usual, ...mapped].filter(({ descriptor }) => !names.has(descriptor.name));
      const own = listed.filter(({ name }) => !DRIVER_TOOLS.includes(name));
      return [...common.map(({ descriptor }) => descriptor), ...own];
    },

    async call(name, args, signal, onSent) {
      if (!common) throw noDriver();
      if (DRIVER_TOOLS.includes(name)) throw new GabsError('tool_not_found', `There is no tool "${name}".`);
      const tool = common.find(({ descriptor }) => descriptor.name === name);
      return tool ? tool.run(args, driver, { signal, onSent }) : engine.call(name, args, signal, onSent);
    },

    askToClose: (signal) => driver.ask('close', {}, signal),

    async finishInput(signal) {
      if (driver.isInputUnseen) await driver.run({ events: [], frames: 1 }, { signal, onSent() {} });
    },
  };
}

/** A game that boots is dialled many times, and building the schemas is not free. */
const toolsByEngine = new Map<EngineName, CommonTool<Driver>[]>();

export function kindOf(type: EngineName, { prepare, script, pace }: Engine): BridgeKind {
  return {
    prepare,
    secrets: typedSecrets,
    async connect(game, listener, signal) {
      const tools =
        toolsByEngine.get(type) ??
        engineTools(script, (ability) => hasAbility({ bridge: { type } }, ability));
      toolsByEngine.set(type, tools);
      const engine = await gabpKind.connect(game, listener, signal);
      return withCommonTools(engine, new GabpDriver(engine, pace as Pace), tools);
    },
  };
}
