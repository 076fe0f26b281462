import { isObject, type JsonObject } from '../base/json.ts';
import { callTool } from './call.ts';
import { findTool } from './registry.ts';

/** A script's call as the dispatcher takes it. There is no model to show an image to, or to spare tokens for. */
export function scriptCall(
  gameId: string,
  tool: string,
  given: JsonObject,
  timeout: number | undefined,
): { name: string; args: JsonObject } {
  const core = findTool(tool);
  if (!core)
    return { name: callTool.name, args: { gameId, tool, arguments: given, images: 'path', timeout } };

  const defaults = Object.entries({ gameId, images: 'path', preset: 'full', timeout }).filter(
    ([key]) => key in core.input.shape,
  );
  const steps = Array.isArray(given.steps) && {
    steps: given.steps.map((step) => (isObject(step) && step.tool ? { images: 'path', ...step } : step)),
  };
  return { name: core.name, args: { ...Object.fromEntries(defaults), ...given, ...steps } };
}
