import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packageFile } from '../base/package-files.ts';

const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Crect width='16' height='16' rx='4' fill='%236d5dfc'/%3E%3Cpath d='M6 4.5v7l5.5-3.5z' fill='%23fff'/%3E%3C/svg%3E";

/** `title` and `body` are HTML. */
interface Parts {
  title: string;
  body?: string;
  /** Rules to add to the built ones. */
  style?: string;
  /** What the policy lets the page load. */
  allowed: string;
}

/** A built page in one document, and a policy under which no other script runs and nothing comes from outside. */
export function pageDocument(
  name: 'viewer' | 'report',
  { title, body = '', style = '', allowed }: Parts,
): { html: string; policy: string } {
  const built = (kind: string): string => readFileSync(packageFile(`dist/pages/${name}.${kind}`), 'utf8');
  const script = built('js');
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; ${allowed}; base-uri 'none'; form-action 'none'`;
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title>
<link rel="icon" href="${ICON}">
<style>${built('css')}${style}</style>
<body>
${body}
<script type="module">${script}</script>
`;
  return { html, policy };
}
