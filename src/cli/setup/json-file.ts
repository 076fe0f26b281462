import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { isObject, type JsonObject } from '../../base/json.ts';
import { setValue } from '../../config/jsonc-edits.ts';
import { locator } from '../../config/text-file.ts';
import { conflictIn, type EntryUpdate, FileFault, sameData } from './entry.ts';
import { SERVER_NAME } from './server-name.ts';

const faultAt = (text: string, offset: number, message: string): FileFault =>
  new FileFault(locator(text)(offset).line, message);

/** Edits the server's entry in JSON with comments, and no byte outside it. */
export function registerInJson(
  original: string,
  eol: string,
  serversKey: string,
  update: EntryUpdate,
): string {
  const errors: ParseError[] = [];
  const root = parseTree(original, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const words = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    throw faultAt(original, errors[0].offset, `this is not valid JSON (${words.toLowerCase()})`);
  }
  if (!root) {
    const separator = original === '' || original.endsWith('\n') ? '' : eol;
    return registerInJson(`${original}${separator}{}${eol}`, eol, serversKey, update);
  }

  const path = [serversKey, SERVER_NAME];
  const node = findEntry(original, root, path);
  const existing: JsonObject | undefined = node && getNodeValue(node);
  const conflict = existing && conflictIn(existing);
  if (node && conflict) throw faultAt(original, node.offset, conflict);

  return change(original, path, existing, update(existing ?? {}));
}

function findEntry(text: string, root: Node, path: string[]): Node | undefined {
  let node: Node | undefined;

  for (let depth = 0; depth <= path.length; depth++) {
    node = findNodeAtLocation(root, path.slice(0, depth));
    if (!node) return undefined;
    if (node.type !== 'object') {
      const name = depth === 0 ? 'the file' : `"${path[depth - 1]}"`;
      throw faultAt(text, node.offset, `${name} should hold an object in braces`);
    }

    // An edit would go to the first, and the client reads the last.
    const [, repeat] =
      node.children?.filter((property) => property.children?.[0]?.value === path[depth]) ?? [];
    if (repeat) throw faultAt(text, repeat.offset, `"${path[depth]}" appears twice`);
  }
  return node;
}

/** Sets only the values that differ. */
function change(text: string, path: string[], from: unknown, to: unknown): string {
  if (sameData(from, to)) return text;
  if (isObject(from) && isObject(to)) {
    return Object.keys(to).reduceRight(
      (edited, key) => change(edited, [...path, key], from[key], to[key]),
      text,
    );
  }

  return setValue(text, path, to, 'first');
}
