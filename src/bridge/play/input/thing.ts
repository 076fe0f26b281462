/** What an event presses, moves or turns, whichever way. */
export function thingOf(event: { type: string }): string {
  const { type, key, button, action, device, axis, finger } = event as Record<string, unknown>;
  return [type, key, button, action, device, axis, finger].join();
}
