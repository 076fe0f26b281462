// The single moves that can be made from what the screen shows: a click, a drag, some text, one control or a wait.

import type { ToolRole } from '../../../bridge/bridge.ts';
import type { Devices } from '../../../bridge/play/input/project-keys.ts';
import { has, takesInput } from '../../../bridge/play/look/things.ts';
import type { Action } from '../../move.ts';
import { holding } from '../../timed.ts';
import { TAP_FRAMES } from '../actor/steering.ts';
import { type Control, directionOf } from '../controls.ts';
import type { Answers } from './answers.ts';
import type { Offer, Option } from './option.ts';
import { aimsOf, type View } from './pointer/aims.ts';
import type { DragOdds } from './pointer/drag-odds.ts';
import { PointerOptions } from './pointer/pointer-options.ts';

const TEXTS = ['a', '0', '-1', '999999999999', 'é😀', 'test\n', ' '];
/** A menu is nearly always left by one of these. */
const CONFIRMS = /^key (Enter|Space)$|accept|confirm/;
const GUESSED_KEYS = 2;
const GUESS = { known: 0.6, confirm: 0.3, held: 0.03, typing: 0.02, wait: 0.15, longWait: 0.04 };

export interface Setting extends View {
  controls: Control[];
  roles: Set<ToolRole | undefined>;
  answers: Answers;
  dragOdds: DragOdds;
  inVain: ReadonlyMap<string, number>;
  devices: Devices;
  /** An actor answers on this screen. */
  isPlaying: boolean;
  /** The screen, and the row that is marked on it. A key does something else at each. */
  mark: string;
}

export class Options {
  /** All that a move may need, and is there. */
  readonly present: Set<string>;
  readonly pointer: PointerOptions | undefined;

  constructor(private readonly setting: Setting) {
    const { roles, answers, dragOdds, inVain, random, mark, devices } = setting;
    const aims = aimsOf(setting);
    this.pointer = roles.has('mouse')
      ? new PointerOptions(aims, answers, dragOdds, inVain, random, devices.pointer)
      : undefined;
    const labels = aims.flatMap(({ role, label }) => (role === 'anywhere' ? [] : label));
    this.present = new Set([mark, ...labels]);
  }

  /** `freshness` is that of an id. */
  offers(freshness: (id: string) => number): Offer[] {
    const { items, roles, random } = this.setting;
    const isTyping = items.some((item) => item.role === 'field' && has(item, 'focused'));
    const text = random.pick(TEXTS);
    const typing: Action = { tool: 'input/type', role: 'type', args: { text } };
    return [
      ...(this.pointer?.offers(freshness) ?? []),
      ...this.#presses(),
      this.#offer([`type ${isTyping}`, `type ${text}`], typing, isTyping ? 1 : GUESS.typing, false),
      this.#offer(['wait'], holding([], 60), GUESS.wait, true),
      this.#longWait(),
    ].filter(({ option }) => roles.has(option.action.role));
  }

  /** An earlier move as it can be made now. */
  again(option: Option): Option | undefined {
    if (!this.present.has(option.needs[0] ?? this.setting.mark)) return undefined;
    return option.pointed ? this.pointer?.again(option) : option;
  }

  wait(): Option | undefined {
    return this.setting.roles.has('step') ? this.#longWait().option : undefined;
  }

  #longWait(): Offer {
    return this.#offer(['long wait'], holding([], 300), GUESS.longWait, true);
  }

  #presses(): Offer[] {
    const { controls, isPlaying, items, random, devices } = this.setting;
    const usable = controls.filter(({ name }) => !(isPlaying && directionOf(name)));
    const isListed = ({ name, likelihood }: Control): boolean =>
      likelihood >= 0.5 || (!isPlaying && CONFIRMS.test(name));
    const others = usable.filter((control) => !isListed(control));
    const doubt = (items.some(takesInput) ? 0.3 : 1) * (devices.keyboard ? 1 : 0.3);
    const press = (control: Control, frames: number, kind: string, guess: number): Offer => {
      const name = frames > TAP_FRAMES ? `${control.name} held` : control.name;
      return this.#offer([kind, name], holding([control.entry(frames)], frames), guess, kind === 'key');
    };

    const guessed = Array.from({ length: others.length > 0 ? GUESSED_KEYS : 0 }, () =>
      random.weighted(others, ({ likelihood }) => likelihood),
    );
    const held = usable.length > 0 ? [random.weighted(usable, ({ likelihood }) => likelihood)] : [];
    return [
      ...usable
        .filter(isListed)
        .map((one) =>
          press(one, TAP_FRAMES, 'key', one.likelihood >= 0.5 ? GUESS.known : doubt * GUESS.confirm),
        ),
      ...guessed.map((one) => press(one, TAP_FRAMES, 'guessed key', 0.2 * doubt)),
      ...held.map((one) => press(one, random.pick([30, 120]), 'held key', GUESS.held)),
    ];
  }

  #offer(kinds: string[], action: Action, guess: number, isPlain: boolean): Offer {
    const { mark, answers } = this.setting;
    const purpose = `${kinds.at(-1)} on ${mark}`;
    const manner = kinds.at(-1) ?? '';
    // What a known key does depends so much on the screen that it keeps some of its chance.
    const chance = Math.max(answers.chanceOf(kinds, guess), guess === GUESS.known ? guess / 3 : 0);
    return { option: { purpose, id: purpose, kinds, manner, action, needs: [mark], isPlain }, chance };
  }
}
