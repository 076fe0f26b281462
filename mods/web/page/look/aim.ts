// Asks the browser, and then the library that draws there, what a press would reach.

import type { Aim, Aiming, Point, Reached } from '../../../../src/bridge/play/driver.ts';
import { rendered } from '../loading.ts';
import type { Foreign, Realm } from '../state.ts';
import { actingRole, declaredRole, describe } from './controls.ts';
import { reachedOn, stageOn } from './libraries.ts';
import { pathOf } from './nodes.ts';
import { realmOf, rectInPicture, refOf, rounded, thingOf, unplaced } from './places.ts';

function elementAt(realm: Realm, point: Point): Element | null {
  const size: [number, number] = [realm.innerWidth, realm.innerHeight];
  const { x, y } = unplaced(point, size, rectInPicture(realm, [0, 0, ...size]));
  let element: Foreign = realm.document.elementFromPoint(x, y);
  while (element?.shadowRoot) {
    const inner = element.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element?.contentDocument ? elementAt(element.contentWindow, point) : element;
}

const parentOf = (element: Element): Element | null =>
  element.parentElement ?? (element.getRootNode() as ShadowRoot).host ?? null;

function reachedAt(element: Element | null, point: Point, meant: Foreign): Reached[] {
  if (!element) return [];
  const stage = stageOn(element);
  if (stage) return reachedOn(stage, point);

  const lineage: Element[] = [];
  for (let one: Element | null = element; one; one = parentOf(one)) lineage.push(one);
  const control = lineage.find(declaredRole) ?? lineage.find(actingRole);
  // A press on a text, or on a canvas, goes to no control of the page's.
  if (
    !control &&
    (element.localName === 'canvas' || !meant || lineage.includes(meant) || element.contains(meant))
  )
    return [];

  const top = control ?? element;
  const role = control && (declaredRole(control) ?? actingRole(control));
  const { x, y, width, height } = top.getBoundingClientRect();
  const rect = rounded(rectInPicture(realmOf(top), [x, y, width, height]));
  const bare = { name: top.id || top.classList[0] || top.localName, opaque: true };
  return [{ ...(role ? describe(top, role, true) : bare), ref: refOf(top), rect }];
}

export async function aim({ ref, reveal, points }: Aiming): Promise<Aim> {
  const thing: Foreign = thingOf(ref?.replace(/t\d*$/, ''));
  const element: Element | undefined = thing?.nodeType ? thing : undefined;
  if (reveal && element) {
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    await rendered();
  }

  const tops = points.map((point) => elementAt(window, point));
  // What is meant on a canvas is covered by any element that would take its press.
  const meant = element ?? (ref === undefined ? undefined : document.createElement('canvas'));
  return {
    reached: points.map((point, index) => reachedAt(tops[index] ?? null, point, meant)),
    needsHover: ref !== undefined && tops.at(-1)?.localName === 'canvas',
    path: element ? (element.id ? `#${CSS.escape(element.id)}` : undefined) : thing && pathOf(thing),
  };
}
