import { cutText } from '../base/cut-text.ts';
import { isObject, toJson } from '../base/json.ts';
import { type CallRecord, isFailure, type TraceRecord } from '../trace/trace-format.ts';
import type { Row } from './api.ts';

const SUMMARY_CHARACTERS = 140;

const STATUS_TITLES: Record<string, string> = {
  launched: 'Launched',
  connected: 'Connected',
  disconnected: 'Disconnected',
  stopped: 'Stopped',
  exited: 'The game exited',
};

function inWords(value: unknown): string {
  if (value === undefined || value === null) return '';
  if (!isObject(value)) return typeof value === 'string' ? value : toJson(value);
  return Object.entries(value)
    .map(([key, member]) => `${key}: ${typeof member === 'string' ? member : toJson(member)}`)
    .join(', ');
}

export function describe(record: TraceRecord): [title: string, summary: string] {
  switch (record.type) {
    case 'call':
      return [
        record.tool,
        inWords((isFailure(record) && record.failure?.message) || record.name || record.arguments),
      ];
    case 'running':
      return [record.tool, inWords(record.arguments)];
    case 'event':
      return [record.channel, inWords(record.payload)];
    case 'log':
      return [record.lines.length > 1 ? `${record.lines.length} lines` : 'log', record.lines[0] ?? ''];
    case 'error':
      return ['Error', record.text];
    case 'status':
      return [STATUS_TITLES[record.status] ?? record.status, inWords(record.message)];
    case 'note':
      return [record.kind, record.title];
  }
}

/** A copy, since a slice would keep the whole of a long text alive. */
const shortened = (text: string): string =>
  text.length > SUMMARY_CHARACTERS ? Buffer.from(`${cutText(text, SUMMARY_CHARACTERS)}…`).toString() : text;

function codeOf(record: TraceRecord): string | undefined {
  if (record.type === 'call') return record.failure?.code;
  return record.type === 'note' && isObject(record.detail) ? inWords(record.detail.code) : undefined;
}

function isPartial({ arguments: given, pictures = [] }: CallRecord): boolean {
  const { region, scale = 1, film } = isObject(given) ? given : {};
  return pictures.length === 1 && (region !== undefined || scale !== 1 || film !== undefined);
}

export function toRow(record: TraceRecord, id: number): Row {
  const [title, summary] = describe(record);
  return {
    id,
    at: record.at,
    type: record.type,
    title: shortened(title),
    summary: shortened(summary),
    ms: record.type === 'call' ? record.ms : undefined,
    failed: isFailure(record) || undefined,
    code: codeOf(record),
    // Several with captions are a comparison, and none of them need be what the game showed.
    picture: record.type === 'note' && record.captions ? undefined : record.pictures?.at(-1),
    isPartial: (record.type === 'call' && isPartial(record)) || undefined,
    isConnection: (record.type === 'status' && record.status.endsWith('connected')) || undefined,
    unwatched: record.unwatched || undefined,
  };
}
