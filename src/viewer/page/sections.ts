import type { TraceRecord } from '../../trace/trace-format.ts';

/** The sentence that says most about a record. */
export function headlineOf(record: TraceRecord): string | undefined {
  if (record.type === 'call') return record.failure?.message;
  if (record.type === 'error') return record.text;
  if (record.type === 'note') return record.title;
  return record.type === 'status' ? record.message : undefined;
}

/** Each section's title, its value, and the record's key that it comes from. */
export function sectionsOf(record: TraceRecord): [string, unknown, string?][] {
  switch (record.type) {
    case 'call':
      return [
        ['Warnings', record.warnings?.join('\n')],
        ['Expected', record.failure?.expected],
        ['Arguments', record.arguments, 'arguments'],
        ['Selected', record.select],
        ['Result', record.result, 'result'],
      ];
    case 'running':
      return [['Arguments', record.arguments, 'arguments']];
    case 'event':
      return [['Payload', record.payload, 'payload']];
    case 'log':
      return [[record.source, record.lines.join('\n')]];
    case 'error':
      return [
        ['Where', record.file && [record.file, record.line].filter(Boolean).join(':')],
        ['Times so far', record.count === 1 ? undefined : record.count],
        ['Stack', Array.isArray(record.stack) ? record.stack.join('\n') : record.stack, 'stack'],
      ];
    case 'status':
      return [
        ['Last output', record.outputTail, 'outputTail'],
        ['Details', record.details, 'details'],
      ];
    case 'note':
      return [['Details', record.detail, 'detail']];
  }
}
