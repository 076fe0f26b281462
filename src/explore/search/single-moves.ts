// The single moves that can be made from what the screen shows: a click, a drag, some text, one control or a wait.

import { isObject, type JsonObject } from '../../base/json.ts';
import type { ToolRole } from '../../bridge/bridge.ts';
import { has, type Item, takesInput } from '../../bridge/play/look/things.ts';
import type { Action } from '../move.ts';
import { holding } from '../timed.ts';
import { type Aim, aimsOf, type View } from './aims.ts';
import { type Answers, purposeFrom } from './answers.ts';
import type { Control } from './controls.ts';
import { TAP_FRAMES } from './steering.ts';

const TEXTS = ['a', '0', '-1', '999999999999', 'é😀', 'test\n', ' '];
/** A menu is nearly always left by one of these. */
const CONFIRMS = /^key (Enter|Space)$|accept|confirm/;
/** A screen with more things is no more tempting. */
const MOST_OBVIOUS = 8;
const DRAG_FRAMES = 10;
const GUESSES = { count: 8, weight: 0.7 };
/** Ends the purpose of a key that is held for long. */
export const HELD = / held$/;

export interface Choices extends View {
  controls: Control[];
  roles: Set<ToolRole | undefined>;
  answers: Answers;
  /** An actor answers on this screen. */
  isPlaying: boolean;
}

/** A single move, as it can be made again when its things have moved. */
export interface Option {
  purpose: string;
  action: Action;
  /** The labels of the things that it acts on, and drops on. */
  from?: string;
  to?: string;
}

export interface Weighed {
  option: Option;
  weight: number;
  /** What is left of that weight once it has been tried everywhere. */
  leastFreshness?: number;
}

interface Kind {
  role: ToolRole;
  share: number;
  draw(): Option;
}

const DRAGGED: Partial<Record<Item['role'], number>> = { draggable: 2, slider: 1, area: 0.4, item: 0.3 };
const OTHER_CLICKS: [string, JsonObject][] = [
  ['right-click', { button: 'right' }],
  ['double-click', { action: 'double' }],
  ['wheel-down', { wheel: 3 }],
  ['wheel-up', { wheel: -3 }],
];

type Point = Pick<Aim, 'target' | 'named'>;

function pointing(from: Point, to: Point | undefined, more: JsonObject): Action {
  const between = (start: JsonObject, end?: JsonObject): JsonObject => ({
    ...more,
    ...start,
    ...(end && { to: end }),
  });
  const named = (from.named ?? to?.named) && between(from.named ?? from.target, to?.named ?? to?.target);
  return { tool: 'input/mouse', role: 'mouse', args: between(from.target, to?.target), named };
}

const labelIfAny = ({ label, isAnywhere }: Aim): string | undefined => (isAnywhere ? undefined : label);

const clickOn = (aim: Aim, verb: string, more: JsonObject): Option => ({
  purpose: `${verb} ${aim.label}`,
  action: pointing(aim, undefined, more),
  from: labelIfAny(aim),
});

const dragPurposeOf = (from: Aim, to: Aim): string => purposeFrom(`drag ${from.label}`, `onto ${to.label}`);

const dragOf = (from: Aim, to: Aim): Option => ({
  purpose: dragPurposeOf(from, to),
  action: pointing(from, to, { frames: DRAG_FRAMES }),
  from: labelIfAny(from),
  to: labelIfAny(to),
});

function pointerKinds({ random, answers }: Choices, aims: Aim[]): Kind[] {
  const kind = (weightOf: (aim: Aim) => number, draw: (aim: Aim) => Option): Kind => {
    const weights = new Map(aims.map((aim) => [aim, weightOf(aim)]));
    return {
      role: 'mouse',
      share: [...weights.values()].reduce((sum, weight) => sum + weight, 0),
      draw: () => draw(random.weighted(aims, (aim) => weights.get(aim) ?? 0)),
    };
  };
  const click = (verb: string, share: number, more: JsonObject): Kind =>
    kind(
      ({ label, weight }) =>
        answers.rateAmongItsKind(`${verb} ${label}`, weight * share) *
        (weight * share < 1 ? answers.trustIn(verb) : 1),
      (aim) => clickOn(aim, verb, more),
    );

  // A card is often a button on which a click does nothing.
  const dragged = ({ label, role, weight }: Aim): number =>
    answers.rateAmongItsKind(
      `drag ${label}`,
      (role && DRAGGED[role]) ?? weight * 0.8 * (1 - answers.rate(`click ${label}`, 0.7)) ** 2,
    );
  const drag = (from: Aim): Option => {
    // What takes a drop often takes no click, and so shows only as a text or a sprite.
    const to = random.weighted(aims, (aim) => {
      const guess = answers.rateAmongItsKind(
        `onto ${aim.label}`,
        aim.isAnywhere || aim.role === 'button' ? 0.15 : 0.7,
      );
      return aim === from ? 0 : answers.rate(dragPurposeOf(from, aim), guess);
    });
    return dragOf(from, to);
  };
  return [
    click('click', 1, {}),
    ...OTHER_CLICKS.map(([verb, more]) => click(verb, 0.015, more)),
    kind((aim) => dragged(aim) * answers.trustIn('drag'), drag),
  ];
}

function kindsOf(choices: Choices, aims: Aim[]): Kind[] {
  const { random, items, controls, answers } = choices;
  const isTyping = items.some((item) => item.role === 'field' && has(item, 'focused'));
  const guessing = (items.some(takesInput) ? 0.15 : 1) * answers.trustIn('key');
  const shareOf = ({ name, likelihood }: Control): number => {
    const isKnown = likelihood >= 0.5;
    if (!choices.isPlaying && CONFIRMS.test(name))
      return (isKnown ? 2.5 : guessing) * Math.sqrt(answers.rate(name, 1));
    // What a key does depends so much on the screen that a known one keeps its share.
    return isKnown ? likelihood / 3 : guessing * answers.rate(name, likelihood / 2);
  };
  const press = (control: Control): Kind => ({
    role: control.role,
    share: shareOf(control),
    draw() {
      const frames = random.chance(0.75) ? TAP_FRAMES : random.pick([30, 120]);
      return {
        action: holding([control.entry(frames)], frames),
        purpose: frames > TAP_FRAMES ? `${control.name} held` : control.name,
      };
    },
  });

  return [
    ...pointerKinds(choices, aims),
    ...controls.map(press),
    {
      role: 'type',
      share: isTyping ? 2 : 0.02 * answers.trustIn('type'),
      draw() {
        const text = random.pick(TEXTS);
        return { purpose: `type ${text}`, action: { tool: 'input/type', role: 'type', args: { text } } };
      },
    },
    {
      role: 'step',
      share: 0.04,
      draw() {
        const frames = random.pick([20, 20, 60, 60, 60, 300]);
        return { purpose: `wait ${frames}`, action: holding([], frames) };
      },
    },
  ];
}

export class SingleMoves {
  readonly #aims: Aim[];

  constructor(private readonly choices: Choices) {
    this.#aims = aimsOf(choices);
  }

  /** A few moves of any kind, drawn by how likely the game is to answer them. */
  guesses(): Weighed[] {
    const { choices } = this;
    const kinds = kindsOf(choices, this.#aims).filter(
      ({ role, share }) => share > 0 && choices.roles.has(role),
    );
    const drawKind = (): Kind => choices.random.weighted(kinds, ({ share }) => share);
    const weight = GUESSES.weight / GUESSES.count;
    return Array.from({ length: kinds.length > 0 ? GUESSES.count : 0 }, () => ({
      option: drawKind().draw(),
      weight,
    }));
  }

  /** What a player would try: each of the game's keys, a click on each thing, and a drag of what is no working button. */
  obvious(): Weighed[] {
    const { controls, roles, isPlaying, answers, random } = this.choices;
    const aims = roles.has('mouse') ? this.#aims.filter(({ role }) => role && role !== 'actor') : [];
    const keys = isPlaying ? [] : controls.filter(({ likelihood }) => likelihood >= 1);
    const from = random.pick(
      aims.filter(({ label, role }) => role !== 'button' || answers.rate(`click ${label}`, 1) < 0.25),
    );
    const to = random.pick(aims.filter((aim) => aim !== from));
    const scale = Math.min(1, MOST_OBVIOUS / (aims.length + keys.length));
    return [
      ...aims.map((aim) => ({
        option: clickOn(aim, 'click', {}),
        weight: scale * aim.weight * (aim.weight < 1 ? answers.trustIn('click') : 1),
      })),
      ...keys.map(({ name, entry }) => ({
        option: { purpose: name, action: holding([entry(TAP_FRAMES)], TAP_FRAMES) },
        weight: scale / 2,
        // What a key does, such as moving a menu's mark, is often out of sight.
        leastFreshness: 0.1,
      })),
      ...(from && to ? [{ option: dragOf(from, to), weight: from.weight / 2 }] : []),
    ];
  }

  /** An earlier move, aimed at where its things stand now. Nothing if the one that it acts on is not there. */
  again(option: Option): Option | undefined {
    const { action, from, to } = option;
    if (from === undefined && to === undefined) return option;
    const { x, y, text: _text, to: end, ...more } = action.args;
    const find = (label?: string): Aim | undefined => this.#aims.find((aim) => aim.label === label);
    const start = from === undefined ? { target: { x, y } } : find(from);
    // The next foe stands where the last one did.
    return (
      start && {
        ...option,
        action: pointing(start, isObject(end) ? (find(to) ?? { target: end }) : undefined, more),
      }
    );
  }
}
