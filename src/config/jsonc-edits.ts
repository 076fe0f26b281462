import { applyEdits, createScanner, format, modify, type Node } from 'jsonc-parser';

/**
 * Sets one value in JSON with comments, in the file's own style, and changes no byte outside it.
 * A key that is added `first` moves no comment away from its line.
 */
export function setValue(
  text: string,
  path: string[],
  value: unknown,
  place: 'first' | 'last' = 'last',
): string {
  const [edit] = modify(text, path, value, place === 'first' ? { getInsertionIndex: () => 0 } : {});
  if (!edit) return text;

  // Given a style, `modify` would reformat the neighbours too, so the new text is formatted separately.
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const edited = applyEdits(text, [edit]);
  const end = edit.offset + edit.content.length;
  const layout = format(edited, undefined, { insertSpaces: !indent.includes('\t'), tabSize: indent.length });
  return applyEdits(
    edited,
    layout.filter(({ offset, length }) => offset >= edit.offset && offset + length <= end),
  );
}

/** jsonc-parser's own removal also takes the neighbours' comments. */
export function removeProperty(text: string, property: Node): string {
  const siblings = property.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1];
  const comma = commaAfter(text, property) ?? (previous && commaAfter(text, previous));

  // Its line break goes too, unless something else follows on that line and would join a // comment above.
  const end = property.offset + property.length;
  const endsLine = /^,?[ \t]*(\r|\n|$)/.test(text.slice(end));
  const lead = endsLine
    ? (/(?:\r?\n)?[ \t]*$/.exec(text.slice(Math.max(0, property.offset - 200), property.offset))?.[0]
        .length ?? 0)
    : 0;

  return applyEdits(text, [
    { offset: property.offset - lead, length: property.length + lead, content: '' },
    ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: '' }]),
  ]);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}
