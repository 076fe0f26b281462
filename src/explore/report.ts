// One page that says what an exploration found, and how much of the game it saw.

import { relative } from 'node:path';
import { median } from '../base/median.ts';
import { mask } from '../base/secrets.ts';
import { sourceRoot } from '../config/project-sources.ts';
import type { Coverage } from '../coverage/coverage.ts';
import { reportPage } from '../playtest/reports/page.ts';
import type { Explorer } from './explorer.ts';
import { STYLE, TEMPLATE } from './report-template.ts';
import type { Archive } from './search/archive/archive.ts';
import { type Place, SUBJECT } from './search/archive/region.ts';
import { movesOf } from './search/archive/route.ts';
import type { Screen } from './search/state/screens.ts';
import { counted, reachLines, type Summary, verdictLines } from './summary.ts';

const MOST_FUNCTIONS = 2000;
/** An actor that falls for ever would shrink the level to a dot. */
const MOST_CELLS_ACROSS = 150;

interface ActorMap {
  title: string;
  note: string;
  viewBox: string;
  cells: { x: number; y: number; opacity: string }[];
}

/** A game in 3D is seen from above. */
function mapOf(scene: string, places: Place[]): ActorMap {
  const { name = '', within = 1 } = places.at(-1)?.landmark.actor ?? {};
  const visits = new Map<string, { x: number; y: number; count: number }>();
  for (const { landmark, visits: count } of places) {
    const [x = 0, ...rest] = landmark.actor?.at.map((value) => Math.floor(value / within)) ?? [];
    const y = rest.at(-1) ?? 0;
    visits.set(`${x} ${y}`, { x, y, count: count + (visits.get(`${x} ${y}`)?.count ?? 0) });
  }
  const all = [...visits.values()];
  const middle = { x: median(all.map(({ x }) => x)), y: median(all.map(({ y }) => y)) };
  const near = all.filter(
    ({ x, y }) => Math.max(Math.abs(x - middle.x), Math.abs(y - middle.y)) <= MOST_CELLS_ACROSS / 2,
  );
  const [xs, ys] = [near.map(({ x }) => x), near.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const most = Math.log1p(Math.max(...near.map(({ count }) => count)));
  const beyond = all.length - near.length;

  return {
    title: scene || name,
    note: `${name} stood in ${counted(all.length, 'square')} of ${Number(within.toPrecision(2))} units.${beyond > 0 ? ` ${beyond} lie outside this map.` : ''}`,
    viewBox: [left - 1, top - 1, Math.max(...xs) - left + 3, Math.max(...ys) - top + 3].join(' '),
    cells: near.map(({ x, y, count }) => ({
      x,
      y,
      opacity: (0.2 + (0.8 * Math.log1p(count)) / most).toFixed(2),
    })),
  };
}

/** For each scene, of the actor that was followed most. */
function mapsOf(archive: Archive): ActorMap[] {
  return archive.regions
    .filter(({ fact: [subject] }) => subject === SUBJECT.any)
    .flatMap(({ fact: [, scene], places }) => {
      const byActor = new Map<string, Place[]>();
      for (const place of places.values()) {
        const name = place.landmark.actor?.name;
        if (name)
          byActor
            .set(name, byActor.get(name) ?? [])
            .get(name)
            ?.push(place);
      }
      const [most] = [...byActor.values()].sort((a, b) => b.length - a.length);
      return most ? mapOf(scene, most) : [];
    });
}

const cardOf = ({ scene, texts, route, picture }: Screen): object => ({
  title: mask(texts.join(' · ')) || 'No text',
  note: [scene, route && `after ${counted(movesOf(route).length, 'move')}`].filter(Boolean).join(', '),
  image: picture && { mimeType: 'image/webp', data: picture.toString('base64') },
});

function neverRun(coverage: Coverage, root: string): { files: object[]; count: number; more: number } {
  const all = coverage.functionsNeverRun();
  const byFile = new Map<string, typeof all>();
  for (const one of all.slice(0, MOST_FUNCTIONS))
    byFile
      .set(one.file, byFile.get(one.file) ?? [])
      .get(one.file)
      ?.push(one);
  return {
    files: [...byFile].map(([file, functions]) => ({ file: relative(root, file) || file, functions })),
    count: all.length,
    more: Math.max(0, all.length - MOST_FUNCTIONS),
  };
}

export function explorationPage({ stage, search, means }: Explorer, summary: Summary): string {
  const { game } = stage.scenario;
  const project = stage.options.config.game(game).bridge?.project;
  const { findings, goal, coverage } = summary;
  const data = {
    game,
    summary: mask(summary),
    status: findings.length > 0 ? 'failed' : 'skipped',
    headline: findings.length > 0 ? counted(findings.length, 'finding') : 'nothing found',
    goal: goal && { ...goal, code: mask(means.probes.codes.goal), verdict: verdictLines(summary).at(-1) },
    facts: reachLines(summary),
    screens: search?.knowledge.screens.list.map(cardOf) ?? [],
    maps: search ? mapsOf(search.knowledge.archive) : [],
    neverRun: coverage && neverRun(means.coverage, project ? sourceRoot(project) : ''),
    counted,
  };
  return reportPage(`Exploring ${game}`, TEMPLATE, data, STYLE);
}
