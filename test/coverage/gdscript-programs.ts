// Makes GDScript that raises none of Godot's warnings, and in which each statement tells the trace its own line.

import fc from 'fast-check';

/** Where a statement begins, where one begins that cannot tell, and where its line's number goes. */
const [TELLS, SILENT, LINE] = ['¶', '°', '§'];

/** It notes the line that the statement names, and the line that Godot says it is in. */
export const TRACE = `extends RefCounted
static var notes: Array = []
static func tell(line: int) -> void:
	notes.append([line, get_stack()[1].line])
static func number(line: int, value: int = 1) -> int:
	notes.append([line, get_stack()[1].line])
	return value
static func take(_a: Variant, _b: Variant = null, _c: Variant = null) -> void:
	pass
static func run(_line: int, first: Callable, _between: Variant = null, second: Callable = Callable()) -> void:
	first.call()
	if second.is_valid(): second.call()
`;

const STRINGS = [
  '"a: # b; (c"',
  "'it\\'s ]'",
  '"\\\\"',
  'r"\\d\\"["',
  '&"func"',
  '^"a/b"',
  '"é雪😀"',
  '"""\nif x:\n\tfunc(): "\n  # \'\'\' )\n"""',
  "'''\n\t\telse: ''; \\'''\n'''",
  '"one\\\n two"',
];

function programOf(tape: number[]) {
  let [position, names] = [0, 0];
  const below = (count: number) => tape[position++ % tape.length] % count;
  const pick = <T>(...choices: T[]) => choices[below(choices.length)];
  const one = (...choices: (() => string)[]) => pick(...choices)();
  const unit = pick('\t', '    ', '  ');
  const name = () => `${pick('v', 'größe', 'iffy', 'func_', 'matches')}${names++}`;

  const number = () => `T.number(${LINE}, ${below(3)})`;
  const condition = () => `${number()} ${pick('>', '!=', '<=')} 1`;
  const tell = () => `${TELLS}T.tell(${LINE})`;
  const inline = () => one(tell, () => `${tell()}; ${tell()}`);
  const end = () =>
    pick('\n', '\n', '\n', ' # if: ("\n', '\n\n', '\n# func():\n', `\n${unit.repeat(9)}\n`, '  \n');

  /** From the colon on. */
  const body = (at: string, depth: number, last = ''): string =>
    below(4) === 0
      ? `: ${inline()}${last && `; ${last}`}${pick('', ';')}${end()}`
      : `:${end()}${block(at + unit, depth - 1)}${last && `${at}${unit}${last}\n`}`;
  const block = (at: string, depth: number) =>
    Array.from({ length: 1 + below(3) }, () => at + statement(at, depth)).join('');
  const lambda = (at: string, depth: number) => {
    const head = `func${pick('', ' ', ` ${name()}`)}(${pick('', `_${name()}: int = 1`, `_${name()}: Dictionary = {1: 2}`)}) -> void`;
    return below(3) === 0
      ? `${head}: ${inline()}`
      : `${head}:\n${block(at + unit, depth - 1)}${at}${unit}${tell()}`;
  };

  function simple(at: string): string {
    const v = name();
    return one(
      inline,
      () => `${inline()};`,
      () => `${SILENT}pass`,
      () => `${TELLS}T.take(${number()}, ${pick(...STRINGS)})`,
      () =>
        `${TELLS}T.take(${number()},${end()}${pick('', at, at + unit)}[1,\n2], {\n${at}"if": 1,\n${at}2: {a = 1}})`,
      () => `${TELLS}var ${v}: int = ${number()} + \\\n${pick('', at + unit)}2; ${SILENT}T.take(${v})`,
      () => `${TELLS}var ${v}: int = ${number()} if T.notes else 3; ${v} += 1; T.take(${v} % 2)`,
      () => `${TELLS}var ${v}: Dictionary[String, int] = {"a": ${number()}}; T.take(${v}.a)`,
      () => `${SILENT}const ${v.toUpperCase()}: int = 0x1F + 1_000; T.take(${v.toUpperCase()})`,
      () => `${TELLS}assert(${number()} < 9, "no: never")`,
      () => `@warning_ignore("unused_variable")${pick(' ', `\n${at}`)}${TELLS}var ${v}: int = ${number()}`,
      () =>
        `@warning_ignore(\n${at}"integer_division"\n${at})\n${at}${TELLS}T.take(${number()},\n${at}3 / T.notes.size())`,
      () =>
        `@warning_ignore_start("return_value_discarded")\n${at}${TELLS}${number()}\n${at}@warning_ignore_restore("return_value_discarded")\n${at}${tell()}`,
    );
  }

  function statement(at: string, depth: number): string {
    if (depth <= 0 || below(3) === 0) return simple(at) + end();
    const [v, inner] = [name(), at + unit];
    const maybe = (make: () => string) => (below(2) ? make() : '');
    const patterns = ['0', '1, 7', '[1, ..]', '{"a": 1, ..}', '"if"', '-1', '2 when T.notes', '[\n1,\n2]'];
    return one(
      () =>
        `${TELLS}if ${condition()}${body(at, depth)}${maybe(() => `${at}elif not T.notes${body(at, depth)}`)}${maybe(() => `${at}else${body(at, depth)}`)}`,
      () =>
        `${TELLS}if (${condition()}\n${inner}or {1: 2}.is_empty()) \\\n${inner}and T.notes${body(at, depth)}`,
      () => `${TELLS}for _${v}: int in ${number()}${body(at, depth, pick('', `${SILENT}continue`))}`,
      () => `${TELLS}for _${v}: Array in [[${number()}]]${body(at, depth)}`,
      () => `${TELLS}while ${condition()}${body(at, depth, `${SILENT}break`)}`,
      () => {
        const branches = patterns.filter(() => below(3) === 0).concat(pick('_', `var _${v}`));
        return `${TELLS}match [${number()}][0]:${end()}${branches.map((each) => inner + each + body(inner, depth)).join('')}`;
      },
      () =>
        `${TELLS}var ${v}: Callable = [${number()}, ${lambda(at, depth)}][1]\n${at}${SILENT}${v}.call()\n`,
      () => `${SILENT}var ${v}: Callable = ${lambda(at, depth)}\n${at}${TELLS}T.run(${number()}, ${v})\n`,
      () => `${TELLS}T.run(${number()}, ${lambda(at, depth)}${pick('', `\n${at}`)})${end()}`,
      () =>
        `${TELLS}T.run(${number()},\n${inner}${lambda(inner, depth)},\n${inner}{1: 2},\n${inner}${lambda(inner, depth)}\n${at})\n`,
      () => `${TELLS}T.take(${number()}, {"never": ${lambda(at, depth)}, "b": 1})\n`,
      () =>
        `${TELLS}T.take(${number()}, [1].map(func(x: int) -> Array[int]: ${TELLS}return [x + ${number()}]).size())\n`,
    );
  }

  /** A member of a class, and what uses it. */
  function member(at: string, depth: number): [string, string] {
    const [v, inner] = [name(), at + unit];
    const getter = () => `${pick('get', 'get()')}${body(inner, 2, `${TELLS}return ${number()}`)}`;
    const setter = () => `set(_value)${body(inner, 2)}`;
    const fn = (head: string) => `${at}${head} -> void${body(at, 3)}`;
    return pick<() => [string, string]>(
      () => [fn(`func ${v}()`), `${v}()`],
      () => [fn(`static func ${v}(\n${inner}_a: int = 1, _b: Dictionary = {1: 2}\n${at})`), `${v}()`],
      () => [fn(`@rpc("any_peer")${pick(' ', `\n${at}`)}func ${v}(..._rest: Array)`), 'pass'],
      () => [
        `${at}${pick('', '@export ')}var ${v}: int = 1:\n${inner}${getter()}${inner}${setter()}`,
        `${v} += 1`,
      ],
      () => [`${at}var ${v}: int:\n${inner}${setter()}`, `${v} = 2`],
      () => [
        `${at}var ${v}: int:${pick(' ', `\n${inner}`)}get = get_${v}, set = set_${v}\n${at}func get_${v}() -> int: ${TELLS}return ${number()}\n${fn(`func set_${v}(_v: int)`)}`,
        `${v} += 1`,
      ],
      () => [`${at}var ${v}: Callable = ${lambda(at, 2)}\n`, `${v}.call()`],
      () => [
        `${at}enum ${v.toUpperCase()} {\n${inner}A = 1,\n${inner}B,\n${at}}\n${at}signal ${v}(a: int)\n`,
        `${v}.emit(1)`,
      ],
      () => [
        `${at}@export_group("a: b")\n${at}@export var ${v}: Array[int] = [\n1]; var ${v}b: int\n`,
        'pass',
      ],
      () => [
        `${at}func ${v}() -> void:\n${inner}${TELLS}if ${condition()}: ${SILENT}return\n${inner}${SILENT}return\n${inner}@warning_ignore("unreachable_code")\n${inner}${tell()}\n`,
        `${v}()`,
      ],
      () => [
        `${at}func ${v}() -> void:\n${inner}${TELLS}T.take(${number()}, $a/b, %c)\n${inner}${SILENT}await ready\n${inner}${TELLS}T.take(${number()}, $"d", $func/match)\n`,
        'pass',
      ],
      () => [
        `${at}@abstract class ${v.toUpperCase()}:\n${inner}@abstract func ${v}() -> void\n${inner}func b() -> void: ${tell()}\n`,
        'pass',
      ],
      () =>
        depth > 0
          ? [
              `${at}class ${v.toUpperCase()} extends Node:\n${members(inner, depth - 1)}`,
              `var ${v}: ${v.toUpperCase()} = ${v.toUpperCase()}.new(); ${v}.run(); ${v}.free()`,
            ]
          : [`${at}"""\n${at}func(): a\n${at}"""\n`, 'pass'],
    )();
  }

  function members(at: string, depth: number) {
    const all = Array.from({ length: 2 + below(3) }, () => member(at, depth));
    const uses = all.map(([, use]) => `${at}${unit}${tell()}; ${use}\n`).join('');
    return `${all.map(([code]) => code).join(pick('', '\n'))}${at}func run() -> void:\n${uses}`;
  }

  const head = `extends Node\n@warning_ignore("inferred_declaration")\nconst T := preload("res://addons/trace.gd")\n`;
  const lines = (head + members('', 2)).split('\n');
  const marked = (pattern: RegExp) => lines.flatMap((line, index) => (pattern.test(line) ? index + 1 : []));
  const text = lines.map((line, index) => line.replaceAll(LINE, `${index + 1}`).replace(/[¶°]/g, ''));
  return {
    source: pick('', '\ufeff') + text.slice(0, pick(-1, undefined)).join(pick('\n', '\r\n')),
    statements: marked(/[¶°]/),
    /** The trace cannot say whether these ran. */
    silent: marked(/^[^¶]*°/),
  };
}

export const programs = (count: number) =>
  fc.sample(fc.noBias(fc.array(fc.nat(9999), { minLength: 997, maxLength: 997 })), count).map(programOf);
