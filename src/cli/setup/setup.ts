import { mkdir, readFile, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { GabsError, messageOf, systemCode } from '../../base/errors.ts';
import { mebibytes } from '../../base/limits.ts';
import { closest, didYouMean } from '../../base/suggest.ts';
import { locator } from '../../config/text-file.ts';
import { writeWhole } from '../../config/write.ts';
import { CLIENTS, type Client } from './clients.ts';
import { FileFault, type Registration, updatedEntry } from './entry.ts';
import { registerInJson } from './json-file.ts';
import { isLasting } from './lasting-path.ts';
import { SERVER_NAME } from './server-name.ts';
import { readToml, registerInToml } from './toml-file.ts';

type ClientName = keyof typeof CLIENTS;

export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];

export interface SetupOptions extends Registration {
  client: string;
  /** Only work out the snippet: the client's file is neither read nor written. */
  print: boolean;
}

export interface SetupResult {
  client: ClientName;
  path: string;
  changed: boolean;
  /** The registration alone, in the client's format. */
  snippet: string;
  warnings: string[];
  /** Something further that setup could do. */
  hint?: string;
}

const BOM = '\ufeff';
/** Claude Code keeps history in its file, which can grow far beyond an ordinary config. */
const FILE_BYTES = 64 * 1024 * 1024;

/** Registers GABS in a client's user-level file. */
export async function setupClient(options: SetupOptions): Promise<SetupResult> {
  const name = resolveName(options.client);
  const client: Client = CLIENTS[name];
  const path = client.path(options);

  if (options.approve && !client.approval)
    throw new GabsError('invalid_argument', `--approve is for codex. Allow GABS's tools in ${name} itself.`);

  const snippet = register(client, options, '');
  const result = { client: name, path, changed: false, snippet };
  if (options.print) return { ...result, ...adviceOn(name, options, snippet) };

  try {
    const before = await readText(path);
    const after = register(client, options, before ?? '');
    if (after !== before) {
      await mkdir(dirname(path), { recursive: true });
      // Such files come to hold other servers' keys. An existing one keeps its mode.
      writeWhole(path, after, { durable: true, keepMode: before !== undefined });
    }
    return { ...result, changed: after !== before, ...adviceOn(name, options, after) };
  } catch (error) {
    throw explain(error, name, path);
  }
}

/** What the user should know, given the client's file as setup leaves it. */
function adviceOn(
  name: ClientName,
  { command, secrets = [] }: Registration,
  text: string,
): Pick<SetupResult, 'warnings' | 'hint'> {
  const client: Client = CLIENTS[name];
  const file = (client.format === 'toml' ? readToml : parseJsonc)(text.replace(BOM, ''));
  const entry = file[client.serversKey][SERVER_NAME];

  const unreached = client.forwards === 'values' ? secrets.filter((secret) => !entry.env?.[secret]) : [];
  const asks = Object.keys(client.approval ?? {}).some((key) => !(key in entry));
  return {
    warnings: [
      ...(client.obstacles?.(file) ?? []),
      ...unreached.map((secret) => `${name} cannot pass ${secret} on by name. Add it to the entry's "env".`),
      ...(isLasting(command)
        ? []
        : [`${command} belongs to one version of Node. Run setup again after an upgrade.`]),
    ],
    hint: asks
      ? `It asks before each call that can change a game. To allow them all: gabs setup ${name} --approve`
      : undefined,
  };
}

function resolveName(typed: string): ClientName {
  const fold = (text: string): string => text.toLowerCase().replace(/[\s._-]/g, '');
  const name = CLIENT_NAMES.find((known) => [fold(known), ...CLIENTS[known].aliases].includes(fold(typed)));
  if (name) return name;

  const near = closest(typed, CLIENT_NAMES);
  throw new GabsError(
    'invalid_argument',
    `There is no client "${typed}".${didYouMean(typed, CLIENT_NAMES)} Choose from ${CLIENT_NAMES.join(', ')}.`,
    { candidates: near.length > 0 ? near : CLIENT_NAMES },
  );
}

function register(client: Client, registration: Registration, text: string): string {
  const bom = text.startsWith(BOM) ? BOM : '';
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const edit = client.format === 'toml' ? registerInToml : registerInJson;

  return (
    bom +
    edit(text.slice(bom.length), eol, client.serversKey, (entry) => updatedEntry(client, registration, entry))
  );
}

async function readText(path: string): Promise<string | undefined> {
  try {
    if ((await stat(path)).size > FILE_BYTES)
      throw new FileFault(1, `the file is over ${mebibytes(FILE_BYTES)}`);

    const bytes = await readFile(path);
    const text = bytes.toString('utf8');
    if (Buffer.from(text).equals(bytes)) return text;

    // Writing it back would replace the bytes that did not decode.
    throw new FileFault(locator(text)(text.indexOf('\ufffd')).line, 'the text is not UTF-8');
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

function explain(error: unknown, client: string, path: string): unknown {
  const byHand = `or add the entry yourself from "gabs setup ${client} --print"`;

  if (error instanceof FileFault) {
    return new GabsError(
      'config_invalid',
      `${path}, line ${error.line}: ${error.message}. The file was left as it is. Correct it and try again, ${byHand}.`,
      { path, line: error.line },
    );
  }

  const osError = systemCode(error);
  if (!osError) return error;
  return new GabsError(
    'file_error',
    `Cannot update ${path} (${messageOf(error)}). Make it a writable file, ${byHand}.`,
    { path, osError },
  );
}
