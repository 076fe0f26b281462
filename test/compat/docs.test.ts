import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { currentInterface, SEPARATOR } from '../../scripts/generate/interface.ts';
import { ERROR_CODES } from '../../src/base/errors.ts';
import { STATUSES } from '../../src/session/lifecycle/status.ts';

const read = (path: string) => readFileSync(path, 'utf8');

/** The words that a page sets as code, with `a.b` counting as both. */
function namesIn(path: string) {
  const prose = read(path).replace(/```.*?```/gs, '');
  return new Set([...prose.matchAll(/`([^`\n]+)`/g)].flatMap(([, code]) => code.split('.')));
}

test('troubleshooting.md covers every failure code and status', () => {
  const names = namesIn('docs/troubleshooting.md');
  expect([...ERROR_CODES, ...STATUSES].filter((name) => !names.has(name))).toEqual([]);
});

test('CONFIGURATION.md covers every key and allowed value', () => {
  const names = namesIn('CONFIGURATION.md');
  const keys = Object.keys(currentInterface())
    .filter((path) => path.startsWith(`config${SEPARATOR}`) && !path.endsWith('*'))
    .map((path) => path.slice(path.lastIndexOf(' ') + 1));

  expect(keys.filter((key) => !names.has(key))).toEqual([]);
});

const anchorsOf = (path: string) =>
  [...read(path).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const pages = ['.', 'docs'].flatMap((folder) =>
  readdirSync(folder)
    .filter((file) => file.endsWith('.md'))
    .map((file) => join(folder, file)),
);

test.each(pages)('every link in %s leads somewhere', (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });

  expect(broken).toEqual([]);
});
