// Prints the schemas that the bundler puts into src/base/prebuilt.ts.

import { jsonSchemaOf } from '../src/calls/input.ts';
import { configJsonSchema } from '../src/config/schema.ts';
import { TOOLS } from '../src/tools/registry.ts';

const tools = TOOLS.map(({ name, input }) => [name, jsonSchemaOf(input)]);
console.log(JSON.stringify({ config: configJsonSchema(), ...Object.fromEntries(tools) }));
