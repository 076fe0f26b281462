// A browser reads the whole of a report before it is ready, and pictures are nearly all of a large one.

import { loadSharp } from '../../bridge/play/pictures/picture.ts';
import type { Image } from '../../shape/scale-images.ts';
import type { ScenarioReport } from '../results.ts';

const MiB = 1024 * 1024;
/** Of base64. Pictures keep their size up to the first, are made small up to the second, and then are left out. */
const WHOLE_BYTES = 16 * MiB;
const ALL_BYTES = 24 * MiB;
const SMALL_SIDE = 400;

async function small({ data }: Image): Promise<Image> {
  const bytes = await (await loadSharp())(Buffer.from(data, 'base64'))
    .resize(SMALL_SIDE, SMALL_SIDE, { fit: 'inside', withoutEnlargement: true })
    .webp({ quality: 60, effort: 1 })
    .toBuffer();
  return { mimeType: 'image/webp', data: bytes.toString('base64') };
}

class Budget {
  shrunk = 0;
  dropped = 0;
  #spent = 0;

  /** For pictures that are of no use when small. They stay or go together. */
  takesWhole(images: Image[]): boolean {
    const bytes = images.reduce((sum, { data }) => sum + data.length, 0);
    if (this.#spent + bytes > WHOLE_BYTES) return false;
    this.#spent += bytes;
    return true;
  }

  async fit(image: Image): Promise<Image | undefined> {
    if (this.takesWhole([image])) return image;
    const made = this.#spent < ALL_BYTES ? await small(image).catch(() => undefined) : undefined;
    this.#spent += made?.data.length ?? 0;
    if (made) this.shrunk++;
    else this.dropped++;
    return made;
  }
}

/** Copies whose pictures fit. Those of failures come first, then those of steps. `reduced` says what it cost. */
export async function fitPictures(
  given: ScenarioReport[],
): Promise<{ scenarios: ScenarioReport[]; reduced?: string }> {
  const budget = new Budget();
  const scenarios = given.map((one) => ({ ...one, failure: one.failure && { ...one.failure } }));

  for (const failure of scenarios.flatMap((scenario) => scenario.failure ?? [])) {
    const pictures = failure.pictures ?? [];
    const images = [...pictures.map(({ image }) => image), failure.film].filter((one) => one !== undefined);
    // One of them is on the page twice, as the thumbnail.
    if (budget.takesWhole([...images, ...images.slice(-1)])) continue;
    const shown = pictures.find(({ label }) => label === 'actual' || label === 'screen')?.image;
    budget.dropped += images.length - (shown ? 1 : 0);
    failure.pictures = shown && [{ label: 'screen', image: await budget.fit(shown) }];
    failure.film = undefined;
  }

  for (const scenario of scenarios) {
    scenario.steps = scenario.steps.map((step) => ({ ...step }));
    for (const step of scenario.steps.filter(({ images }) => images)) {
      const images: (Image | undefined)[] = [];
      for (const image of step.images ?? []) images.push(await budget.fit(image));
      step.images = images.filter((image) => image !== undefined);
    }
    // The strip only repeats the steps' pictures.
    if (!budget.takesWhole(scenario.film?.map(({ image }) => image) ?? [])) scenario.film = undefined;
  }

  const costs = [
    budget.shrunk > 0 && `${budget.shrunk} made smaller`,
    budget.dropped > 0 && `${budget.dropped} left out`,
  ].filter(Boolean);
  return {
    scenarios,
    reduced: costs.length > 0 ? `too many pictures for one page: ${costs.join(', ')}` : undefined,
  };
}
