import { build } from '../../scripts/bundle.ts';

export default async function setup() {
  await build();
}
