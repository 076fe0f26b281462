// Tells the author's code from other people's, for coverage.

const FOLDER = /(^|\/)(node_modules|bower_components|vendors?|third[-_]?party|@vite|@id)\//i;
const FILE =
  /[.-]min\.[cm]?js$|(^|\/)(phaser|pixi|three|babylon|matter|planck|howler|jquery|p5|kaboom|kaplay|playcanvas)([.-](\d[\d.]*|esm|module|core|webgpu|legacy))*\.[cm]?js$/i;
const BANNER = /^\s*\/\*(!|(?:(?!\*\/)[\s\S]){0,300}@license)/;
const MAP_COMMENT = /^\/\/[#@] sourceMappingURL=(\S+)\s*$/gm;

/** `path` is within the project, with forward slashes. */
export const isLibraryPath = (path: string): boolean => FOLDER.test(path) || FILE.test(path);

/** Released builds begin with their licence, or are minified. */
export const looksLikeLibrary = (code: string): boolean =>
  BANNER.test(code) || code.length / code.split('\n').length > 500;

export const mapUrlIn = (code: string): string | undefined => [...code.matchAll(MAP_COMMENT)].at(-1)?.[1];
