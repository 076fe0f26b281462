const fold = (text: string): string => text.trim().toLowerCase().replaceAll('.', '/');

/** `*` matches any characters, `/` included; case is ignored and `.` equals `/`. Never backtracks. */
export function matchesGlob(glob: string, name: string): boolean {
  const text = fold(name);
  const [first = '', ...middle] = fold(glob).split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;

  let position = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found === -1) return false;
    position = found + part.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

export function matchesAny(globs: readonly string[], name: string): boolean {
  return globs.some((glob) => matchesGlob(glob, name));
}
