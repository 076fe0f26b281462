import { type ProbedScript, withInserted } from '../probes.ts';
import { statementsOf } from './statements.ts';

/**
 * Each function finds the probes through the metatable of strings. A global would be lost to a function with an
 * environment of its own, and an upvalue to one that is dumped and sent to another thread, where there are none.
 */
const FIND_PROBES = 'local __gabs=("").__gabs or{} ';

/** A script as LÖVE and Luanti run it for coverage. `mods/lua-gabp/probes.lua` is the other side. */
export function probeLua(bytes: Buffer, first: number): Omit<ProbedScript, 'file'> & { probed: Buffer } {
  const source = bytes.toString('latin1');
  const probes = statementsOf(source);
  const pieces = probes.map(({ at, isFirst }, index) => {
    // The lists of Lua begin at 1.
    const key = first + index + 1;
    return { at, code: `${isFirst ? ` ${FIND_PROBES}` : ' '}if __gabs[${key}]then __gabs(${key})end ` };
  });
  const text = new TextDecoder().decode(bytes);
  return { text, probes, probed: Buffer.from(withInserted(source, pieces), 'latin1') };
}
