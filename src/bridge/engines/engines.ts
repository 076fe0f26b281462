import type { Engine } from './engine.ts';

/** In the order in which `gabs init` tries them: a Luanti mod may have a main.lua too. */
export const ENGINES = {
  godot: async (): Promise<Engine> => (await import('./godot/engine.ts')).godot,
  luanti: async (): Promise<Engine> => (await import('./luanti/engine.ts')).luanti,
  love: async (): Promise<Engine> => (await import('./love/engine.ts')).love,
  web: async (): Promise<Engine> => (await import('./web/engine.ts')).web,
  pygame: async (): Promise<Engine> => (await import('./pygame/engine.ts')).pygame,
};

export type EngineName = keyof typeof ENGINES;

export const isEngineName = (name: string): name is EngineName => Object.hasOwn(ENGINES, name);
