import { isObject, type JsonObject } from '../../base/json.ts';
import { SERVER_NAME } from './server-name.ts';

// What else in a client's file keeps the client from using the entry. Each is the user's choice, so it is only reported.

const objectAt = (value: unknown, ...keys: string[]): JsonObject => {
  const found = keys.reduce((parent, key) => (isObject(parent) ? parent[key] : undefined), value);
  return isObject(found) ? found : {};
};

const namesGabs = (list: unknown): boolean => Array.isArray(list) && list.includes(SERVER_NAME);

export function claudeCodeObstacles(file: unknown): string[] {
  return Object.entries(objectAt(file, 'projects'))
    .filter(([, project]) => SERVER_NAME in objectAt(project, 'mcpServers'))
    .map(
      ([folder]) =>
        `In ${folder}, that project's own "${SERVER_NAME}" entry wins over this one. To remove it, run there: claude mcp remove --scope local ${SERVER_NAME}`,
    );
}

export function codexObstacles(file: unknown): string[] {
  return objectAt(file, 'mcp_servers', SERVER_NAME).enabled === false
    ? ['The entry has enabled = false, so Codex will not start GABS. Remove that line.']
    : [];
}

export function geminiObstacles(file: unknown): string[] {
  const { allowed, excluded } = objectAt(file, 'mcp');
  if (namesGabs(excluded))
    return [`mcp.excluded lists "${SERVER_NAME}", so Gemini CLI will not start GABS. Remove it there.`];
  return Array.isArray(allowed) && allowed.length > 0 && !namesGabs(allowed)
    ? [`mcp.allowed lacks "${SERVER_NAME}", so Gemini CLI will not start GABS. Add it there.`]
    : [];
}
