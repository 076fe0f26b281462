// The clicks and drags that can be made on what the screen shows.

import type { JsonObject } from '../../../../base/json.ts';
import type { Random } from '../../../random.ts';
import { familyOf } from '../../state/names.ts';
import type { Answers } from '../answers.ts';
import type { Offer, Option } from '../option.ts';
import { type Aim, distanceBetween } from './aims.ts';
import type { DragOdds } from './drag-odds.ts';
import { Drags } from './drags.ts';
import { actionOf, needsOf } from './pointed.ts';
import { type Order, ordersAmong } from './wording.ts';

/** A thing that is nearer than this to where another stood may be a part of it. */
const NEAR_PIXELS = 70;
/** In things on the screen. */
const SPARSE = 4;
const OTHER_CLICK = 0.015;
/** What is left of a wider kind's chance for a thing that has never answered. */
const BENEFIT_OF_DOUBT = 0.3;
/** What is left of a guess in a game whose scripts never speak of a pointer. */
const UNSPOKEN = 0.05;
const OTHER_CLICKS: [string, JsonObject][] = [
  ['right-click', { button: 'right' }],
  ['double-click', { action: 'double' }],
  ['wheel-down', { wheel: 3 }],
  ['wheel-up', { wheel: -3 }],
];
const NO_CONTROLS: (Aim['role'] | undefined)[] = ['text', 'actor', 'shape', 'position', 'anywhere'];

export class PointerOptions {
  readonly #drags: Drags;
  /** As a title, which any click may leave. */
  readonly #isSparse: boolean;

  constructor(
    private readonly aims: Aim[],
    private readonly answers: Answers,
    odds: DragOdds,
    inVain: ReadonlyMap<string, number>,
    private readonly random: Random,
    private readonly hasPointer: boolean,
  ) {
    this.#isSparse = aims.filter(({ role }) => role !== 'anywhere').length <= SPARSE;
    this.#drags = new Drags(aims, odds, inVain, random);
  }

  get orders(): Order[] {
    const isPressed = ({ label, guess }: Aim): boolean =>
      this.answers.chanceOf([`click\0${label}`], guess) > 0.5;
    return ordersAmong(
      this.aims,
      this.aims.filter((aim) => this.#drags.isMovable(aim) || isPressed(aim)),
    );
  }

  /** For a thing that was there earlier: a drag to where such things go, or else a click. */
  use(old: Aim): Option | undefined {
    const same = this.aims.filter(({ label }) => label === old.label);
    const aim = same.find((one) => distanceBetween(one, old) < NEAR_PIXELS) ?? same[0];
    if (!aim || !this.#drags.isMovable(aim)) return aim && this.#click(aim, 'click', {});
    return this.#drags.likeliest([aim], this.aims);
  }

  /** A drag of what now stands at one place to what stands at another. */
  carry(from: Aim, to: Aim): Option | undefined {
    const near = (old: Aim): Aim[] => this.aims.filter((aim) => distanceBetween(aim, old) < NEAR_PIXELS);
    return this.#drags.likeliest(
      near(from).filter((aim) => this.#drags.isMovable(aim)),
      near(to),
    );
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
    return [
      ...aims.map((aim) => offer(this.#click(aim, 'click', {}), aim.guess)),
      offer(this.#click(other, verb, more), OTHER_CLICK),
      ...this.#drags.offers(freshness),
    ].map(({ option, chance }) => ({
      option,
      chance: chance * (this.hasPointer || !NO_CONTROLS.includes(option.pointed?.from.role) ? 1 : UNSPOKEN),
    }));
  }

  /** An earlier move, aimed at where its things stand now. Nothing if the one that it acts on is not there. */
  again(option: Option): Option | undefined {
    const { from, to } = option.pointed ?? {};
    if (!from || to) return this.#drags.again(option);
    const { x: _x, y: _y, text: _text, ...more } = option.action.args;
    const aim =
      from.role === 'anywhere'
        ? from
        : this.random.pick(this.aims.filter(({ label }) => label === from.label));
    return aim && this.#click(aim, option.purpose.replace(/\0.*/s, ''), more);
  }

  #click(aim: Aim, verb: string, more: JsonObject): Option {
    const purpose = `${verb}\0${aim.label}`;
    const prices = aim.text?.match(/\d+/g)?.map(Number);
    const pointed = { from: aim };
    return {
      purpose,
      id: `${verb} ${aim.id}`,
      kinds: [`${verb} ${aim.role} ${this.#isSparse}`, ...new Set([familyOf(purpose), purpose])],
      manner: verb,
      action: actionOf(pointed, more),
      needs: needsOf(pointed),
      pointed,
      isPlain: verb === 'click' && aim.role !== 'anywhere' && !aim.isMoving,
      price: prices && Math.max(...prices),
    };
  }
}
