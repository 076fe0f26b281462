// Finds where GDScript's statements begin. It follows blocks and brackets, and leaves the rest of the grammar to Godot.

import { type Probe, type Site, Unreadable } from '../probes.ts';
import { type Token, tokensOf } from './tokens.ts';

type Block = 'members' | 'statements' | 'patterns';

const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));
const isCloser = (text: string): boolean => text === ')' || text === ']' || text === '}';
const HEADERS = new Set(['if', 'elif', 'else', 'while', 'for', 'match']);
/** These annotate nothing, and may end a block. */
const STANDALONE = new Set(['@warning_ignore_start', '@warning_ignore_restore']);

class Reader {
  readonly sites: Site[] = [];
  #index = 0;
  /** The function whose first statement is still to come. */
  #entering: Probe['enters'];
  /** The classes and the property that are being read. */
  readonly #owners: string[] = [];

  constructor(private readonly tokens: Token[]) {}

  readFile(): void {
    while (this.#token) {
      const before = this.#index;
      this.#readLine('members');
      if (this.#index === before) this.#refuse();
    }
  }

  get #token(): Token | undefined {
    return this.tokens[this.#index];
  }

  #text(ahead = 0): string {
    return this.tokens[this.#index + ahead]?.text ?? '';
  }

  #isAtLineStart(): boolean {
    return !this.#token || this.#token.indent !== undefined;
  }

  #refuse(): never {
    throw new Unreadable(`It does not parse in line ${(this.#token ?? this.tokens.at(-1))?.line}.`);
  }

  /** What follows a colon. A comma or a closing bracket ends a lambda, with all the blocks in it. */
  #readBlock(block: Block): void {
    const indent = this.#token?.indent;
    for (let token = this.#token; token && !isCloser(token.text) && token.text !== ','; token = this.#token) {
      if (token.indent !== undefined && token.indent < (indent ?? Number.POSITIVE_INFINITY)) return;
      this.#readLine(block);
    }
  }

  #readLine(block: Block): void {
    const first = this.#token as Token;
    if (first.text === ';') this.#index++;
    else if (STANDALONE.has(first.text)) this.#readAnnotation();
    else {
      while (this.#text().startsWith('@')) this.#readAnnotation();
      if (block === 'members') this.#readMember();
      else if (block === 'patterns') this.#readHeader('statements');
      else this.#readStatement(first);
    }
  }

  #readAnnotation(): void {
    this.#index++;
    if (this.#text() === '(' && !this.#isAtLineStart()) this.#readTerm();
  }

  #readMember(): void {
    if (this.#text() === 'static') this.#index++;
    const [keyword, name] = [this.#text(), this.#text(1)];
    if (keyword === 'func' || this.#isAtAccessor()) {
      this.#readFunction([...this.#owners, keyword === 'func' ? name : keyword].join('.'));
      return;
    }

    while (this.#token && this.#text() !== ';' && !isCloser(this.#text())) {
      const isColon = this.#text() === ':';
      this.#readTerm();
      if (isColon && (keyword === 'class' || this.#isAtLineStart())) {
        this.#owners.push(name);
        this.#readBlock('members');
        this.#owners.pop();
      }
      if (this.#isAtLineStart()) return;
    }
  }

  #isAtAccessor(): boolean {
    return (this.#text() === 'get' || this.#text() === 'set') && [':', '('].includes(this.#text(1));
  }

  #readFunction(name: string): void {
    const { line } = this.#token as Token;
    this.#index++;
    if (this.#text() !== '(' && this.#text() !== ':') this.#index++;
    // An abstract function has no body.
    if (!this.#passColon()) return;
    this.#entering = { name, line };
    this.#readBlock('statements');
    this.#entering = undefined;
  }

  /** The probe goes before the annotations, which would otherwise apply to it. */
  #readStatement({ at }: Token): void {
    const { text, line } = this.#token ?? this.#refuse();
    const enters = this.#entering;
    this.#entering = undefined;
    if (text !== 'elif' && text !== 'else' && (enters || this.sites.at(-1)?.line !== line))
      this.sites.push({ at, line, enters });

    if (HEADERS.has(text)) {
      // The variable of a loop may have a type.
      if (text === 'for' && this.#text(2) === ':') this.#index += 3;
      this.#readHeader(text === 'match' ? 'patterns' : 'statements');
      return;
    }
    do this.#readTerm();
    while (!this.#isAtLineStart() && !isCloser(this.#text()) && ![';', ','].includes(this.#text()));
  }

  #readHeader(block: Block): void {
    this.#readTerm();
    if (this.#passColon()) this.#readBlock(block);
  }

  #passColon(): boolean {
    while (!this.#isAtLineStart() && this.#text() !== ';') {
      const isColon = this.#text() === ':';
      this.#readTerm();
      if (isColon) return true;
    }
    return false;
  }

  /** One token, a pair of brackets, or a lambda. */
  #readTerm(): void {
    const text = this.#text();
    if (!this.#token || isCloser(text)) this.#refuse();
    // After a dot and in a node's path, a keyword is a mere name.
    if (text === 'func' && !['.', '$', '/', '%'].includes(this.#text(-1))) {
      this.#readFunction(this.#text(1) === '(' ? '(lambda)' : this.#text(1));
      return;
    }
    this.#index++;
    const closer = CLOSERS.get(text);
    if (!closer) return;
    while (this.#text() !== closer) this.#readTerm();
    this.#index++;
  }
}

/** The first statement of each line and of each function. `elif`, `else` and patterns can have nothing before them. */
export function statementsOf(source: string): Site[] {
  const reader = new Reader(tokensOf(source));
  reader.readFile();
  return reader.sites;
}
