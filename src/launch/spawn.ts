import { hostPlatform } from '../os/host.ts';
import type { Spawner } from '../os/platform.ts';

export type { ExitStatus } from '../os/platform.ts';

export const loadSpawner = (): Promise<Spawner> => hostPlatform.loadSpawner({}, AbortSignal.timeout(20_000));
