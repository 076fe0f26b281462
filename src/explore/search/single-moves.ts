// Draws one move from what the screen shows: a click, a drag, some text, one control or a wait.

import type { JsonObject } from '../../base/json.ts';
import type { ToolRole } from '../../bridge/bridge.ts';
import type { Size } from '../../bridge/play/driver.ts';
import { has, type Item, takesInput } from '../../bridge/play/look/things.ts';
import type { Action } from '../move.ts';
import type { Random } from '../random.ts';
import { holding } from '../timed.ts';
import { type Answers, purposeFrom } from './answers.ts';
import type { Control } from './controls.ts';
import type { Position } from './game-state.ts';
import { labelOf } from './screens.ts';
import { crowdsOf, familyOf } from './variables.ts';

const TEXTS = ['a', '0', '-1', '999999999999', 'é😀', 'test\n', ' '];
/** A menu is nearly always left by one of these. */
const CONFIRMS = /^key (Enter|Space)$|accept|confirm/;
const DRAG_FRAMES = 10;
/** A thing's position is often its corner. */
const INSIDE_PIXELS = 10;

export interface Choices {
  random: Random;
  items: Item[];
  /** Of the game's own things. In a game that draws only shapes, nothing else says where they are. */
  positions: Map<string, Position>;
  size: Size;
  controls: Control[];
  roles: Set<ToolRole | undefined>;
  answers: Answers;
  /** An actor answers on this screen. */
  isPlaying: boolean;
}

interface Spot {
  /** What it is, wherever it stands. */
  label: string;
  target: JsonObject;
  /** The same by its text, where that is sure to be found. */
  named?: JsonObject;
  role?: Item['role'];
  weight: number;
  isAnywhere?: true;
}

/** What has been scrolled away can only be reached by its text. */
function targetsOf(
  item: Item,
  items: Item[],
  { width, height }: Size,
): Pick<Spot, 'target' | 'named'> | undefined {
  const { text, at: [x = -1, y = -1] = [] } = item;
  const isAlone = text && text.length <= 200 && items.filter((other) => other.text === text).length === 1;
  if (has(item, 'offscreen')) return isAlone ? { target: { text } } : undefined;
  const named = isAlone && !/[|\n]/.test(text) ? { text } : undefined;
  return x >= 0 && y >= 0 && x < width && y < height ? { target: { x, y }, named } : undefined;
}

function spotsOf({ items, positions, size, random }: Choices): Spot[] {
  const hasControls = items.some(takesInput);
  const listed = items.flatMap((item): Spot[] => {
    const targets = has(item, 'disabled') ? undefined : targetsOf(item, items, size);
    const weight = takesInput(item) ? 1 : hasControls ? 0.04 : 0.5;
    // Two things with one label are told apart by where they stand.
    const label = `${labelOf(item)} ${targets?.named ? '' : item.at?.map((value) => value >> 5)}`;
    return targets ? [{ label, ...targets, role: item.role, weight }] : [];
  });
  const crowds = crowdsOf(positions.keys());
  const known = [...positions].flatMap(([name, [x = -1, y = -1, z]]): Spot[] => {
    const target = { x: Math.round(x) + INSIDE_PIXELS, y: Math.round(y) + INSIDE_PIXELS };
    const isInView = z === undefined && x > 0 && y > 0 && target.x < size.width && target.y < size.height;
    // What moves about is one thing wherever it is, and a crowd counts as a few.
    const crowd = Math.max(1, (crowds.get(familyOf(name)) ?? 1) / 4);
    return isInView ? [{ label: name, target, weight: (hasControls ? 0.03 : 0.4) / crowd }] : [];
  });
  const anywhere = Array.from({ length: 4 }, (): Spot => {
    const target = { x: random.below(size.width), y: random.below(size.height) };
    return {
      label: `${target.x >> 7},${target.y >> 7}`,
      target,
      isAnywhere: true,
      weight: hasControls ? 0.02 : 0.1,
    };
  });
  return [...listed, ...known, ...anywhere];
}

interface Kind {
  role: ToolRole;
  share: number;
  draw(): Action;
}

const DRAGGED: Partial<Record<Item['role'], number>> = { draggable: 2, slider: 1, area: 0.4, item: 0.3 };
const OTHER_CLICKS: [string, JsonObject][] = [
  ['right-click', { button: 'right' }],
  ['double-click', { action: 'double' }],
  ['wheel-down', { wheel: 3 }],
  ['wheel-up', { wheel: -3 }],
];

function pointerKinds(choices: Choices): Kind[] {
  const { random, answers } = choices;
  const spots = spotsOf(choices);
  const kind = (
    weightOf: (spot: Spot) => number,
    draw: (spot: Spot) => Pick<Action, 'args' | 'named' | 'purpose'>,
  ): Kind => {
    const weights = new Map(spots.map((spot) => [spot, weightOf(spot)]));
    return {
      role: 'mouse',
      share: [...weights.values()].reduce((sum, weight) => sum + weight, 0),
      draw: () => ({
        tool: 'input/mouse',
        role: 'mouse',
        ...draw(random.weighted(spots, (spot) => weights.get(spot) ?? 0)),
      }),
    };
  };
  const click = (verb: string, share: number, more: JsonObject): Kind =>
    kind(
      ({ label, weight }) =>
        answers.rate(`${verb} ${label}`, weight * share) * (weight < 1 ? answers.trustIn(verb) : 1),
      ({ label, target, named }) => ({
        args: { ...target, ...more },
        named: named && { ...named, ...more },
        purpose: `${verb} ${label}`,
      }),
    );

  // A card is often a button on which a click does nothing.
  const dragged = ({ label, role, weight }: Spot): number =>
    answers.rate(
      `drag ${label}`,
      (role && DRAGGED[role]) ?? weight * 0.8 * (1 - answers.rate(`click ${label}`, 0.7)) ** 2,
    );
  const onto = ({ label, isAnywhere }: Spot): string => `onto ${isAnywhere ? 'anywhere' : label}`;
  const drag = (from: Spot): Pick<Action, 'args' | 'named' | 'purpose'> => {
    // What takes a drop often takes no click, and so shows only as a text or a sprite.
    const purposeTo = (spot: Spot): string => purposeFrom(`drag ${from.label}`, onto(spot));
    const to = random.weighted(spots, (spot) => {
      const guess = answers.rate(onto(spot), !spot.role || spot.role === 'button' ? 0.15 : 0.7);
      return spot === from ? 0 : answers.rate(purposeTo(spot), guess);
    });
    const between = (start: JsonObject, end: JsonObject): JsonObject => ({
      ...start,
      to: end,
      frames: DRAG_FRAMES,
    });
    const named = (from.named ?? to.named) && between(from.named ?? from.target, to.named ?? to.target);
    return { args: between(from.target, to.target), named, purpose: purposeTo(to) };
  };
  return [
    click('click', 1, {}),
    ...OTHER_CLICKS.map(([verb, more]) => click(verb, 0.015, more)),
    kind((spot) => dragged(spot) * Math.sqrt(answers.trustIn('drag')), drag),
  ];
}

function kindsOf(choices: Choices): Kind[] {
  const { random, items, controls, answers } = choices;
  const isTyping = items.some((item) => item.role === 'field' && has(item, 'focused'));
  const guessing = items.some(takesInput) ? 0.15 : 1;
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
      const frames = random.pick([6, 6, 6, 6, 6, 6, 30, 120]);
      return { ...holding([control.entry(frames)], frames), purpose: control.name };
    },
  });

  return [
    ...pointerKinds(choices),
    ...controls.map(press),
    {
      role: 'type',
      share: isTyping ? 2 : 0.02,
      draw: () => ({ tool: 'input/type', role: 'type', args: { text: random.pick(TEXTS) } }),
    },
    { role: 'step', share: 0.06, draw: () => holding([], random.pick([20, 60, 60, 300])) },
  ];
}

/** Several moves to choose from. There are none if the game's tools allow none. */
export function drawSingleMoves(count: number, choices: Choices): Action[] {
  const kinds = kindsOf(choices).filter(({ role, share }) => share > 0 && choices.roles.has(role));
  const drawKind = (): Kind => choices.random.weighted(kinds, ({ share }) => share);
  return Array.from({ length: kinds.length > 0 ? count : 0 }, () => drawKind().draw());
}
