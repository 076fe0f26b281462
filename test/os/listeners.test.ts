import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { networkInterfaces } from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { linux } from '../../src/os/linux.ts';

const hasIpv6 = networkInterfaces().lo?.some(({ address }) => address === '::1');

test.runIf(process.platform === 'linux').for(['127.0.0.1', ...(hasIpv6 ? ['127.0.0.1 ::1'] : [])])(
  'Linux finds every port that a process listens on, and no connection: %s',
  async (hosts) => {
    const script = `
      const net = require('node:net');
      const listen = (host) => new Promise((done) => {
        const server = net.createServer().listen(0, host, () =>
          net.connect(server.address().port, host, () => done(server.address().port)));
      });
      Promise.all(process.argv.slice(1).map(listen)).then((ports) => console.log(JSON.stringify(ports)));`;
    const child = spawn(process.execPath, ['-e', script, ...hosts.split(' ')]);
    onTestFinished(() => void child.kill());
    const ports = JSON.parse(String((await once(child.stdout, 'data'))[0]));

    const found = await linux.listeners([child.pid as number], new AbortController().signal);
    expect(found.map(({ port }) => port).sort()).toEqual(ports.sort());
  },
);
