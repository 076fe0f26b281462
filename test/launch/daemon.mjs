// A build daemon or terminal server, and its client. The daemon runs what a client sends, with the client's variables.
//   serve PORT                    listens, and prints "serving"
//   send|run PORT COMMAND...      has the daemon start COMMAND; "run" waits for it to end, "send" does not
//   boot PORT COMMAND...          starts a daemon of its own first, as Gradle does, and then acts as "run"

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';

const [mode, port, ...command] = process.argv.slice(2);
appendFileSync(process.env.TEST_PIDS, `${process.pid}\n`);
setTimeout(() => process.exit(99), 300_000);

if (mode === 'serve') {
  createServer((socket) => {
    socket.on('error', () => {});
    socket.once('data', (request) => {
      const {
        command: [file, ...args],
        env,
      } = JSON.parse(request);
      socket.write('started');
      spawn(file, args, { env, stdio: 'ignore', windowsHide: true }).on('exit', () => socket.end());
    });
  }).listen(Number(port), '127.0.0.1', () => console.log('serving'));
} else {
  if (mode === 'boot') {
    const daemon = spawn(process.execPath, [process.argv[1], 'serve', port], {
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    await once(daemon.stdout, 'data');
    console.log(`daemon ${daemon.pid}`);
  }
  if (command.length === 0) process.exit(1);

  const socket = connect(Number(port), '127.0.0.1').resume();
  socket.write(JSON.stringify({ command, env: process.env }));
  await once(socket, mode === 'send' ? 'data' : 'close');
  process.exit(0);
}
