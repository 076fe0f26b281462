import { createHash } from 'node:crypto';
import type { Tool as ListedTool, ToolAnnotations } from '@modelcontextprotocol/server';
import { jsonSchemaOf } from '../base/arguments/parse.ts';
import { toPlain } from '../base/json.ts';
import type { Effect } from '../calls/tool.ts';
import type { Settings } from '../config/schema.ts';
import type { Sessions } from '../session/sessions.ts';
import { describeOutputSchema, sanitiseInputSchema } from '../shape/schema.ts';
import { dottedName, TOOLS } from '../tools/registry.ts';

const LONGEST_NAME = 64;
const HASH_LENGTH = 4;

/** The tools reach only the configured games. Codex asks before each call of a tool that does not say so. */
const HINTS: Record<Effect, ToolAnnotations> = {
  reads: { readOnlyHint: true, openWorldHint: false },
  starts: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  changes: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
};

export interface Listing {
  tools: ListedTool[];
  /** The real name of each tool that is listed under a shortened one. */
  shortened: Map<string, string>;
}

/** As in Go GABS, a `toolNormalization` section turns off whatever it does not turn on. */
function namingOf({ toolNormalization: section }: Settings): {
  underscores: boolean;
  showOriginal: boolean;
  maxLength: number;
} {
  const asked = section?.maxToolNameLength ?? 0;
  return {
    underscores: section ? section.enableOpenAINormalization === true : true,
    showOriginal: section ? section.preserveOriginalName === true : true,
    maxLength: asked > 0 ? Math.max(asked, HASH_LENGTH + 2) : LONGEST_NAME,
  };
}

/** Ends in a hash, where cutting alone would make names collide. */
function shorten(name: string, maxLength: number): string {
  if (name.length <= maxLength) return name;
  const length = Math.min(8, maxLength - 2);
  return `${name.slice(0, maxLength - length - 1)}_${createHash('sha1').update(name).digest('hex').slice(0, length)}`;
}

export function listTools(sessions: Sessions): Listing {
  const { settings } = sessions.config.current();
  const { underscores, showOriginal, maxLength } = namingOf(settings);
  const shortened = new Map<string, string>();

  const named = (
    safeName: string,
    originalName: string,
    description: string,
  ): Pick<ListedTool, 'name' | 'description' | '_meta'> => {
    const name = underscores ? shorten(safeName, maxLength) : originalName;
    if (underscores && name !== safeName) shortened.set(name, safeName);
    return {
      name,
      description:
        showOriginal && name !== originalName ? `${description} (Original: ${originalName})` : description,
      _meta: { originalName },
    };
  };

  const core = TOOLS.map(({ name, description, input, effect }) => ({
    ...named(name, dottedName(name), description),
    inputSchema: jsonSchemaOf(input),
    annotations: HINTS[effect],
  }));

  const exposed = settings.exposeGameTools
    ? sessions.connected().flatMap(({ catalog }) => catalog.tools)
    : [];
  const mirrored = exposed.map(({ name, originalName, gameId, tool }) => ({
    ...named(name, originalName, `${tool.description} (Game: ${gameId})`.trim()),
    inputSchema: sanitiseInputSchema(tool.inputSchema),
    ...(tool.outputSchema &&
      !settings.stripOutputSchema && { outputSchema: describeOutputSchema(tool.outputSchema) }),
    annotations: tool.tags.includes('read-only') ? HINTS.reads : HINTS.changes,
  }));

  // A game's schema may hold a 64-bit integer, which the SDK cannot serialise.
  return { tools: [...core, ...toPlain(mirrored).value] as ListedTool[], shortened };
}

/** The tool that a listed name stands for. */
export function realName(sessions: Sessions, name: string): string {
  const { maxLength } = namingOf(sessions.config.settings);
  return (name.length === maxLength && listTools(sessions).shortened.get(name)) || name;
}
