import { readFileSync } from 'node:fs';
import { sleep } from '../../base/waiting.ts';
import { closeHandle, win32, win32Problem } from '../windows/win32.ts';

const SAMPLES = 8;
const SAMPLE_MS = 50;
/** Of one core. A game that is stuck on a lock still mixes its sound. */
const BUSY_SHARE = 0.15;

interface Usage {
  cpuMs: number;
  /** Running or waiting for a core, which tells on a machine too loaded to give it one. */
  wantsCpu?: boolean;
}

function linuxUsage(pid: number): Usage | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return { cpuMs: (Number(fields[11]) + Number(fields[12])) * 10, wantsCpu: fields[0] === 'R' };
  } catch {
    return undefined;
  }
}

const QUERY_LIMITED_INFORMATION = 0x1000;
const openProcess = win32<[number, number, number]>(
  'kernel32',
  'intptr_t OpenProcess(uint32_t, int, uint32_t)',
);
const processTimes = win32<[number, ...Buffer[]]>(
  'kernel32',
  'int GetProcessTimes(intptr_t, void *, void *, void *, void *)',
);

function windowsUsage(pid: number): Usage | undefined {
  const handle = win32Problem() ? 0 : openProcess(QUERY_LIMITED_INFORMATION, 0, pid);
  if (!handle) return undefined;
  const [unused, kernel, user] = [Buffer.alloc(8), Buffer.alloc(8), Buffer.alloc(8)];
  const known = processTimes(handle, unused, unused, kernel, user);
  closeHandle(handle);
  return known ? { cpuMs: Number(kernel.readBigUInt64LE() + user.readBigUInt64LE()) / 10_000 } : undefined;
}

/** Whether any of the processes is computing, as in an endless loop; nothing if that cannot be told. */
export async function isBusy(pids: number[], signal: AbortSignal): Promise<boolean | undefined> {
  const usageOf = process.platform === 'win32' ? windowsUsage : linuxUsage;
  const watched = pids.map((pid) => ({ pid, samples: [usageOf(pid)] })).filter(({ samples }) => samples[0]);
  if (watched.length === 0) return undefined;

  const began = Date.now();
  for (let count = 0; count < SAMPLES; count++) {
    await sleep(SAMPLE_MS, signal);
    for (const { pid, samples } of watched) samples.push(usageOf(pid));
  }
  return watched.some(({ samples }) => {
    const usedMs = (samples.at(-1)?.cpuMs ?? 0) - (samples[0]?.cpuMs ?? 0);
    return usedMs > BUSY_SHARE * (Date.now() - began) || samples.every((sample) => sample?.wantsCpu);
  });
}
