import type { CallToolResult } from '@modelcontextprotocol/server';
import { messageOf } from '../base/errors.ts';
import { type JsonObject, toJson } from '../base/json.ts';
import { saveImage } from '../calls/reply/images.ts';
import type { Reply } from '../calls/reply/reply.ts';

const CODEX = 'codex-mcp-client';
const GEMINI_CLI = 'gemini-cli-mcp-client';

function textWithImagePaths({ value, text, images, session }: Reply): string {
  if (images.length === 0 || !session) return text;

  const paths = images.map(({ data }) => {
    try {
      return saveImage(session, Buffer.from(data, 'base64'));
    } catch (error) {
      return `(not saved: ${messageOf(error)})`;
    }
  });
  return toJson({ ...value, _gabs: { ...(value._gabs as JsonObject), images: paths } });
}

/** A reply in the form in which this client's model gets to see all of it, and only once. */
export function toolResult(reply: Reply, clientName: string | undefined): CallToolResult {
  const { value, text, images, isError } = reply;

  // Gemini CLI turns a whole failure into one string, with both copies of the result and the images as base64.
  // Given no structuredContent, it would make the second copy itself.
  if (isError && clientName === GEMINI_CLI)
    return {
      content: [{ type: 'text', text: textWithImagePaths(reply) }],
      structuredContent: { code: value.code },
      isError,
    };

  // Given structuredContent, Codex reads nothing else.
  const hidesImages = images.length > 0 && clientName === CODEX;
  return {
    content: [{ type: 'text', text }, ...images.map((image) => ({ type: 'image' as const, ...image }))],
    ...(!hidesImages && { structuredContent: value }),
    ...(isError && { isError }),
  };
}
