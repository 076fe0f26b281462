import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { join, parse, relative } from 'node:path';
import type { Session } from '../session/session.ts';
import { TraceReader } from '../trace/trace-reader.ts';
import type { Failure, Frame } from './results.ts';

const MAX_FRAMES = 30;
const FRAME_HEIGHT = 180;

/** Writes a failure into the trace, at the moment that it is found. */
export function noteFailure({ recorder }: Session, failure: Failure, pictures: [string, Buffer][]): void {
  const { code, message, file, line, step, expected, actual } = failure;
  const detail = { code, at: `${file}:${line}`, step, expected, actual };
  // What the game logged last belongs before the failure.
  recorder.flush();
  recorder.trace.add(
    { type: 'note', kind: 'FAIL', title: message, detail, captions: pictures.map(([label]) => label) },
    pictures.map(([, bytes]) => bytes),
  );
}

/** One for each launch that the sessions saw, with all that is pending written out. */
export function traceFolders(sessions: Session[]): string[] {
  for (const { recorder } of sessions) recorder.flush();
  return sessions.flatMap(({ recorder }) => recorder.folders).filter((folder) => existsSync(folder));
}

/** Copies traces into `destination`, under the scenario file's name. Nothing that is there already is replaced. */
export function keepTraces(folders: string[], destination: string, file: string): string[] {
  const { dir, name } = parse(relative('.', file));
  const stem =
    join(dir, name)
      .replace(/[^\p{L}\p{N}_]+/gu, '-')
      .slice(-80)
      .replace(/^-|-$/g, '') || 'scenario';
  mkdirSync(destination, { recursive: true });

  return folders.map((folder) => {
    let copy = join(destination, stem);
    for (let count = 2; existsSync(copy); count++) copy = join(destination, `${stem}-${count}`);
    cpSync(folder, copy, { recursive: true });
    return copy;
  });
}

/** Small copies of the pictures that calls took, spread evenly from the first to the last. */
export async function filmStrip(folders: string[], startedAt: number): Promise<Frame[] | undefined> {
  const all = folders
    .map((folder) => new TraceReader(folder))
    .flatMap((reader) =>
      [...reader.read()].flatMap(({ record }) =>
        record.type === 'call' && record.at >= startedAt
          ? (record.pictures ?? []).map((name) => ({ reader, name, record }))
          : [],
      ),
    )
    .sort((a, b) => a.record.at - b.record.at);
  // The report shows a lone picture at its step anyway.
  if (all.length < 2) return undefined;

  const { default: sharp } = await import('sharp');
  const count = Math.min(all.length, MAX_FRAMES);
  const chosen = new Set(
    Array.from({ length: count }, (_, index) => Math.round((index * (all.length - 1)) / (count - 1))),
  );
  const frames: Frame[] = [];
  for (const { reader, name, record } of all.filter((_, index) => chosen.has(index))) {
    const bytes = reader.picture(name);
    // A picture that is damaged, or was dropped from the trace, leaves a gap.
    const small =
      bytes &&
      (await sharp(bytes)
        .resize(2 * FRAME_HEIGHT, FRAME_HEIGHT, { fit: 'inside' })
        .jpeg()
        .toBuffer()
        .catch(() => undefined));
    if (!small) continue;
    const image = { mimeType: 'image/jpeg', data: small.toString('base64') };
    frames.push({ image, atMs: record.at - startedAt, title: record.name ?? record.tool });
  }
  return frames;
}
