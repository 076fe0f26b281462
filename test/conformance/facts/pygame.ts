import { type Facts, LUA } from './facts.ts';

export const pygame: Facts = { type: 'pygame', isInstalled: false, target: '', source: '', code: LUA };
