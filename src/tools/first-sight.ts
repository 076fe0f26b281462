// What a start tells a caller, so that its next call can be its first move.

import { isObject, type JsonObject } from '../base/json.ts';
import type { GameTool } from '../bridge/bridge.ts';
import type { Context } from '../calls/tool.ts';
import { isAllowed } from '../session/policy.ts';
import type { Session } from '../session/session.ts';

const MOST_TOOLS = 40;
const MOST_ARGUMENTS = 20;
const LOOK_SECONDS = 5;

function signatureOf({ name, inputSchema: { properties, required } }: GameTool): string {
  const needed: unknown[] = Array.isArray(required) ? required : [];
  const names = Object.keys(isObject(properties) ? properties : {});
  const listed = [
    ...names.filter((one) => needed.includes(one)),
    ...names.filter((one) => !needed.includes(one)),
  ]
    .slice(0, MOST_ARGUMENTS)
    .map((one) => one.slice(0, 40) + (needed.includes(one) ? '' : '?'));
  return `${name}(${[...listed, ...(names.length > MOST_ARGUMENTS ? ['…'] : [])].join(', ')})`;
}

export async function firstSight(session: Session, context: Context): Promise<JsonObject> {
  const { id: gameId, catalog, connection } = session;
  if (!connection) return {};
  const usable = catalog.tools
    .map(({ tool }) => tool)
    .filter(({ name }) => isAllowed(session.game(), catalog, name));

  const tools = usable.length <= MOST_TOOLS ? usable.map(signatureOf) : [];
  const isNews = tools.length > 0 && context.view.of(gameId).tools !== tools.join();
  if (isNews) context.view.show(gameId, { tools: tools.join() });

  const tool = usable.find(({ role }) => role === 'look')?.name;
  const looked = tool
    ? await context.invoke('games_call_tool', { gameId, tool, timeout: LOOK_SECONDS }, { passive: true })
    : undefined;
  return { ...(isNews && { tools }), ...(looked && !looked.failure && { look: looked.seen }) };
}
