// How the usual runtimes print an error. Lines are clipped first, which bounds what a pattern can cost.

/** What loggers put before a line: a date, a time, or both, perhaps in brackets. */
const TIMESTAMP = /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[ T])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?:? ?/;

/** Luanti begins every line of an error with this, those of its stack too. */
export const LUANTI_PREFIX = /^ERROR\[[\w-]+\]: ?/;

export const withoutTimestamp = (line: string): string => line.replace(TIMESTAMP, '');

export const PYTHON_TRACEBACK = /^Traceback \(most recent call last\):/;
export const RUST_PANIC = /^thread '.*' (?:\(\d+\) )?panicked at /;

const ERROR_FORMS = [
  // .NET and Unity, Java, Python, Node: the class, then the message
  /^(?:Uncaught |Unhandled [eE]xception[.:] ?)?(?:[\w$]+\.)*(?:[A-Z][\w$]*)?(?:Exception|Error)(?: \[\w+\]| \(0x\w+\))?(?::|$)/,
  /^(?:Unhandled [eE]xception|Uncaught |Exception in |Exception (?:while|ticking|thrown) )/,
  // Godot, and many programs of their own accord
  /^(?:(?:USER )?(?:SCRIPT |SHADER )?ERROR|FATAL(?: ERROR)?|[Ff]atal error|error(?:\[\w+\])?): ?\S/,
  // Loggers: BepInEx and SMAPI, Log4j and Minecraft, Luanti, Python, Rust
  /^(?:\[[^\]]{1,60}\] ?){0,2}\[(?:[^\]]{0,60}[ /])?(?:ERROR|FATAL|SEVERE)(?: [^\]]{0,60})?\]/,
  /^(?:\[[^\]]{1,60}\] ?)?\[(?:Error|Fatal|error|fatal) *(?::[^\]]{0,60})?\]/,
  /^ *(?:\[[^\]]{1,60}\] )?(?:ERROR|FATAL|SEVERE)(?:\[[\w-]+\]|: ?\S| +[^\s\d])/,
  /^CRITICAL:[\w.]+:/,
  // Lua
  /^(?:\S*lua(?:jit|[\d.]*)(?:\.exe)?): .+:\d+: /,
  /^(?:\S+\.lua|\[string ".{0,80}"\]):\d+: (?:attempt to|bad argument|assertion failed|stack overflow|module '|.* near )/,
  /^PANIC: /,
  // Go, Rust, Python
  /^panic: /,
  RUST_PANIC,
  PYTHON_TRACEBACK,
];

export const isUsualError = (line: string): boolean => ERROR_FORMS.some((form) => form.test(line));

/** No line of a usual error lacks all of these, so a chunk without them need not be parsed. */
export const MAY_HOLD_ERROR = /error|exception|uncaught|fatal|severe|critical|panic|traceback|lua|\[string/i;

const STACK_FORMS = [
  /^\s+(?:at[ :]|File "|\[\d+\] |\d+: |\.\.\. \d+ |--- |---> |GDScript backtrace|C# backtrace)/,
  /^\t\S/,
  /^(?:stack traceback:|Stack trace:|stack backtrace:|Caused by: |Rethrow as |--- End of |\[Ref \w+\])/,
  // Unity
  /^[\w`<>+/]+[.:][\w`<>+/|.:]+(?:\[[\w,]+\])? ?\(.*\)(?: \(at .*\))?$/,
  /^\(wrapper /,
  // Go
  /^(?:goroutine \d+ |\[signal |created by |panic\(|[\w/-]+\.[\w./*[\]-]*\(.*\)$)/,
];

export const isStackLine = (line: string): boolean => STACK_FORMS.some((form) => form.test(line));

const NOISE = [
  // SDL, as it tries Wayland before X11
  /^error: XDG_RUNTIME_DIR /,
  // A machine with no sound card, Vulkan or desktop, which Godot carries on without
  /^[aA]t: .*\((?:\.[\\/])?(?:drivers|platform)[\\/].*\.(?:cpp|mm):\d+\)$/,
  /^(?:\.[\\/])?(?:drivers|platform)[\\/].*\.(?:cpp|mm)$/,
  /All audio drivers failed|Required Vulkan instance extension|Could not initialize vulkan/,
  // What Godot had not freed when it was asked to quit
  /^ERROR: .*(?:leaked|still in use|in use exist) at exit/,
  // The agent's own script/eval, whose error is that call's failure
  /gabs-eval/,
];

export const isMachineNoise = (text: string): boolean => NOISE.some((form) => form.test(text));

const PLACES = [
  /File "([^"]+)", line (\d+)/g,
  /\(at ([^()]+):(\d+)\)/g,
  / in (\S.*):line (\d+)/g,
  /\(((?:res|file):\/\/[^()]+?|(?:[A-Za-z]:)?[^():]+\.\w+):(\d+)(?::\d+)?\)/g,
  /(?:^\s+(?:at )?|[\s'"]|^)((?:res:\/\/|file:\/\/|[A-Za-z]:)?[^\s:'"()]+\.[a-z]{1,4}):(\d+)/g,
];
/** Code that is the engine's or the runtime's own, which says less than the game's. */
const RUNTIME_FILE = /\.(?:cpp|h)$|(?:^|[\\/])(?:builtin|rustc|runtime)[\\/]/;

/** The first place in the game's own code that these lines name. */
export function placeIn(lines: string[]): { file: string; line: number } | undefined {
  for (const text of lines.filter((line) => /(?::|line )[1-9]/.test(line))) {
    for (const form of PLACES) {
      const place = [...text.matchAll(form)].find(([, file = '']) => !RUNTIME_FILE.test(file));
      if (place) return { file: place[1] as string, line: Number(place[2]) };
    }
  }
  return undefined;
}
