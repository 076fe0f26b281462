import { version } from '../../package.json';

export const VERSION: string = version;

/** Filled in by the bundler. */
export const COMMIT: string = process.env.GABS_BUILD_COMMIT ?? 'unknown';
