import { USUAL_PACE } from '../../play/input/pace.ts';
import type { Engine } from '../engine.ts';

export const web: Engine = {
  title: 'browser',
  recognise: () => undefined,
  program: { commands: [], fileName: /^$/, source: '' },
  prepare: async () => ({}),
  script: { language: '', scope: '' },
  pace: USUAL_PACE,
};
