import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packageFile } from '../base/package-files.ts';

const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Crect width='16' height='16' rx='4' fill='%236d5dfc'/%3E%3Cpath d='M6 4.5v7l5.5-3.5z' fill='%23fff'/%3E%3C/svg%3E";

const allowed = (inline: string): string =>
  `'sha256-${createHash('sha256').update(inline).digest('base64')}'`;

/** The whole page in one document, and a policy under which nothing else runs and nothing is fetched from outside. */
export function loadDocument(): { html: string; policy: string } {
  const script = readFileSync(packageFile('dist/viewer/page.js'), 'utf8');
  const style = readFileSync(packageFile('dist/viewer/page.css'), 'utf8');
  return {
    html: `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>GABS</title>
<link rel="icon" href="${ICON}">
<style>${style}</style>
<body>
<script type="module">${script}</script>
`,
    policy: `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; img-src 'self' blob: data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
  };
}
