import { hasLuanti, luantiProject } from '../../support/luanti.ts';
import { type Facts, LUA } from './facts.ts';

export const luanti: Facts = {
  type: 'luanti',
  isInstalled: hasLuanti,
  target: luantiProject('').target,
  source: 'init.lua',
  code: LUA,
};
