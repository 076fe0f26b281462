import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ErrorLog } from '../../src/logs/errors/error-log.ts';
import { GameLogs } from '../../src/logs/game-logs.ts';
import { createWorld } from '../support/world.ts';

function watching(game = {}) {
  const { home, write } = createWorld();
  const [output, logFile] = [write('launch.log', ''), write('game.log', '')];
  const log = new ErrorLog(new GameLogs({ folder: home }, () => ({ logFiles: [logFile], ...game })));
  log.begin();

  function print(text, path = output) {
    appendFileSync(path, `${text}\n`);
    while (log.poll());
  }
  return { log, print, logFile, errors: () => log.since().errors };
}

const SAMPLES = {
  Unity: [
    `NullReferenceException: Object reference not set to an instance of an object
  at Quarry.Cart.Tick () [0x0001a] in <9f1c0e6d2b7a4c58>:0 
  at Verse.TickList.Tick () [0x0015c] in <e3b0c44298fc1c14>:0 
UnityEngine.DebugLogHandler:Internal_LogException(Exception, Object)`,
    { text: /^NullReferenceException: Object/, stack: /^at Quarry.Cart.Tick.*\n.*\nUnityEngine/ },
  ],
  "Unity's editor": [
    `IndexOutOfRangeException: Index was outside the bounds of the array.
Cart.Update () (at Assets/Scripts/Cart.cs:41)`,
    { file: 'Assets/Scripts/Cart.cs', line: 41 },
  ],
  '.NET': [
    `Unhandled exception. System.InvalidOperationException: No ore
   at Quarry.Cart.Load() in C:\\My Mods\\Cart.cs:line 12`,
    { text: /No ore$/, file: 'C:\\My Mods\\Cart.cs', line: 12 },
  ],
  BepInEx: [
    `[Error  : Unity Log] ArgumentException: bad slot
Stack trace:
Quarry.Bag.Put (System.Int32 slot) (at <1a2b3c>:0)`,
    { text: /bad slot$/, stack: /Quarry.Bag.Put/ },
  ],
  SMAPI: ['[14:02:11 ERROR Quarry] This mod failed in an event.', { text: /This mod failed/ }],
  'Godot script': [
    `SCRIPT ERROR: Invalid call. Nonexistent function 'hop' in base 'Nil'.
          at: _process (res://player.gd:14)
          GDScript backtrace (most recent call first):
              [0] _process (res://player.gd:14)`,
    { text: /Nonexistent function/, file: 'res://player.gd', line: 14 },
  ],
  'Godot push_error': [
    `\u001b[1;31mERROR:\u001b[0;91m no such level
   at: push_error (core/variant/variant_utility.cpp:1024)
   GDScript backtrace (most recent call first):
       [0] _ready (res://main.gd:5)`,
    { text: 'ERROR: no such level', file: 'res://main.gd', line: 5 },
  ],
  LÖVE: [
    `Error: main.lua:7: attempt to index local 'cart' (a nil value)
stack traceback:
\t[love "boot.lua"]:345: in function '__index'
\tmain.lua:7: in function 'update'`,
    { file: 'main.lua', line: 7, stack: /in function 'update'$/ },
  ],
  Lua: [
    "lua5.1: mod/cart.lua:3: no ore\nstack traceback:\n\t[C]: in function 'error'",
    { file: 'mod/cart.lua', line: 3 },
  ],
  Luanti: [
    `2026-01-05 10:00:01: ERROR[Main]: ServerError: AsyncErr: Lua: Runtime error from mod 'cart' in callback environment_Step(): /mods/cart/init.lua:9: no ore
2026-01-05 10:00:01: ERROR[Main]: stack traceback:
2026-01-05 10:00:01: ERROR[Main]: \t[C]: in function 'error'
2026-01-05 10:00:01: ERROR[Main]: \t/mods/cart/init.lua:9: in function </mods/cart/init.lua:8>`,
    { text: /no ore$/, file: '/mods/cart/init.lua', line: 9, stack: /init.lua:8>$/ },
  ],
  Java: [
    `Exception in thread "main" java.lang.IllegalStateException: no ore
\tat com.quarry.Cart.load(Cart.java:31)
Caused by: java.io.IOException: gone
\t... 3 more`,
    { text: /no ore$/, file: 'Cart.java', line: 31, stack: /Caused by.*\n\.\.\. 3 more$/ },
  ],
  Minecraft: [
    `[12:00:01] [Server thread/ERROR] [quarry/]: Could not tick
java.lang.NullPointerException: Cannot invoke "Cart.tick()"
\tat com.quarry.Rail.tick(Rail.java:8) ~[quarry.jar:?]`,
    { text: /Could not tick$/, file: 'Rail.java', line: 8, stack: /^java.lang.NullPointer/ },
  ],
  Python: [
    `Traceback (most recent call last):
  File "/game/main.py", line 9, in <module>
    load()
  File "/game/cart.py", line 2, in load
    return ores["tin"]
           ~~~~^^^^^^^
KeyError: 'tin'`,
    { text: "KeyError: 'tin'", file: '/game/cart.py', line: 2 },
  ],
  Node: [
    `file:///game/cart.mjs:3
  cart.load();
       ^

TypeError: Cannot read properties of undefined (reading 'load')
    at tick (file:///game/cart.mjs:3:8)
    at listOnTimeout (node:internal/timers:581:17)

Node.js v20.17.0`,
    { text: /^TypeError/, file: 'file:///game/cart.mjs', line: 3 },
  ],
  Go: [
    `panic: runtime error: index out of range [5] with length 3

goroutine 1 [running]:
main.(*Cart).Load(...)
\t/game/cart.go:18 +0x1d
exit status 2`,
    { text: /^panic: runtime error/, file: '/game/cart.go', line: 18 },
  ],
  Rust: [
    `thread 'main' panicked at src/cart.rs:4:5:
no ore
note: run with \`RUST_BACKTRACE=1\` environment variable to display a backtrace`,
    { text: /no ore$/, file: 'src/cart.rs', line: 4 },
  ],
};

const matching = (wanted) =>
  Object.fromEntries(
    Object.entries(wanted).map(([key, value]) => [
      key,
      value instanceof RegExp ? expect.stringMatching(value) : value,
    ]),
  );

test.each(Object.entries(SAMPLES))('%s: one error, however it is written', (_name, [text, wanted]) => {
  const whole = watching();
  whole.print(`loading\n${text}\nstill here\n${text.replaceAll('\n', '\r\n')}`);
  expect(whole.errors()).toMatchObject([{ ...matching(wanted), count: 2 }]);

  const slow = watching();
  for (const line of text.split('\n')) slow.print(line);
  expect(slow.errors()).toMatchObject([{ count: 1, text: whole.errors()[0].text }]);
});

test('harmless lines, and a machine without sound or Vulkan, are no errors', () => {
  const { print, errors } = watching();
  print(`Build finished: 0 errors, 0 warnings
Errors: 0
No error
errors=0 fatal=0
Loaded ErrorHandler.dll
Registered exception handler
[INFO] error reporting is on
[12:00:01] [main/INFO]: Loading error_messages.json
<Eve> ERROR: just kidding
Terror: 5
WARNING: something is odd
main.lua:12: loaded
don't panic: all is well
CRITICAL HIT for 12
error: XDG_RUNTIME_DIR is invalid or not set in the environment.
ERROR 0 of 12
ERROR: Condition "status < 0" is true. Returning: ERR_CANT_OPEN
   at: init_output_device (drivers/alsa/audio_driver_alsa.cpp:97)
ERROR: Required extension VK_KHR_surface not found.
   at: _initialize_instance_extensions (./drivers/vulkan/rendering_context_driver_vulkan.cpp:461)
ERROR: Condition "err != OK" is true. Returning: err
   at: DisplayServerX11 (platform/linuxbsd/x11/display_server_x11.cpp:7012)
ERROR: 1 resources still in use at exit (run with --verbose for details).`);
  expect(errors()).toEqual([]);
});

test('one that repeats is one entry, even with a frame number, and hides no other', () => {
  const { print, errors } = watching();
  print('Error: the rare one');
  print(Array.from({ length: 20_000 }, (_, frame) => `Error: no ore in frame ${frame}`).join('\n'));
  print('Error: cart 1 is lost\nError: cart 2 is lost');

  expect(errors().map(({ text, count }) => [text, count])).toEqual([
    ['Error: the rare one', 1],
    ['Error: no ore in frame 19999', 20_000],
    ['Error: cart 1 is lost', 1],
    ['Error: cart 2 is lost', 1],
  ]);
});

test('the same words from two places are two errors', () => {
  const { print, errors } = watching();
  for (const place of ['Cart', 'Rail'])
    print(`NullReferenceException: null\n  at ${place}.Tick () [0x0] in <a>:0`);
  expect(errors()).toHaveLength(2);
});

test('errors that are no longer kept are counted', () => {
  const { print, log } = watching();
  const word = (n) => [...String(n)].map((digit) => 'ghijklmnop'[digit]).join('');
  print(Array.from({ length: 250 }, (_, n) => `Error: ${word(n)}`).join('\n'));
  expect([log.since().errors.length, log.since().dropped]).toEqual([200, 50]);
});

test.each([true, false])(
  'one that is raised, printed and in a log file is one (raised first: %s)',
  (isFirst) => {
    const { print, log, errors, logFile } = watching();
    const raise = () =>
      log.raise({
        text: "Invalid call. Nonexistent function 'hop' in base 'Nil'.",
        file: 'res://player.gd',
        line: 14,
      });

    for (const count of [1, 2]) {
      if (isFirst) raise();
      print(SAMPLES['Godot script'][0]);
      const mark = log.mark();
      print(SAMPLES['Godot script'][0], logFile);
      if (!isFirst) raise();
      expect(log.since(mark).errors).toEqual([]);
      expect(errors()).toMatchObject([{ text: expect.stringMatching(/^Invalid call/), count, line: 14 }]);
    }
  },
);

test('a mod may send anything, and fold its repeats', () => {
  const { log, errors } = watching();
  for (const payload of ['plain', { text: 'folded', count: 60, stack: ['a', 'b'], line: '7' }, { oops: 1 }])
    log.raise(payload);
  expect(errors()).toEqual([
    { text: 'plain', count: 1 },
    { text: 'folded', count: 60, stack: 'a\nb', line: 7 },
    { text: '{"oops":1}', count: 1 },
  ]);
});

test('match replaces the usual forms, and ignore applies to stacks and to the mod', () => {
  const { print, log, errors } = watching({ errors: { match: ['(?i)^oops'], ignore: ['OtherMod'] } });
  print('Error: usual\nOOPS mine\n  at Mine.Run ()\noops theirs\n  at OtherMod.Run ()');
  log.raise({ text: 'OtherMod broke' });
  expect(errors()).toEqual([{ text: 'OOPS mine', count: 1, stack: 'at Mine.Run ()' }]);
});
