// The server finds with these, and the page marks with them, so this file imports nothing.

/** The page shows a value as `kind: steel` or `kind: "steel"`, and JSON has it as `"kind":"steel"`. */
const COLON = String.raw`"?:[\s"{[]*`;
/** Between quotes the page shows each twice. */
const BACKSLASHES = String.raw`\\+`;

function patternOf(word: string): string {
  return word
    .split(/"?:["{[]*/)
    .map((part) =>
      part.replace(/\\+|[$()*+.?[\]^{|}]/g, (found) => (found[0] === '\\' ? BACKSLASHES : `\\${found}`)),
    )
    .join(COLON);
}

/** A pattern for each word of a query. A key with its value is one word. */
export function searchTerms(query: string): string[] {
  return query
    .replace(/:[\s"{[]+/g, ':')
    .split(/[\s,]+/)
    .map((word) => word.replace(/^["{[]+|["}\]…]+$/g, ''))
    .filter(Boolean)
    .map(patternOf);
}
