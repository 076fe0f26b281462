import { homedir } from 'node:os';
import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/parse.ts';
import { decodeUserFile } from '../../src/config/text-file.ts';

const parse = (text: string | Buffer) =>
  parseConfig('c.json', decodeUserFile('c.json', Buffer.from(text), 'config_invalid'));
const entry = (body: string) => parse(`{"games": {\n"other": {},\n"g": {\n${body}\n}}}`).games.get('g');

test('a file as people type it reads like a clean one', () => {
  const clean = {
    id: 'g',
    name: 'g',
    launchMode: 'SteamManaged',
    target: '294100',
    args: ['1.10', 'true'],
    workingDir: `${homedir()}/My Games`,
    env: { N: '007' },
    parallel: true,
  };
  const typed = `\uFEFF// mine\r\n{"Games": {"g": {/* x */"LaunchMode": "steammanaged", "target": 294100, "args": [1.10, true,], "workingDir": " \\"~/My Games\\" ", "env": {"N": "007"}, "parallel": "True", "name": null, "id": " G"},},}`;

  expect(parse(typed).games.get('g')).toEqual(parse(JSON.stringify({ games: { g: clean } })).games.get('g'));
  expect(parse(typed).games.get('g')?.loaded.game).toMatchObject(clean);
});

test.each([
  ['{\n"games": {"g": {"target": "C:\\Games\\x.exe"}}}', /line 2.*backslash/],
  ['{\n"games": {"g": {"workingDir": "C:\\new\\"}}}', /line 2.*backslash/],
  ['{\n"a": 1\n"b": 2}', /line 3.*comma/],
  ['{\n“games”: {}}', /line 2.*straight/],
  ['{"apiKey": "a",\n"apikey": "b"}', /twice.*line 2/],
  ['{\n"timeouts": {"session": {"ownerLeaseSeconds": "soon"}}}', /ownerLeaseSeconds.*line 2/],
  ['', /empty/],
  [Buffer.from('{\n"apiKey": "caf\xe9"}', 'latin1'), /line 2.*not UTF-8/],
  [Buffer.from('\uFEFF{}', 'utf16le'), /line 1.*not UTF-8/],
])('a broken file names the cause and the line: %#', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test.each([
  ['"target": "C:\\temp\\new"', /backslash/],
  ['"args": ["-save=D:\\temp"]', /backslash/],
  ['"launchMode": "DirectPth"', /Did you mean "DirectPath"/],
  ['"id": "h"', /must equal/],
  ['"args": "-x -y"', /expected array/],
  ['"env": {"gabp_token": "x"}', /sets the GABS_/],
  ['"env": {"A": "1"}, "unsetEnv": ["A"]', /twice/],
  ['"profiles": {"dev": {}}', /defaultProfile/],
  ['"profiles": {"dev": {"arg": []}}, "defaultProfile": "dev"', /Did you mean "args"/],
  ['"launchInputs": {"n": {"type": "integer", "description": "n", "args": ["-n"]}}', /\$\{value\}/],
  [
    '"launchInputs": {"n": {"type": "string", "description": "n", "args": ["${value}"], "pattern": "(?=a)"}}',
    /RE2/,
  ],
  ['"lifecycle": {"stop": {"command": "x", "args": ["${profile}"]}}', /not available/],
  ['"lifecycle": {"status": {"command": "x", "runningExitCodes": [1]}}', /only once/],
  ['"bridge": {"type": "mud", "port": 1, "denyCommand": []}', /Did you mean "denyCommands"/],
  ['"bridge": {"host": "far.example"}', /"type": "mud"/],
])('%s disables that game alone, with its line', (body, message) => {
  expect(entry(body)?.loaded.error?.message).toMatch(message);
  expect(entry(body)?.loaded.error).toMatchObject({ code: 'config_invalid', details: { line: 4 } });
});

test('a misspelt key warns, and fields that a store cannot pass have their own code', () => {
  expect(entry('"stopProcesName": "x"')?.warnings).toEqual([
    '/games/g/stopProcesName: Unknown key "stopProcesName" is ignored. Did you mean "stopProcessName"? (line 4)',
  ]);
  expect(entry('"launchMode": "SteamAppId", "env": {"A": "1"}')?.loaded.error?.code).toBe(
    'launch_mode_incompatible',
  );
});

test('a policy outside any game disables them all', () => {
  const { games } = parse('{"policy": {"deny": ["*"]}, "games": {"g": {}}}');
  expect(games.get('g')?.loaded.error?.message).toContain('belongs inside a game');
});

test('ids that would share or leave a folder are refused', () => {
  const { games } = parse('{"games": {"a": {}, "A": {}, "../b": {}, "c/d e": {}, "__proto__": {}}}');
  expect([...games.values()].filter(({ loaded }) => loaded.game).map(({ id }) => id)).toEqual([
    'a',
    'c/d e',
    '__proto__',
  ]);
});
