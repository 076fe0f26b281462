// The package has no types. These are the parts that GABS uses.
declare module 'x11' {
  import type { EventEmitter } from 'node:events';
  import type { Socket } from 'node:net';

  export interface Client extends EventEmitter {
    atoms: Record<string, number>;
    atom_names: Record<number, string>;
    AllocID(): number;
    ReleaseID(id: number): void;
  }

  export interface Setup {
    client: Client;
    screen: { root: number }[];
    resource_mask: number;
    min_keycode: number;
    max_keycode: number;
  }

  const x11: {
    parseDisplay(name: string): { host: string; displayNum: string; screenNum: string | number };
    createClient(
      options: { display: string; stream: Socket; auth: { name: string; data: string } },
      done: (error: Error | undefined, setup: Setup) => void,
    ): Client;
  };
  export default x11;
}
