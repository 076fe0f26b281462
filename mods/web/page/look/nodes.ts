// scene/tree, scene/find and scene/get, over any library's display list.

import { CODES, type NodeQuery, Refusal } from '../../protocol.ts';
import { plain } from '../code.ts';
import type { Foreign } from '../state.ts';
import { stages } from './libraries.ts';
import { type Stage, textOf } from './library.ts';

const [MOST_NODES, MOST_IN_OVERVIEW, MOST_IN_TREE, MOST_FOUND] = [50_000, 60, 2000, 100];
const USUAL_PROPERTIES = ['x', 'y', 'position', 'rotation', 'width', 'height', 'visible', 'alpha', 'text'];

interface Entry {
  node: Foreign;
  path: string;
  type: string;
  children: Entry[];
}

/** Those near the top come first. A node's name in a path is numbered if an earlier sibling has it. */
function allEntries(): Entry[] {
  const found = stages();
  if (found.length === 0)
    throw new Refusal(
      CODES.failed,
      'This page has no Phaser, PixiJS or three.js scene yet. Step some frames, or use screen/look.',
    );

  const queue: (Entry & { stage?: Stage })[] = [{ node: undefined, path: '', type: 'Page', children: [] }];
  for (const parent of queue) {
    const counts = new Map<string, number>();
    for (const stage of parent.stage ? [parent.stage] : found) {
      for (const node of parent.stage ? stage.childrenOf(parent.node) : stage.roots) {
        if (queue.length > MOST_NODES) return queue;
        const type = stage.typeOf(node);
        const name = (stage.nameOf(node) ?? type).replaceAll('/', '_');
        const count = (counts.get(name) ?? 0) + 1;
        counts.set(name, count);
        const entry = {
          node,
          stage,
          type,
          path: `${parent.path}/${name}${count > 1 ? `[${count}]` : ''}`,
          children: [],
        };
        parent.children.push(entry);
        queue.push(entry);
      }
    }
  }
  return queue;
}

export function entryAt(path = '/'): Entry {
  const wanted = `/${path}`.replace(/^\/+/, '/').replace(/\/$/, '');
  const entry = allEntries().find((one) => one.path === wanted);
  if (entry) return entry;
  throw new Refusal(
    CODES.badParams,
    `There is no node ${path.slice(0, 200)}. scene/tree and scene/find give paths.`,
  );
}

export const pathOf = (node: unknown): string | undefined =>
  stages().length > 0 ? allEntries().find((entry) => entry.node === node)?.path : undefined;

const nameOf = ({ path }: Entry): string => path.split('/').at(-1) ?? '';

export function tree({ path, depth }: NodeQuery): object {
  const top = entryAt(path);
  const below = [{ entry: top, level: 0 }];
  for (const { entry, level } of below)
    below.push(...entry.children.map((child) => ({ entry: child, level: level + 1 })));
  const kept = below
    .filter(({ level }) => level <= (depth ?? Infinity))
    .slice(0, depth === undefined ? MOST_IN_OVERVIEW : MOST_IN_TREE);
  const shown = new Set(kept.map(({ entry }) => entry));

  const outline = (entry: Entry): object => {
    const children = entry.children.filter((child) => shown.has(child));
    return {
      name: nameOf(entry),
      type: entry.type,
      text: entry.node && textOf(entry.node)?.slice(0, 60),
      children: children.length > 0 ? children.map(outline) : undefined,
      more: entry.children.length - children.length || undefined,
    };
  };
  return { path: top.path || '/', ...outline(top), total: below.length, shown: shown.size };
}

export function find({ name, type, text }: NodeQuery): object {
  const holds = (whole = '', part = ''): boolean => whole.toLowerCase().includes(part.toLowerCase());
  const found = allEntries()
    .slice(1)
    .filter(
      (entry) => holds(nameOf(entry), name) && holds(entry.type, type) && holds(textOf(entry.node), text),
    );
  const nodes = found
    .slice(0, MOST_FOUND)
    .map(({ path, type, node }) => ({ path, type, text: textOf(node)?.slice(0, 200) }));
  return { nodes, total: found.length };
}

export function get({ path, properties }: NodeQuery): object {
  const { node = {}, type, path: whole } = entryAt(path);
  const isPlain = (key: string): boolean =>
    !key.startsWith('_') && ['number', 'string', 'boolean'].includes(typeof node[key]);
  const names = properties ?? [
    ...USUAL_PROPERTIES.filter((key) => node[key] !== undefined),
    ...Object.keys(node).filter(isPlain),
  ];
  const read = (name: string): unknown => {
    const value = name.split('.').reduce((owner, key) => owner?.[key], node);
    if (value === undefined) throw new Refusal(CODES.badParams, `${whole} has no property "${name}".`);
    const { x, y, z } = value ?? {};
    return typeof x === 'number' && /position|scale|velocity|rotation/.test(name)
      ? { x, y, z: z ?? undefined }
      : value;
  };
  const { value, truncated } = plain(Object.fromEntries(names.map((name) => [name, read(name)])), 2000, 4);
  return { path: whole, type, properties: value, truncated };
}
