// The drags that can be made on what the screen shows.

import type { Random } from '../../random.ts';
import { type Aim, distanceBetween } from './aims.ts';
import type { DragOdds } from './drag-odds.ts';
import { Likeness } from './likeness.ts';
import { type Offer, type Option, onAims } from './option.ts';

const DRAG_FRAMES = 10;
const ALIKE = 'like';
const OFFERED = 4;
/** There is no end of them, so each counts for less. */
const RANDOM_END = 0.2;
const SAME_PLACE_PIXELS = 30;
/** What is less likely than this to be picked up is not compared with all else. */
const LEAST_GRAB = 0.2;
const MOVABLE = 0.6;
const LEAST_DROP = 0.01;

interface Drag {
  from: Aim;
  to: Aim;
  relations: string[];
  chance: number;
}

const idOf = ({ from, to }: Pick<Drag, 'from' | 'to'>): string => `drag ${from.id} onto ${to.id}`;
/** All drags between things that are alike in one way have one. */
const purposeOf = ({ from, to, relations: [likeness] }: Drag): string =>
  likeness ? `drag\0${ALIKE}\0${likeness} ${from.role} ${to.role}` : `drag\0${from.label}\0${to.label}`;

export class Drags {
  readonly #grabs: Map<Aim, number>;
  readonly #likeness: Likeness;
  #alike: Drag[] | undefined;

  constructor(
    private readonly aims: Aim[],
    private readonly odds: DragOdds,
    private readonly inVain: ReadonlyMap<string, number>,
    private readonly random: Random,
  ) {
    this.#likeness = new Likeness(aims);
    this.#grabs = new Map(aims.map((aim) => [aim, odds.ofGrab(aim)]));
  }

  /** A few stand for all that are untried, so the chance of each may be more than its own. */
  offers(freshness: (id: string) => number): Offer[] {
    const { aims, random } = this;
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
  again(option: Option): Option | undefined {
    const { purpose, needs, pointed } = option;
    const all =
      needs.length === 0 && purpose.includes(`\0${ALIKE}\0`)
        ? this.#allAlike().filter((drag) => purposeOf(drag) === purpose)
        : pointed?.to && this.#allLike(pointed.from, pointed.to);
    return all && this.#draw(all);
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
        : this.aims.filter(({ label }) => label === old.label);
    // The next foe stands where the last one did.
    const isThere = (aim: Aim): boolean =>
      (aim.role === 'text' || aim.role === 'shape') && distanceBetween(aim, to) < SAME_PLACE_PIXELS;
    const named = like(to);
    const ends = named.length > 0 ? named : this.aims.filter(isThere);
    return this.#pairs(like(from), ends);
  }

  #allAlike(): Drag[] {
    const { aims } = this;
    const sources = aims.filter((from) => Number(this.#grabs.get(from)) >= LEAST_GRAB);
    this.#alike ??= sources.flatMap((from) =>
      aims
        .filter((to) => to !== from && this.#likeness.between(from, to).length > 0)
        .map((to) => this.#between(from, to)),
    );
    return this.#alike;
  }

  #between(from: Aim, to: Aim): Drag {
    const relations = this.#likeness.between(from, to);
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
    const { from, to, relations, chance } = drag;
    const isAlike = relations.length > 0;
    const move = onAims(from, to, { frames: DRAG_FRAMES });
    return {
      ...move,
      purpose: purposeOf(drag),
      id: idOf(drag),
      kinds: [],
      manner: `drag ${relations}`,
      needs: isAlike ? [] : move.needs,
      pointed: { from, to, relations },
      chance,
      isPlain: false,
    };
  }
}
