import type { Output } from './text.ts';
import { hasText, Transcript } from './transcript.ts';

/**
 * No marker ends a reply: prompts are redrawn at any time, and may come before it. Silence does,
 * and the less that has come, the longer it must last.
 */
const QUIET_MS = { afterLines: 200, afterPrompt: 500, afterNothing: 2000 };

export interface EchoHabit {
  offered: boolean;
  /** Whether the previous command came back. */
  expected: boolean;
}

/** What the server sends after one command. */
export class Reply {
  readonly transcript = new Transcript();
  readonly sentAt = performance.now();
  echoed = false;

  /** What comes before the echo is not part of the reply, and goes to `unread`. */
  constructor(
    private readonly command: string,
    private readonly echo: EchoHabit,
    private readonly unread: Transcript,
  ) {}

  add(pieces: readonly Output[]): void {
    this.transcript.add(pieces);

    const echoAt = this.echoed ? -1 : this.#findEcho();
    if (echoAt === -1) return;
    this.echoed = true;
    this.unread.add(this.transcript.shift(echoAt + 1).slice(0, -1));
  }

  quietMs(): number {
    const first = this.transcript.lines.find(hasText);
    if (!first || (this.echo.expected && !this.echoed)) return QUIET_MS.afterNothing;
    return first.text.endsWith('\n') ? QUIET_MS.afterLines : QUIET_MS.afterPrompt;
  }

  /**
   * Word wrap can put another player's words at the start of a line. They then follow the speaker's
   * name and are followed by a prompt, so only the first and last lines count.
   */
  saysDropped(notice: RegExp): boolean {
    const { lines } = this.transcript;
    return [lines.find(hasText), lines.findLast(hasText)].some((line) => line && notice.test(line.text));
  }

  #findEcho(): number {
    const { lines } = this.transcript;
    const typed = this.command.trim();
    const at = lines.findIndex(({ text }) => typed !== '' && text.endsWith('\n') && text.trim() === typed);

    // On a server that offers no echo, a later line such as an exit's name only looks like one.
    return this.echo.offered || at === lines.findIndex(hasText) ? at : -1;
  }
}
