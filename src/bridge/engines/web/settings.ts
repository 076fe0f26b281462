import type { Size } from '../../play/driver.ts';

/** What the host in mods/web is given, as JSON in GABS_WEB. */
export interface HostSettings {
  browser: string;
  profile: string;
  project?: string;
  serve?: string;
  url?: string;
  viewport: Size;
  /** That of a capture, and its pixels for each of the page's. */
  picture: Size & { scale: number };
  hasWindow: boolean;
  hasSandbox: boolean;
  seed?: number;
  frozen?: boolean;
}
