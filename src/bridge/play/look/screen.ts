import type { Driver, Looking } from '../driver.ts';
import { projectKeys } from '../input/project-keys.ts';
import { fromDrawList } from './draw-list.ts';
import { type Sight, sightOf } from './things.ts';

/** What one connection sees of a game. A frozen game that nothing has touched is not asked twice. */
export class Screen {
  #last: { sight: Sight; isWhole: boolean } | undefined;
  #changes = 0;
  /** How often something has been scrolled into view. */
  reveals = 0;

  #sourceKeys: Promise<string[]> | undefined;

  constructor(
    readonly driver: Driver,
    private readonly project: string | undefined,
  ) {}

  /** Call it whenever the game may have changed. */
  forget(): void {
    this.#last = undefined;
    this.#changes++;
  }

  async look(signal: AbortSignal, looking: Looking = {}): Promise<Sight> {
    const changes = this.#changes;
    const drawing = await this.driver.items(looking, signal);
    if (looking.controls) {
      this.#sourceKeys ??= projectKeys(this.project);
      const keys = new Set([...(drawing.controls?.keys ?? []), ...(await this.#sourceKeys)]);
      drawing.controls = { ...drawing.controls, keys: [...keys] };
    }
    const sight = sightOf(this.driver.aim ? drawing : { ...drawing, items: fromDrawList(drawing.items) });
    const lasts = changes === this.#changes && this.driver.isAtRest && looking.path === undefined;
    const isWhole = looking.whole === true || !this.driver.aim;
    this.#last = lasts ? { sight, isWhole } : undefined;
    return sight;
  }

  async current(signal: AbortSignal, looking: Looking = {}): Promise<Sight> {
    const last = this.#last;
    const isEnough = last && (last.isWhole || !looking.whole) && looking.path === undefined;
    return isEnough ? last.sight : this.look(signal, looking);
  }

  async reveal(ref: string, signal: AbortSignal): Promise<void> {
    this.forget();
    this.reveals++;
    await this.driver.aim?.({ ref, reveal: true, points: [] }, signal);
  }
}
