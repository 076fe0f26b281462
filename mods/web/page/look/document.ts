// Lists the page in the order of its painting, with what its canvases and frames hold.

import type { Drawn, Looking, Rect } from '../../../../src/bridge/play/driver.ts';
import type { Listed, Listing } from '../../protocol.ts';
import { type Foreign, fileNameOf } from '../state.ts';
import { drawnOn } from './canvas.ts';
import { actingRole, CONTROLS, cut, declaredRole, describe } from './controls.ts';
import { itemsOf, stageOn, stages } from './libraries.ts';
import { entryAt } from './nodes.ts';
import { placeOfCanvas, realmOf, rectInPicture, refOf, rounded, within } from './places.ts';

const MOST_ELEMENTS = 20_000;
const [MOST_ACTORS, MOST_ACTORS_IN_WHOLE] = [60, 300];
/** What is not positioned lies between the layers of negative and of zero index. */
const FLOW = -0.5;
const TOP_LAYER = Number.MAX_SAFE_INTEGER;
const NOWHERE: Rect = [0, 0, 0, 0];

interface Layer {
  z: number;
  items: Listed[];
}

interface Surroundings {
  clip: Rect;
  /** What lies outside the clip can be scrolled into it. */
  canScroll: boolean;
  alpha: number;
  owner?: string;
  /** Where its items go, and where those of its positioned children do. */
  items: Listed[];
  layers: Layer[];
}

const flatten = (layers: Layer[]): Listed[] => layers.sort((a, b) => a.z - b.z).flatMap(({ items }) => items);

const childrenOf = (node: Foreign): Node[] => {
  const assigned: Node[] = node.localName === 'slot' ? node.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(node.shadowRoot ?? node).childNodes];
};

function boxOf(source: Element | Range, node: Node): Rect {
  const { x, y, width, height } = source.getBoundingClientRect();
  return rectInPicture(realmOf(node), [x, y, width, height]);
}

/** Whether it only styles a part of the text round it. */
const isWords = (node: Foreign): boolean =>
  node.nodeType !== Node.ELEMENT_NODE ||
  (node.matches(`:not(${CONTROLS}, img, svg, canvas, iframe, slot)`) &&
    realmOf(node).getComputedStyle(node).display === 'inline' &&
    node.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !actingRole(node) &&
    childrenOf(node).every(isWords));

class Lister {
  dropped = 0;
  #count = 0;

  constructor(
    private readonly isWhole: boolean,
    private readonly withShapes: boolean,
  ) {}

  list(document: Document, outer: Pick<Surroundings, 'clip' | 'alpha'>): Listed[] {
    const flow: Layer = { z: FLOW, items: [] };
    const layers = [flow];
    if (document.body) this.#visit(document.body, { ...outer, canScroll: true, items: flow.items, layers });
    return flatten(layers);
  }

  #add(item: Drawn, box: Rect, { clip, canScroll, items }: Surroundings): void {
    const shown = within(box, clip);
    if (shown) items.push({ ...item, rect: rounded(shown) });
    else if (!item.role || item.role === 'actor' || box[2] < 1 || box[3] < 1) return;
    else if (!canScroll) items.push({ ...item, clipped: true });
    else if (this.isWhole)
      items.push({ ...item, rect: rounded(box), state: [...(item.state ?? []), 'offscreen'] });
  }

  #visit(element: Element, outer: Surroundings): void {
    if (++this.#count > MOST_ELEMENTS) return void this.dropped++;
    const realm = realmOf(element);
    const style = realm.getComputedStyle(element);
    const alpha = outer.alpha * Number(style.opacity);
    if (alpha <= 0.01 || (style.display !== 'contents' && !element.checkVisibility())) return;

    const isOnTop = element.matches(':modal, :popover-open');
    const isContext =
      isOnTop ||
      style.zIndex !== 'auto' ||
      style.position === 'fixed' ||
      style.opacity !== '1' ||
      style.transform !== 'none';
    const own: Layer = { z: isOnTop ? TOP_LAYER : Number(style.zIndex) || 0, items: [] };
    const flow: Layer = { z: FLOW, items: [] };
    const around = { ...outer, alpha };
    if (isContext || style.position !== 'static') outer.layers.push(own);
    if (isContext) Object.assign(around, { items: flow.items, layers: [flow] });
    else if (style.position !== 'static') around.items = own.items;
    if (isOnTop || style.position === 'fixed')
      Object.assign(around, {
        clip: rectInPicture(realm, [0, 0, realm.innerWidth, realm.innerHeight]),
        canScroll: false,
      });

    this.#paint(element, style, around);
    if (isContext) own.items = flatten(around.layers);
  }

  #paint(element: Element, style: CSSStyleDeclaration, around: Surroundings): void {
    const box = boxOf(element, element);
    const isVisible = style.visibility === 'visible';
    const declared = declaredRole(element);
    const role = declared ?? actingRole(element);
    const isSolid =
      around.alpha >= 0.98 && style.backgroundColor.startsWith('rgb(') && element.localName !== 'body';
    const opaque = isSolid || undefined;
    const { owner } = around;

    if (isVisible && role)
      this.#add({ ref: refOf(element), ...describe(element, role, role === declared), opaque }, box, around);
    else if (isVisible && element.localName === 'img') {
      const { alt, id, src } = element as HTMLImageElement;
      this.#add(
        { ref: refOf(element), role: 'actor', name: alt || id || fileNameOf(src), owner },
        box,
        around,
      );
    } else if (isVisible && opaque)
      this.#add({ ref: refOf(element), name: element.id || undefined, opaque, owner }, box, around);
    if (declared) return;

    const inside = { ...around, owner: role ? refOf(element) : owner };
    const isSurface = ['canvas', 'iframe'].includes(element.localName);
    if (isSurface || (style.overflow !== 'visible' && element.localName !== 'body')) {
      inside.clip = within(box, around.clip) ?? NOWHERE;
      inside.canScroll = /auto|scroll/.test(style.overflow) || (around.canScroll && inside.clip === NOWHERE);
    }
    if (!isSurface) this.#content(element, isVisible && !/^rgba.*, 0\)$/.test(style.color), inside);
    else if (isVisible) around.items.push(...this.#surface(element, inside));
  }

  #surface(element: Foreign, inside: Surroundings): Listed[] {
    if (element.localName === 'iframe')
      return element.contentDocument ? this.list(element.contentDocument, inside) : [];
    const [stage, place] = [stageOn(element), placeOfCanvas(element)];
    const clip = within(place, inside.clip) ?? NOWHERE;
    return stage ? itemsOf(stage, place, clip) : [drawnOn(element, place, clip, this.withShapes)];
  }

  /** Words that follow each other are one text. */
  #content(element: Element, showsText: boolean, inside: Surroundings): void {
    let words: Foreign[] = [];
    const endText = (): void => {
      const parts = words.map((node) =>
        node.localName === 'br' ? '\n' : (node.innerText ?? node.textContent).replace(/\s+/g, ' '),
      );
      const text = parts.join('').trim();
      if (text && showsText) {
        const range = element.ownerDocument.createRange();
        range.setStartBefore(words[0]);
        range.setEndAfter(words.at(-1));
        // A counter's text is a new node each time, so its ref follows from its element's.
        const ref = `${refOf(element)}t${childrenOf(element).indexOf(words[0]) || ''}`;
        this.#add({ ref, role: 'text', ...cut(text), owner: inside.owner }, boxOf(range, element), inside);
      }
      words = [];
    };
    for (const node of childrenOf(element).filter(({ nodeType }) => nodeType !== Node.COMMENT_NODE)) {
      if (isWords(node)) words.push(node);
      else {
        endText();
        this.#visit(node as Element, inside);
      }
    }
    endText();
  }
}

/** A node of a display list, or else a CSS selector. */
function refAt(path: string): string | undefined {
  try {
    const thing = path.startsWith('/') ? entryAt(path).node : document.querySelector(path);
    return thing ? refOf(thing) : undefined;
  } catch {
    return undefined;
  }
}

export function list({ whole = false, shapes = false, path }: Looking): Listing {
  const lister = new Lister(whole, shapes);
  const all = lister.list(document, {
    clip: rectInPicture(window, [0, 0, innerWidth, innerHeight]),
    alpha: 1,
  });
  const found = path === undefined ? undefined : refAt(path);
  const actors = all.filter((item) => !Array.isArray(item) && item.role === 'actor' && item.ref !== found);
  const surplus = new Set(actors.slice(0, -(whole ? MOST_ACTORS_IN_WHOLE : MOST_ACTORS)));
  return {
    items: all.filter((item) => !surplus.has(item)),
    scene: stages().find(({ scene }) => scene)?.scene,
    dropped: lister.dropped || undefined,
    droppedSprites: surplus.size || undefined,
    found,
  };
}
