// The game plays on when whoever read its output has gone.
process.stdout.on('error', () => {});

export function log(line: string): void {
  process.stdout.write(`[demo] ${line}\n`);
}
