import { buffer } from 'node:stream/consumers';
import { create } from 'tar';
import { packageFile } from '../../base/package-files.ts';

/** All that runs. The docs stay out, since the archive goes into the user's repository. */
const PARTS = ['package.json', 'LICENSE', 'dist', 'mods', 'schemas', 'skills'];

/** This copy of GABS, as an archive that npm installs. */
export function packGabs(): Promise<Buffer> {
  const filter = (path: string): boolean => !/^mods[\\/]web$|__pycache__/.test(path);
  const options = {
    cwd: packageFile(''),
    prefix: 'package',
    gzip: true,
    portable: true,
    follow: true,
    filter,
  };
  return buffer(create(options, PARTS));
}
