/** JSON Schemas that are the same at every start, by tool name or "config". The bundler fills this in. */
const PREBUILT: Record<string, unknown> = {};

export function prebuiltSchema<T>(name: string, derive: () => T): T {
  PREBUILT[name] ??= derive();
  return PREBUILT[name] as T;
}
