// The clicks and drags that can be made on what the screen shows.

import { isObject, type JsonObject } from '../../../base/json.ts';
import type { Action } from '../../move.ts';
import type { Random } from '../../random.ts';
import { familyOf } from '../state/names.ts';
import type { Aim } from './aims.ts';
import type { Answers } from './answers.ts';
import type { Offer, Option } from './option.ts';
import { Wording } from './wording.ts';

const DRAG_FRAMES = 10;
const ALIKE = 'like';
const MOST_DRAGS = { declared: 5, guessed: 2 };
/** There is no end of them, so each counts for less. */
const RANDOM_END = 0.2;
/** How likely a drag of such a thing is to do something, before any was tried. */
const DRAGGED: Partial<Record<Aim['role'], number>> = {
  draggable: 0.5,
  slider: 0.5,
  button: 0.1,
  anywhere: 0.02,
};
const GUESS = { drag: 0.15, alike: 0.6, otherClick: 0.015 };
/** What is left of a wider kind's chance for a thing that has never answered. */
const BENEFIT_OF_DOUBT = 0.3;
/** What is left of a guess in a game whose scripts never speak of a pointer. */
const UNSPOKEN = 0.05;
const SAME_PLACE_PIXELS = 30;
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

const isOnControl = ({ kinds: [kind = ''] }: Option): boolean =>
  !/ (text|actor|position|anywhere)$/.test(kind);
const pointsOf = (...aims: Aim[]): Option['points'] =>
  aims.flatMap(({ role, label, target }) => (role === 'anywhere' ? { label, target } : []));
const needOf = ({ role, label }: Aim): string[] => (role === 'anywhere' ? [] : [label]);

export class PointerOptions {
  readonly #wording: Wording;

  constructor(
    private readonly aims: Aim[],
    private readonly answers: Answers,
    private readonly random: Random,
    private readonly hasPointer: boolean,
  ) {
    this.#wording = new Wording(aims);
  }

  get isAnyMentioned(): boolean {
    return this.aims.some((aim) => this.#wording.mentionsOf(aim) === 1);
  }

  /** A click on each thing, and a few of the other moves. `freshness` is that of an id. */
  offers(freshness: (id: string) => number): Offer[] {
    const { aims, answers, random } = this;
    if (aims.length === 0) return [];
    const offer = (option: Option, guess: number): Offer => {
      const wider = answers.chanceOf(option.kinds.slice(0, 1), guess);
      return { option, chance: Math.max(answers.chanceOf(option.kinds, guess), BENEFIT_OF_DOUBT * wider) };
    };

    const [verb, more] = random.pick(OTHER_CLICKS);
    const other = random.weighted(aims, ({ guess }) => guess);
    const sources = new Map(aims.map((aim) => [aim, this.#chanceOfDragging(aim)]));
    const declared = aims.filter(({ role }) => role === 'draggable');
    const drags = [
      ...declared.filter(() => random.chance(MOST_DRAGS.declared / declared.length)),
      ...Array.from({ length: MOST_DRAGS.guessed }, () =>
        random.weighted(aims, (aim) => sources.get(aim) ?? 0),
      ),
    ];
    return [
      ...aims.map((aim) => offer(this.#click(aim, 'click', {}), aim.guess)),
      offer(this.#click(other, verb, more), GUESS.otherClick),
      ...drags.map((from) => this.#drawDrag(from, sources.get(from) ?? 0, freshness)),
    ].map(({ option, chance }) => ({
      option,
      chance: chance * (this.hasPointer || isOnControl(option) ? 1 : UNSPOKEN),
    }));
  }

  /** An earlier move, aimed at where its things stand now. Nothing if the one that it acts on is not there. */
  again(option: Option): Option | undefined {
    const { x, y, text: _text, to: end, ...more } = option.action.args;
    const [verb, from, to] = option.purpose.split('\0') as [string, string, string?];
    if (from === ALIKE) return this.#anyAlike(option.purpose);
    const find = (label: string, point: JsonObject, other?: Aim): Aim | undefined =>
      option.needs.includes(label)
        ? this.random.pick(this.aims.filter((aim) => aim.label === label && aim !== other))
        : { label, id: label, role: 'anywhere', target: point, guess: 0, hasAnswered: true };
    const start = find(from, { x, y });
    if (!start || to === undefined) return start && this.#click(start, verb, more);
    // The next foe stands where the last one did.
    const isThere = ({ target, role }: Aim): boolean =>
      isObject(end) &&
      role !== 'anywhere' &&
      Math.hypot(Number(target.x) - Number(end.x), Number(target.y) - Number(end.y)) < SAME_PLACE_PIXELS;
    const drop =
      isObject(end) &&
      (find(to, end, start) ?? this.aims.find((aim) => aim !== start && aim.role === 'text' && isThere(aim)));
    return drop ? this.#drag(start, drop) : undefined;
  }

  #anyAlike(purpose: string): Option | undefined {
    const named = this.#wording.aims;
    const pairs = named.flatMap((from) =>
      named.flatMap((to) => (from !== to && this.#likeness(from, to) === purpose ? { from, to } : [])),
    );
    const pair = this.random.pick(pairs);
    return pair && this.#drag(pair.from, pair.to);
  }

  #click(aim: Aim, verb: string, more: JsonObject): Option {
    const purpose = `${verb}\0${aim.label}`;
    const mentions = this.#wording.mentionsOf(aim);
    const prices = aim.text?.match(/\d+/g)?.map(Number);
    return {
      purpose,
      id: `${verb} ${aim.id}`,
      kinds: [`${verb} ${aim.role}`, ...new Set([familyOf(purpose), purpose])],
      manner: `${verb} ${mentions}`,
      mentions: aim.role === 'text' ? 0 : mentions,
      action: pointing(aim, undefined, more),
      needs: needOf(aim),
      points: pointsOf(aim),
      isPlain: verb === 'click' && aim.role !== 'anywhere' && !aim.isMoving,
      price: prices && Math.max(...prices),
    };
  }

  #drag(from: Aim, to: Aim): Option {
    const likeness = this.#likeness(from, to);
    return {
      purpose: likeness ?? `drag\0${from.label}\0${to.label}`,
      id: `drag ${from.id} onto ${to.id}`,
      kinds: likeness ? [likeness] : [...this.#kindsOfSource(from), ...this.#kindsOfEnd(to)],
      manner: `drag ${likeness ? ALIKE : this.#wording.mentionsOf(from)}`,
      mentions: likeness ? 0 : this.#wording.mentionsOf(from),
      action: pointing(from, to, { frames: DRAG_FRAMES }),
      needs: likeness ? [] : [...needOf(from), ...needOf(to)],
      points: pointsOf(from, to),
      isPlain: false,
    };
  }

  #kindsOfSource({ role, label, hasAnswered }: Aim): string[] {
    return [`drag ${hasAnswered ? 'known ' : ''}${role}`, `drag ${familyOf(label)}`];
  }

  #kindsOfEnd({ role, label, hasAnswered }: Aim): string[] {
    return [`onto ${hasAnswered ? 'known ' : ''}${role}`, `onto ${familyOf(label)}`];
  }

  #chanceOfDragging(aim: Aim): number {
    // A card is often a button on which a click does nothing.
    const clicked = this.answers.chanceOf([`click\0${aim.label}`], aim.guess);
    const guess =
      (aim.hasAnswered ? undefined : DRAGGED[aim.role]) ?? GUESS.drag * Math.min(1, aim.guess / 0.3);
    const kinds = this.#kindsOfSource(aim);
    // What the game itself calls draggable can be dropped somewhere.
    const wider = aim.role === 'draggable' ? 1 : this.answers.chanceOf(kinds.slice(0, 1), guess);
    return (
      Math.max(this.answers.chanceOf(kinds, guess), BENEFIT_OF_DOUBT * wider) *
      (aim.role === 'button' ? (1 - clicked) ** 3 : 1)
    );
  }

  /** Its chance is that of any untried drag of this thing, so it may be more than that of the one drawn. */
  #drawDrag(from: Aim, chance: number, freshness: (id: string) => number): Offer {
    const { aims, answers, random } = this;
    const chanceOf = (to: Aim): number => {
      if (to === from || to.isMoving) return 0;
      const likeness = this.#likeness(from, to);
      if (likeness) return answers.chanceOf([likeness], GUESS.alike);
      // What takes a drop often takes no click, and so shows only as a text or a sprite.
      const guess = to.role === from.role && to.role === 'draggable' ? chance / 3 : chance;
      return Math.sqrt(chance * Math.max(chance / 6, answers.chanceOf(this.#kindsOfEnd(to), guess)));
    };
    const weights = new Map(
      aims.map((to) => [
        to,
        chanceOf(to) *
          (to.role === 'anywhere' && !to.hasAnswered ? RANDOM_END : 1) *
          freshness(`drag ${from.id} onto ${to.id}`),
      ]),
    );
    const to = random.weighted(aims, (aim) => weights.get(aim) ?? 0);
    const whole = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
    return {
      option: this.#drag(from, to),
      chance: Math.min(1, (chanceOf(to) * whole) / (weights.get(to) || 1)),
    };
  }

  /** The purpose that all drags between two such things share, if they are alike. */
  #likeness(from: Aim, to: Aim): string | undefined {
    const likeness = this.#wording.likeness(from, to);
    return likeness && `drag\0${ALIKE}\0${likeness} ${from.role} ${to.role}`;
  }
}
