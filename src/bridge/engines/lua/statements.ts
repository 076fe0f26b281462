// Finds where Lua's statements begin, and leaves it to Lua to refuse what is wrong in them.

import { type Probe, type Site, Unreadable } from '../probes.ts';
import { type Token, tokensOf } from './tokens.ts';

export interface LuaSite extends Site {
  /** It is the first of a function or of the file. */
  isFirst: boolean;
}

/** Lua allows 200 locals, and the probes need one. */
const MOST_LOCALS = 199;
/** LuaJIT cannot jump over more than 32,767 instructions, and a probe takes up to seven. */
const MOST_PROBES_IN_A_BRANCH = 2000;

const setOf = (words: string): Set<string> => new Set(words.split(' '));
const BLOCK_ENDS = setOf('end else elseif until');
const UNARY = setOf('not - #');
/** Lists, assignments and the heads of loops are read as if they were expressions. */
const JOINERS = setOf('+ - * / % ^ .. == ~= < <= > >= and or , = in');
const VALUES = setOf('nil true false');
const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));

interface Scope {
  enters?: Probe['enters'];
  probes: number;
  locals: number;
}

class Reader {
  readonly sites: LuaSite[] = [];
  #index = 0;
  #function: Scope = { probes: 0, locals: 0 };

  constructor(private readonly tokens: Token[]) {}

  readFile(): void {
    this.#readStatements();
    if (this.#token) this.#refuse();
  }

  get #token(): Token | undefined {
    return this.tokens[this.#index];
  }

  #text(ahead = 0): string {
    return this.tokens[this.#index + ahead]?.text ?? '';
  }

  #take(text: string): boolean {
    const isThere = this.#text() === text;
    if (isThere) this.#index++;
    return isThere;
  }

  #expect(text: string): void {
    if (!this.#take(text)) this.#refuse();
  }

  #refuse(): never {
    throw new Unreadable(`It does not parse in line ${(this.#token ?? this.tokens.at(-1))?.line}.`);
  }

  #declare(count: number): void {
    this.#function.locals += count;
    if (this.#function.locals > MOST_LOCALS)
      throw new Unreadable(`In line ${this.#token?.line} it has as many locals as Lua allows.`);
  }

  /** How many names there are in the list that begins here. */
  #countNames(): number {
    let count = 1;
    while (this.#text(2 * count - 1) === ',') count++;
    return count;
  }

  #readStatements(): void {
    while (this.#token && !BLOCK_ENDS.has(this.#text())) {
      if (this.#take('::')) this.#index += 2;
      else if (!this.#take(';')) this.#readStatement(this.#token);
    }
  }

  #readBlock(ownLocals = 0): void {
    const { locals } = this.#function;
    this.#declare(ownLocals);
    this.#readStatements();
    this.#function.locals = locals;
  }

  #readStatement({ text, kind, at, line }: Token): void {
    // Such as an operator of a later Lua, before which a probe would break the script.
    if (kind !== 'word' && text !== '(') this.#refuse();
    const scope = this.#function;
    const isFirst = scope.probes === 0;
    if (isFirst || this.sites.at(-1)?.line !== line) {
      this.sites.push({ at, line, isFirst, enters: isFirst ? scope.enters : undefined });
      scope.probes++;
    }

    const before = scope.probes;
    if (this.#take('if')) this.#readBranches();
    else if (this.#take('while') || this.#take('for')) {
      // A loop has three locals of its own.
      const locals = text === 'for' ? this.#countNames() + 3 : 0;
      this.#readExpressions();
      this.#expect('do');
      this.#readBlock(locals);
      this.#expect('end');
    } else if (this.#take('repeat')) {
      this.#readBlock();
      this.#expect('until');
      this.#readExpressions();
    } else {
      this.#readPlainStatement();
      return;
    }
    if (scope.probes - before > MOST_PROBES_IN_A_BRANCH)
      throw new Unreadable(`The "${text}" in line ${line} is too long for Lua to take more.`);
  }

  #readBranches(): void {
    do {
      this.#readExpressions();
      this.#expect('then');
      this.#readBlock();
    } while (this.#take('elseif'));
    if (this.#take('else')) this.#readBlock();
    this.#expect('end');
  }

  #readPlainStatement(): void {
    if (this.#take('local')) this.#declare(this.#countNames());
    if (this.#take('do')) {
      this.#readBlock();
      this.#expect('end');
    } else if (this.#text() === 'function') this.#readFunction();
    // Without a label after it, `goto` is a mere name.
    else if (this.#text() === 'goto' && this.tokens[this.#index + 1]?.kind === 'word') this.#index += 2;
    else if (this.#take('return')) {
      if (this.#token && !BLOCK_ENDS.has(this.#text()) && this.#text() !== ';') this.#readExpressions();
    } else if (!this.#take('break')) this.#readExpressions();
  }

  #readFunction(): void {
    const { line } = this.#token as Token;
    const isAssigned = this.#text(-1) === '=' && this.tokens[this.#index - 2]?.kind === 'word';
    const assignedTo = isAssigned ? this.#text(-2) : '(anonymous)';
    let name = '';
    for (this.#index++; this.#token && this.#text() !== '('; this.#index++) name += this.#text();
    this.#expect('(');

    const outer = this.#function;
    const enters = { name: Buffer.from(name || assignedTo, 'latin1').toString(), line };
    this.#function = { enters, probes: 0, locals: this.#countNames() + Number(name.includes(':')) };
    this.#readUpTo(')');
    this.#readStatements();
    this.#expect('end');
    this.#function = outer;
  }

  #readExpressions(): void {
    for (;;) {
      while (UNARY.has(this.#text())) this.#index++;
      const { text, kind } = this.#token ?? this.#refuse();
      this.#readTerm();
      if (text === '(' || (kind === 'word' && text !== 'function' && !VALUES.has(text))) this.#readSuffixes();
      if (!JOINERS.has(this.#text())) return;
      this.#index++;
    }
  }

  #readSuffixes(): void {
    for (;;) {
      if (this.#take('.') || this.#take(':')) this.#index++;
      else if (CLOSERS.has(this.#text()) || this.#token?.kind === 'string') this.#readTerm();
      else return;
    }
  }

  /** One token, a pair of brackets, or a function. */
  #readTerm(): void {
    const { text } = this.#token ?? this.#refuse();
    if (text === 'function') {
      this.#readFunction();
      return;
    }
    this.#index++;
    const closer = CLOSERS.get(text);
    if (closer) this.#readUpTo(closer);
  }

  #readUpTo(closer: string): void {
    while (!this.#take(closer)) this.#readTerm();
  }
}

/** The first statement of each line and of each function. */
export function statementsOf(source: string): LuaSite[] {
  const reader = new Reader(tokensOf(source));
  reader.readFile();
  return reader.sites;
}
