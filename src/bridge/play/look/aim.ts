// Finds a point at which a press reaches the thing that was meant, or says why there is none.

import { GabsError } from '../../../base/errors.ts';
import { toJson } from '../../../base/json.ts';
import type { Aim, Drawn, Point, Reached, Rect } from '../driver.ts';
import { ambiguous, likeliest, type Match, matchText, nameOf, notFound, refusal } from './choose.ts';
import { areaOf, holds, middleOf, overlap } from './rects.ts';
import type { Screen } from './screen.ts';
import { has, isSeen, placeOf, type Sight, type Thing, takesInput } from './things.ts';

const GRID = [0.5, 0.3, 0.7, 0.15, 0.85, 0.04, 0.96];
/** An area this many times as large as a thing is the ground under it, in whatever order they are. */
const GROUND_RATIO = 4;
const MOST_RIVALS = 8;

/** One of the four ways to name a place. */
export interface Target extends Partial<Point> {
  ref?: string;
  text?: string;
  path?: string;
}

export interface Aimed {
  point: Point;
  /** What is really there. */
  hit?: Thing;
  needsHover?: boolean;
  /** The same target, named in a way that another launch understands. */
  lasting?: Target;
}

export const isNamed = ({ ref, text, path }: Target): boolean => (ref ?? text ?? path) !== undefined;

const known = (drawn: Reached, { things }: Sight): Thing =>
  things.find(({ ref }) => ref === drawn.ref) ??
  ({ role: 'area', order: drawn.isBeneath ? -1 : things.length, ...drawn } as Thing);

/** Without an engine to ask, a press goes to what was drawn last. */
const drawnAt = (point: Point, { things }: Sight): Thing | undefined =>
  things.findLast((thing) => isSeen(thing) && thing.rect && holds(thing.open ?? thing.rect, point));

/** What lies under a point that the caller chose. */
export async function aimAtPoint(screen: Screen, point: Point, signal: AbortSignal): Promise<Aimed> {
  const sight = await screen.current(signal);
  if (point.x >= sight.width || point.y >= sight.height) return { point };
  const { reached, needsHover } = (await screen.driver.aim?.({ points: [point] }, signal)) ?? {};
  const [top] = reached?.[0] ?? [];
  const seen = drawnAt(point, sight);
  const hit = top ? known(top, sight) : seen && !takesInput(seen) ? seen : undefined;
  return { point, hit, needsHover };
}

function pointsOf({ thing, part }: Match, first: Point | undefined): Point[] {
  const [x, y, width, height] = (thing.role === 'text' ? undefined : thing.core) ?? (thing.rect as Rect);
  const grid = GRID.flatMap((down) =>
    GRID.map((across) => ({ x: Math.floor(x + width * across), y: Math.floor(y + height * down) })),
  );
  const usual = part ? middleOf(part) : (placeOf(thing) as Point);
  return [...(first && holds(part ?? [x, y, width, height], first) ? [first] : []), usual, ...grid];
}

/** What keeps a press from a thing, given all that the press would reach. */
function obstacleTo(thing: Thing, reached: Thing[]): Thing | 'nothing' | undefined {
  const { ref, rect, owner, order } = thing;
  const isGround = (other: Thing): boolean =>
    Boolean(other.rect && rect && areaOf(other.rect) >= GROUND_RATIO * areaOf(rect));
  const own = reached.findIndex((other) => other.ref === ref);
  if (own >= 0) return reached.slice(0, own).find((other) => !isGround(other));
  const [top] = reached;
  if (takesInput(thing)) return top ?? 'nothing';

  // A label takes no press itself. It may lie on a control, or under a bare one that is its click area.
  if (!top || top.ref === owner || top.order < order) return undefined;
  const isClickArea = !top.label && !top.opaque && !thing.behind && (top.role !== 'area' || !isGround(top));
  return isClickArea ? undefined : top;
}

async function reach(screen: Screen, match: Match, sight: Sight, how: How): Promise<Aimed | GabsError> {
  const { thing, part } = match;
  const name = nameOf(thing);
  const coveredBy = (cover: Drawn): GabsError => {
    // A bare panel is best told by what is written on it.
    const onIt = sight.things.find(
      (other) =>
        other.text &&
        other.order > thing.order &&
        other.rect &&
        cover.rect &&
        overlap(other.rect, cover.rect),
    );
    const by =
      cover.text || (cover as Thing).label || !onIt
        ? nameOf(cover)
        : `${nameOf(onIt)}${cover.name ? `, on ${nameOf(cover)}` : ''}`;
    return refusal('covered', `${name} is covered by ${by}.`);
  };

  if (thing.clipped || has(thing, 'offscreen'))
    return refusal(
      'not_found',
      `${name} is not on the screen: it is scrolled out of view. Scroll with "wheel".`,
    );
  if (!thing.rect)
    return refusal('not_found', `${name} is drawn on a texture, so its place is not known. Give x and y.`);
  if (thing.coveredBy && !(takesInput(thing) && screen.driver.aim)) return coveredBy(thing.coveredBy);
  if (has(thing, 'disabled') && !how.isHoverOnly) return refusal('disabled', `${name} is disabled.`);
  const points = pointsOf(match, how.near).filter(({ x, y }) => x < sight.width && y < sight.height);
  if (!screen.driver.aim) {
    const isOpen = (point: Point): boolean => !thing.open || holds(thing.open, point);
    const point = (part ? points.filter((one) => holds(part, one)) : points).find(isOpen);
    return point ? { point, hit: thing, needsHover: sight.pollsPointer } : coveredBy({});
  }

  let obstacle: ReturnType<typeof obstacleTo>;
  for (const some of [points.slice(0, 1), points.slice(1)]) {
    const aim: Aim = await screen.driver.aim({ ref: thing.ref, points: some }, how.signal);
    const chains = aim.reached.map((chain) => chain.map((drawn) => known(drawn, sight)));
    const obstacles = chains.map((chain) => obstacleTo(thing, chain));
    const index = obstacles.indexOf(undefined);
    obstacle = typeof obstacle === 'object' ? obstacle : obstacles[0];
    if (index < 0) continue;

    const chain = chains[index] ?? [];
    const hit =
      chain.some(({ ref }) => ref === thing.ref) || !chain[0] || !takesInput(chain[0]) ? thing : chain[0];
    if (has(hit, 'disabled') && !how.isHoverOnly) return refusal('disabled', `${name} is disabled.`);
    const lasting = aim.path ? { path: aim.path } : undefined;
    return { point: some[index] as Point, hit, needsHover: aim.needsHover || hit.role === 'actor', lasting };
  }
  return typeof obstacle === 'object'
    ? coveredBy(thing.coveredBy?.text ? thing.coveredBy : obstacle)
    : refusal('disabled', `${name} takes no press now: it ignores the mouse, or the mouse is captured.`);
}

interface How {
  signal: AbortSignal;
  /** A point to keep, if it still lies on the target. */
  near?: Point;
  /** Nothing will be pressed there, so it may be disabled. */
  isHoverOnly?: boolean;
  /** Scrolling would hide another target. */
  mustNotScroll?: boolean;
}

function matchesFor({ ref, text, path }: Target, sight: Sight): Match[] {
  if (text !== undefined) return likeliest(matchText(text, sight));
  const wanted = path === undefined ? ref?.trim().toLowerCase() : sight.found;
  return sight.things.filter((thing) => thing.ref === wanted).map((thing) => ({ thing }));
}

function missing({ ref, text, path }: Target, sight: Sight): GabsError {
  if (text !== undefined) return notFound(text, sight);
  const what = path === undefined ? `The ref ${toJson(ref)} is` : `The node ${toJson(path)} is`;
  return refusal(
    'not_found',
    `${what} not on the screen: it is hidden or gone. screen/look lists what is there.`,
  );
}

/** A refusal is returned, since a later frame may mend it. */
export async function aimAtThing(screen: Screen, target: Target, how: How): Promise<Aimed | GabsError> {
  const looking = { whole: true, path: target.path };
  let sight = await screen.current(how.signal, looking);
  let matches = matchesFor(target, sight);
  const [first] = matches;
  if (!first) return missing(target, sight);

  const labels = new Set(matches.map(({ thing }) => thing.label?.trim().toLowerCase()));
  if (labels.size > 1 || matches.length > MOST_RIVALS) return ambiguous(target.text ?? '', matches);
  if (has(first.thing, 'offscreen') && matches.length > 1) return ambiguous(target.text ?? '', matches);
  if (has(first.thing, 'offscreen') && !how.mustNotScroll && !has(first.thing, 'disabled')) {
    await screen.reveal(first.thing.ref, how.signal);
    sight = await screen.current(how.signal, looking);
    matches = matchesFor({ ref: first.thing.ref }, sight);
  } else if (has(first.thing, 'offscreen') && !how.mustNotScroll)
    return refusal('disabled', `${nameOf(first.thing)} is disabled.`);

  const outcomes: (Aimed | GabsError)[] = [];
  for (const match of matches) outcomes.push(await reach(screen, match, sight, how));
  const open = matches.filter((_, index) => !(outcomes[index] instanceof GabsError));
  const top = open.at(-1);
  if (!top) return outcomes.at(-1) ?? missing(target, sight);
  const isApart = ({ thing, part }: Match): boolean =>
    !overlap((part ?? thing.rect) as Rect, (top.part ?? top.thing.rect) as Rect);
  if (open.some((match) => match !== top && isApart(match))) return ambiguous(target.text ?? '', open);

  const aimed = outcomes[matches.indexOf(top)] as Aimed;
  if (target.ref === undefined) return { ...aimed, lasting: undefined };
  const text = top.thing.label?.slice(0, 200);
  const [only, other] = text?.trim() ? matchesFor({ text }, sight) : [];
  return {
    ...aimed,
    lasting: only?.thing === top.thing && !other ? { text } : (aimed.lasting ?? aimed.point),
  };
}
