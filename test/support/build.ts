import { build } from '../../scripts/bundle.ts';

export default async function setup() {
  if (!process.env.GABS_IS_BUILT) await build();
}
