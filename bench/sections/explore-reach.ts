import assert from 'node:assert/strict';
import { Contender, type Coverage, type Run } from '../explore/contender.ts';
import { REAL_GAMES } from '../explore/games.ts';
import { EXPLORERS, isChosen, mean, type Scale, showScale, showSeconds, sum } from '../explore/scale.ts';
import { type Row, showCount, showRatio } from '../support/table.ts';

const CPU_SECONDS = 60;
const FRAMES_RATIO = 10;

interface Reach {
  explorer: string;
  /** For each second of CPU. */
  frames: number;
  newFrames: number;
  /** Means over the seeds. */
  hit: number;
  cpuSeconds: number;
  lines: number;
  /** Their replays are paid for from the same budget. */
  findings: number;
}

/** Where the old explorer runs every line, the new one can only do the same. */
const coversMore = (now: Reach, old: Reach): boolean => now.hit > old.hit || now.hit === now.lines;

async function measure(contender: Contender, seeds: number[], seconds: number): Promise<Reach> {
  const runs: Run[] = [];
  const counts: Coverage[] = [];
  for (const seed of seeds) {
    const run = await contender.explore(seed, seconds);
    const coverage = contender.which === 'old' ? await contender.coverageOf(run.oldLaunches) : run.coverage;
    assert(
      coverage && run.frames > 0,
      `The explorer counted no lines or no frames of ${contender.game.name}.`,
    );
    runs.push(run);
    counts.push(coverage);
  }
  const used = runs.map(({ cpuSeconds }) => cpuSeconds);
  return {
    explorer: contender.name,
    frames: sum(runs.map(({ frames }) => frames)) / sum(used),
    newFrames: sum(runs.map(({ newFrames }) => newFrames)) / sum(used),
    hit: mean(counts.map(({ hit }) => hit)),
    cpuSeconds: mean(used),
    lines: Math.max(...counts.map(({ lines }) => lines)),
    findings: sum(runs.map(({ findings }) => findings.length)),
  };
}

/** Frames a second and lines covered, in games that were not written for the explorer. */
export async function reach(scale: Scale): Promise<Row[]> {
  const { seeds, seconds = CPU_SECONDS, explorers = EXPLORERS } = scale;
  const rows: Row[] = [];
  for (const game of REAL_GAMES.filter(({ name }) => isChosen(name, scale))) {
    let old: Reach | undefined;
    for (const which of explorers) {
      const now = await Contender.with(which, game, (contender) => measure(contender, seeds, seconds));
      rows.push({
        cells: {
          What: game.name,
          Explorer: which === 'old' ? `${now.explorer}, its lines by replay` : now.explorer,
          'Frames a CPU second': showCount(now.frames),
          'Without replays': showCount(now.newFrames),
          'Frames, to the old': old && showRatio(now.frames / old.frames),
          'Lines, mean': `${showCount(now.hit)} of ${showCount(now.lines)}`,
          Findings: String(now.findings),
          'CPU used, mean': showSeconds(now.cpuSeconds),
          Scale: showScale(seeds, seconds),
        },
        holds: old && now.frames >= FRAMES_RATIO * old.frames && coversMore(now, old),
      });
      if (which === 'old') old = now;
    }
  }
  return rows;
}
