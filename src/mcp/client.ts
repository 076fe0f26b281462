import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { JsonObject } from '../base/json.ts';
import { VERSION } from '../base/version.ts';

export interface McpClient {
  toolCount(): Promise<number>;
  call(
    name: string,
    args: JsonObject,
    signal?: AbortSignal,
  ): Promise<{ value: JsonObject; isError: boolean; images: number }>;
  close(): Promise<void>;
}

/** Spawns an MCP server and connects to it, as an AI client does. */
export async function connectClient(command: string, args: string[]): Promise<McpClient> {
  const client = new Client({ name: 'gabs-demo', version: VERSION });
  await client.connect(new StdioClientTransport({ command, args }));

  return {
    toolCount: async () => (await client.listTools()).tools.length,
    async call(name, toolArguments, signal) {
      const { structuredContent, isError, content } = await client.callTool(
        { name, arguments: toolArguments },
        undefined,
        { signal },
      );
      const images = (content as { type: string }[]).filter(({ type }) => type === 'image').length;
      return { value: structuredContent as JsonObject, isError: isError === true, images };
    },
    close: () => client.close(),
  };
}
