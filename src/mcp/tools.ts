import type { Server, ServerContext } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { isObject, type JsonObject } from '../base/json.ts';
import type { Disposer } from '../base/waiting.ts';
import type { Agent } from '../calls/agent.ts';
import type { Deliveries } from './deliveries.ts';
import { listTools, realName } from './listing.ts';
import type { Notices } from './notices.ts';
import { toolResult } from './results.ts';
import type { Service } from './service.ts';

const PROGRESS_MS = 1000;

// The arguments pass through as they are, since a copy would lose a key such as __proto__.
const callParams = z.object({
  name: z.string(),
  arguments: z.custom<JsonObject>(isObject, 'must be an object').nullish(),
});

interface Client {
  service: Service;
  notices: Notices;
  deliveries: Deliveries;
  isScript?: boolean;
  agent(clientName: string | undefined): Agent;
  clientName(context: ServerContext): string | undefined;
}

function reportProgress(tool: string, { mcpReq }: ServerContext): Disposer | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;

  let seconds = 0;
  const ticker = setInterval(() => {
    const params = { progressToken, progress: ++seconds, message: `${tool}: waiting for ${seconds} s` };
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  }, PROGRESS_MS);
  return () => clearInterval(ticker);
}

export function serveTools(server: Server, client: Client): void {
  const { service, notices, deliveries } = client;
  const uncapped = client.isScript && 'unless configured';

  server.setRequestHandler('tools/list', () => {
    const { tools } = listTools(service.sessions);
    notices.checkSettings();
    return { tools };
  });

  server.setRequestHandler('tools/call', { params: callParams }, async (params, context) => {
    const tool = realName(service.sessions, params.name);
    const clientName = client.clientName(context);
    const stopReporting = reportProgress(tool, context);

    const call = service.run(context.mcpReq.signal, (signal) =>
      client.agent(clientName).call(tool, params.arguments ?? {}, { signal, uncapped }),
    );
    const reply = await deliveries.track(context.mcpReq.id, call).finally(stopReporting);
    notices.checkSettings();
    return toolResult(reply, clientName);
  });
}
