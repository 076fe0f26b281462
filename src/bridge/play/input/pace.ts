import type { Pace } from '../driver.ts';
import { framesUpTo } from './gestures.ts';

/** The whole gesture lasts the length, if it can be that short. */
export const USUAL_PACE: Pace = {
  isStepwise: false,
  double(length) {
    const end = Math.max(length, 3);
    const second = Math.ceil((end + 1) / 2);
    return [second - 1, second, end];
  },
  drag(length) {
    const release = Math.max(length, 2);
    return { moves: framesUpTo(release - 1), release };
  },
};
