import { type Facts, LUA } from './facts.ts';

export const web: Facts = { type: 'web', isInstalled: false, target: '', source: '', code: LUA };
