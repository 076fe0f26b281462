import { FULL_SCALE } from '../explore/scale.ts';
import type { Row } from '../support/table.ts';
import { plantedBugs } from './explore-planted.ts';

/** The explorer's other parts take hours, so they have a command of their own: bench/explore/main.ts. */
export const explorer = (): Promise<Row[]> => plantedBugs(FULL_SCALE);
