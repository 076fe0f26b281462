// The drags that can be made on what the screen shows.

import type { Random } from '../../../random.ts';
import type { Offer, Option } from '../option.ts';
import { type Aim, distanceBetween } from './aims.ts';
import type { DragOdds } from './drag-odds.ts';
import { Likeness } from './likeness.ts';
import { actionOf, needsOf, type Pointed } from './pointed.ts';

const DRAG_FRAMES = 10;
const ALIKE = 'like';
const MOST_AIMS = 80;
const OFFERED = 4;
/** There is no end of them, so each counts for less. */
const RANDOM_END = 0.2;
const SAME_PLACE_PIXELS = 30;
/** What is less likely than this to be picked up is not compared with all else. */
const LEAST_GRAB = 0.2;
const MOVABLE = 0.6;
/** What does nothing now may do something later. */
const LEAST_DROP = 0.01;

interface Drag extends Required<Pointed> {
  /** That it does some good. */
  chance: number;
}

const idOf = ({ from, to }: Pick<Drag, 'from' | 'to'>): string => `drag ${from.id} onto ${to.id}`;
/** All drags between things that are alike in one way have one. */
const purposeOf = ({ from, to, relations: [likeness] }: Drag): string =>
  likeness ? `drag\0${ALIKE}\0${likeness} ${from.role} ${to.role}` : `drag\0${from.label}\0${to.label}`;

export class Drags {
  readonly #aims: Aim[];
  readonly #grabs: Map<Aim, number>;
  readonly #likeness: Likeness;
  #alike: Drag[] | undefined;

  constructor(
    all: Aim[],
    private readonly odds: DragOdds,
    private readonly inVain: ReadonlyMap<string, number>,
    private readonly random: Random,
  ) {
    // Each is compared with each, so of a crowd only some are looked at in one move.
    const aims = all.length > MOST_AIMS ? all.filter(() => random.chance(MOST_AIMS / all.length)) : all;
    this.#aims = aims;
    this.#likeness = new Likeness(aims);
    this.#grabs = new Map(aims.map((aim) => [aim, odds.ofGrab(aim)]));
  }

  /** A few stand for all that are untried, so the chance of each may be more than its own. */
  offers(freshness: (id: string) => number): Offer[] {
    const aims = this.#aims;
    const { random } = this;
    const weightOf = (aim: Aim): number => (this.#grabs.get(aim) ?? 0) ** 2;
    const sources = aims.reduce((sum, aim) => sum + weightOf(aim), 0);
    return Array.from({ length: aims.length > 1 ? OFFERED : 0 }, () => {
      const from = random.weighted(aims, weightOf);
      const all = aims.flatMap((to) => {
        if (to === from || to.isMoving) return [];
        const drag = this.#between(from, to);
        const share = to.role === 'anywhere' && !to.hasAnswered ? RANDOM_END : 1;
        return { drag, weight: share * Math.max(LEAST_DROP, drag.chance) ** 1.5 * freshness(idOf(drag)) };
      });
      const { drag } = random.weighted(all, ({ weight }) => weight) ?? {};
      const whole = all.reduce((sum, { weight }) => sum + weight, 0) * Math.max(1, sources / OFFERED);
      return drag ? { option: this.#optionOf(drag), chance: Math.min(1, whole / freshness(idOf(drag))) } : [];
    }).flat();
  }

  /** An earlier drag, between the likeliest of the things that it may mean now. */
  again({ purpose, pointed }: Option): Option | undefined {
    const { from, to, relations = [] } = pointed ?? {};
    if (relations.length > 0)
      return this.#draw(this.#allAlike().filter((drag) => purposeOf(drag) === purpose));
    return from && to && this.#draw(this.#allLike(from, to));
  }

  isMovable(aim: Aim): boolean {
    return Number(this.#grabs.get(aim)) >= MOVABLE;
  }

  /** From any of these things to any of those. */
  likeliest(sources: Aim[], ends: Aim[]): Option | undefined {
    return this.#draw(this.#pairs(sources, ends));
  }

  #draw(all: Drag[]): Option | undefined {
    const drag = this.random.weighted(all, ({ chance }) => chance ** 3);
    return drag && this.#optionOf(drag);
  }

  #pairs(sources: Aim[], ends: Aim[]): Drag[] {
    return sources.flatMap((from) => ends.flatMap((to) => (to === from ? [] : this.#between(from, to))));
  }

  #allLike(from: Aim, to: Aim): Drag[] {
    const like = (old: Aim): Aim[] =>
      old.role === 'anywhere'
        ? [{ ...old, hasAnswered: true }]
        : this.#aims.filter(({ label }) => label === old.label);
    // The next foe stands where the last one did.
    const isThere = (aim: Aim): boolean =>
      (aim.role === 'text' || aim.role === 'shape') && distanceBetween(aim, to) < SAME_PLACE_PIXELS;
    const named = like(to);
    const ends = named.length > 0 ? named : this.#aims.filter(isThere);
    return this.#pairs(like(from), ends);
  }

  #allAlike(): Drag[] {
    this.#alike ??= this.#aims
      .filter((from) => Number(this.#grabs.get(from)) >= LEAST_GRAB)
      .flatMap((from) =>
        this.#aims.flatMap((to) => {
          const relations = to === from ? [] : this.#likeness.between(from, to);
          return relations.length > 0 ? this.#between(from, to, relations) : [];
        }),
      );
    return this.#alike;
  }

  #between(from: Aim, to: Aim, relations = this.#likeness.between(from, to)): Drag {
    const grab = this.#grabs.get(from) ?? this.odds.ofGrab(from);
    const failures = this.inVain.get(idOf({ from, to })) ?? 0;
    return {
      from,
      to,
      relations,
      chance: (grab * this.odds.ofDrop(from, to, relations)) / (1 + failures) ** 3,
    };
  }

  #optionOf(drag: Drag): Option {
    const { relations, chance } = drag;
    return {
      purpose: purposeOf(drag),
      id: idOf(drag),
      kinds: [],
      manner: `drag ${relations}`,
      action: actionOf(drag, { frames: DRAG_FRAMES }),
      needs: relations.length > 0 ? [] : needsOf(drag),
      pointed: drag,
      chance,
      isPlain: false,
    };
  }
}
