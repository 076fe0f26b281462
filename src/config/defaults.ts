import { isUrlMode, type Settings } from './schema.ts';

// As in Go GABS, a duration of zero or less means the default.
const orDefault = (seconds: number | undefined, fallback: number): number =>
  1000 * (seconds !== undefined && seconds > 0 ? seconds : fallback);

export function processStartMs(settings: Settings, mode: string): number {
  return orDefault(settings.timeouts?.startup?.processStartSeconds, isUrlMode(mode) ? 60 : 10);
}

export function connectBudgetMs(settings: Settings): number {
  return orDefault(settings.timeouts?.startup?.gabpConnectSeconds, 60);
}

export function leaseMs(settings: Settings): number {
  return orDefault(settings.timeouts?.session?.ownerLeaseSeconds, 30);
}

export function maxResultBytes(settings: Settings): number {
  return settings.format?.maxResultBytes ?? 20_000;
}
