import { parse, stringify, TomlError } from 'smol-toml';
import { isObject, type JsonObject } from '../../base/json.ts';
import { conflictIn, type EntryUpdate, FileFault, sameData } from './entry.ts';
import { SERVER_NAME } from './server-name.ts';

/** A header, a key with its value, a comment or a blank line, with its line end. */
interface Statement {
  text: string;
  line: number;
  data: JsonObject;
}

export const readToml = (text: string): JsonObject => parse(text, { integersAsBigInt: 'asNeeded' });

function tryRead(text: string): JsonObject | undefined {
  try {
    return readToml(text);
  } catch {
    return undefined;
  }
}

const isHeader = ({ text }: Statement): boolean => text.trimStart().startsWith('[');

/** Edits the server's table as text, since writing parsed TOML back would lose the comments. */
export function registerInToml(
  original: string,
  eol: string,
  serversKey: string,
  update: EntryUpdate,
): string {
  const document = readDocument(original);
  const servers = isObject(document[serversKey]) ? document[serversKey] : {};
  const existing = isObject(servers[SERVER_NAME]) ? servers[SERVER_NAME] : {};
  const wanted = update(existing);
  const changes = Object.entries(wanted).filter(([key, value]) => !sameData(existing[key], value));

  const statements = statementsOf(original);
  const table = { [serversKey]: { [SERVER_NAME]: {} } };
  const header = statements.find((statement) => isHeader(statement) && sameData(statement.data, table));
  const line = (header ?? statements.find(({ data }) => serversKey in data))?.line ?? 1;

  const conflict = conflictIn(existing);
  if (conflict) throw new FileFault(line, conflict);
  if (changes.length === 0) return original;

  const title = `[${serversKey}.${SERVER_NAME}]`;
  const edited = header
    ? editTable(statements, header, changes, eol)
    : [...(original === '' ? [] : [ended(original, eol)]), title + eol + assignments(changes, eol)].join(eol);

  if (!sameData(tryRead(edited), { ...document, [serversKey]: { ...servers, [SERVER_NAME]: wanted } })) {
    throw new FileFault(
      line,
      `the server must be written as a ${title} table, not inline or with dotted keys`,
    );
  }
  return edited;
}

function readDocument(text: string): JsonObject {
  try {
    return readToml(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which may hold keys.
    const reason = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw new FileFault(error.line, `this is not valid TOML (${reason})`);
  }
}

/** A statement ends with the first line at which it parses, so text inside a long string is never a header. */
function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let pending = '';

  for (const [index, line] of text.split(/(?<=\n)/).entries()) {
    pending += line;
    const data = tryRead(pending);
    if (!data) continue;
    statements.push({ text: pending, line: index + 1, data });
    pending = '';
  }
  return statements;
}

const ended = (text: string, eol: string): string => (text.endsWith('\n') ? text : text + eol);

const spell = (value: unknown): string => stringify({ v: value }).replace('v = ', '').trimEnd();

function assignments(changes: [string, unknown][], eol: string): string {
  return changes.map(([key, value]) => `${key} = ${spell(value)}${eol}`).join('');
}

function editTable(all: Statement[], header: Statement, changes: [string, unknown][], eol: string): string {
  const below = all.slice(all.indexOf(header) + 1);
  const next = below.findIndex(isHeader);
  const body = next === -1 ? below : below.slice(0, next);

  const added = changes.filter(([key]) => !body.some(({ data }) => key in data));
  const last = body.findLast(({ data }) => Object.keys(data).length > 0) ?? header;

  return all
    .map((statement) => {
      const change = body.includes(statement) && changes.find(([key]) => key in statement.data);
      const text = change ? withValue(statement.text, change[1]) : statement.text;
      return statement === last && added.length > 0 ? ended(text, eol) + assignments(added, eol) : text;
    })
    .join('');
}

/** Keeps the key, the spacing and a comment after the value. */
function withValue(statement: string, value: unknown): string {
  const [key = ''] = statement.match(/^[^=]*=[ \t]*/) ?? [];
  const comment = [...statement.matchAll(/#/g)].find(({ index }) => tryRead(statement.slice(0, index)));
  const valueEnd = statement.slice(0, comment?.index).trimEnd().length;
  return key + spell(value) + statement.slice(valueEnd);
}
