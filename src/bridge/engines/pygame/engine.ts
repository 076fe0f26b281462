import { USUAL_PACE } from '../../play/input/pace.ts';
import type { Engine } from '../engine.ts';

export const pygame: Engine = {
  title: 'pygame',
  recognise: () => undefined,
  program: { commands: [], fileName: /^$/, source: '' },
  prepare: async () => ({}),
  script: { language: '', scope: '' },
  pace: USUAL_PACE,
};
