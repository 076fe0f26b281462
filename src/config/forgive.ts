import type { Node } from 'jsonc-parser';
import { closest, didYouMean } from '../base/suggest.ts';
import { cleanPath } from './paths.ts';
import type { JsonSchema } from './schema.ts';

export type Path = (string | number)[];

export interface Finding {
  path: Path;
  offset: number;
  message: string;
  fatal: boolean;
  /** The known key that an unknown one resembles. */
  resembles?: string;
}

export const BACKSLASH_ADVICE =
  'A single backslash starts an escape in JSON. Double each backslash in a Windows path (C:\\\\Games) or use forward slashes.';

/**
 * Reads a JSON tree the way its writer meant it, guided by the schema: any letter case, a number for
 * a string and the reverse, null for "not set". What cannot be understood becomes a finding.
 */
export class ForgivingReader {
  readonly findings: Finding[] = [];
  readonly #offsets = new Map<string, number>();

  constructor(private readonly source: string) {}

  /** Where the value at `path` stands, or else its nearest ancestor. */
  offsetOf(path: Path): number {
    return this.#offsets.get(path.join('\0')) ?? (path.length > 0 ? this.offsetOf(path.slice(0, -1)) : 0);
  }

  read(node: Node, schema: JsonSchema, path: Path): unknown {
    this.#offsets.set(path.join('\0'), node.offset);

    if (node.type === 'object' && schema.type === 'object') return this.#readObject(node, schema, path);
    if (node.type === 'array' && schema.type === 'array') {
      return (node.children ?? []).map((item, index) =>
        this.read(item, schema.items as JsonSchema, [...path, index]),
      );
    }
    // The schema refuses a container in the wrong place, whatever it holds.
    if (node.type === 'object') return {};
    if (node.type === 'array') return [];
    return this.#readScalar(node, schema, path);
  }

  #readObject(node: Node, schema: JsonSchema, path: Path): object {
    const known = Object.keys(schema.properties ?? {});
    const seen = new Set<string>();
    const entries: [string, unknown][] = [];

    for (const { children: [keyNode, valueNode] = [] } of node.children ?? []) {
      if (!keyNode || !valueNode) continue;
      const typed: string = keyNode.value;
      const key = schema.properties
        ? known.find((name) => name.toLowerCase() === typed.trim().toLowerCase())
        : typed;
      const report = (message: string, fatal: boolean, resembles?: string): void => {
        this.findings.push({
          path: [...path, key ?? typed],
          offset: keyNode.offset,
          message,
          fatal,
          resembles,
        });
      };

      if (key === undefined) {
        const fatal = schema.additionalProperties === false;
        const hint = didYouMean(typed, known) || (fatal ? ` The keys here are ${known.join(', ')}.` : '');
        report(
          `Unknown key "${typed}"${fatal ? '' : ' is ignored'}.${hint}`,
          fatal,
          closest(typed, known, 1)[0],
        );
      } else if (seen.has(key)) {
        report(`The key "${key}" appears twice. Remove one.`, true);
      } else {
        seen.add(key);
        const valueSchema = (schema.properties?.[key] ?? schema.additionalProperties) as JsonSchema;
        const value = this.read(valueNode, valueSchema, [...path, key]);
        if (value !== undefined) entries.push([key, value]);
      }
    }
    return Object.fromEntries(entries);
  }

  #readScalar(node: Node, schema: JsonSchema, path: Path): unknown {
    if (node.type === 'null') return undefined;

    // The source spelling keeps 1.10 and 64-bit ids exact.
    const raw = this.source.slice(node.offset, node.offset + node.length);
    const text: string = node.type === 'string' ? node.value : raw;
    const word = text.trim().toLowerCase();

    if (schema.enum) {
      const fold = (name: unknown): string =>
        String(name)
          .toLowerCase()
          .replace(/[\s_-]/g, '');
      return word === '' ? undefined : (schema.enum.find((name) => fold(name) === fold(word)) ?? text);
    }
    if (schema.type === 'string') return this.#readString(node, raw, text, schema.format === 'path', path);
    if (schema.type === 'boolean' && (word === 'true' || word === 'false')) return word === 'true';
    if ((schema.type === 'integer' || schema.type === 'number') && /^-?\d+(\.\d+)?$/.test(word)) {
      return word.includes('.') || Number.isSafeInteger(Number(word)) ? Number(word) : BigInt(word);
    }
    return node.value;
  }

  #readString(node: Node, raw: string, text: string, isPath: boolean, path: Path): string {
    // "C:\temp\new" is valid JSON, but holds a tab and a line break.
    const swallowedEscape = isPath
      ? /[\b\f\n\r\t]/.test(text.trim())
      : /(?<![\w\\])[A-Za-z]:\\[bfnrt]/.test(raw);
    if (swallowedEscape) {
      this.findings.push({ path, offset: node.offset, message: `${raw}: ${BACKSLASH_ADVICE}`, fatal: true });
    }
    // A target may be a whole command line, so the launch mode decides how it is cleaned.
    return isPath && path.at(-1) !== 'target' ? cleanPath(text) : text;
  }
}
