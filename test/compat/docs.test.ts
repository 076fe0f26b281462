import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { describeArgument } from '../../scripts/generate/argument-notes.ts';
import { currentInterface, SEPARATOR } from '../../scripts/generate/interface.ts';
import { RESULTS } from '../../scripts/generate/result-schemas.ts';
import { jsonSchemaOf } from '../../src/base/arguments/parse.ts';
import { ERROR_CODES } from '../../src/base/errors.ts';
import { STATUSES } from '../../src/session/lifecycle/status.ts';
import { TOOLS } from '../../src/tools/registry.ts';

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

/** Where the members of each object are listed. Any other key stands under its full name in its parent's table. */
const SECTIONS = {
  '': 'Top-level keys',
  games: 'Game keys',
  'games.bridge': 'Bridge',
  'games.bridge.prompts': 'Bridge',
  'games.errors': 'Errors',
  'games.policy': 'Policy',
  'games.launchInputs': 'Launch inputs',
  'games.launchMode': 'Launch modes',
  'games.profiles': 'Profiles',
  'games.lifecycle': 'Hooks',
  'games.lifecycle.status': 'Hooks',
  'games.lifecycle.stop': 'Hooks',
  'games.lifecycle.kill': 'Hooks',
  'portRanges.customRanges': 'Top-level keys',
};

test('CONFIGURATION.md has every key and allowed value, in the section where it belongs', () => {
  const sections = read('CONFIGURATION.md')
    .replace(/```.*?```/gs, '')
    .split(/^## /m);
  const paths = Object.keys(currentInterface())
    .filter((path) => path.startsWith(`config${SEPARATOR}`) && !path.endsWith('*'))
    .map((path) =>
      path
        .split(SEPARATOR)
        .filter((key) => key !== '*')
        .slice(1)
        .join('.')
        .replace('profiles.lifecycle.', 'lifecycle.'),
    );

  const missing = paths.filter((path) => {
    const [parent = ''] = Object.keys(SECTIONS)
      .filter((key) => path.startsWith(`${key}.`))
      .sort((a, b) => b.length - a.length);
    const name = path.slice(parent && parent.length + 1).replace(/.*= /, '');
    const section = sections.find((text) => text.startsWith(SECTIONS[parent]));
    return ![`\`${name}\``, `\`${name}.`].some((code) => section?.includes(code));
  });
  expect(missing).toEqual([]);
});

test.each(TOOLS)('the reference describes each argument and the result of $name', ({ name, input }) => {
  const properties = Object.entries(jsonSchemaOf(input).properties);
  expect(properties.filter(([key, { description }]) => !describeArgument(name, key, description))).toEqual(
    [],
  );
  expect(RESULTS[name]).toBeDefined();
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
