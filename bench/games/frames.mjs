// GABP framing for the games and for the direct client. It shares no code with GABS.

export const frame = (body) =>
  `Content-Length: ${Buffer.byteLength(body)}\r\nContent-Type: application/json\r\n\r\n${body}`;

export function readFrames(socket, onMessage) {
  let unread = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    unread = unread.length > 0 ? Buffer.concat([unread, chunk]) : chunk;
    for (;;) {
      const headerEnd = unread.indexOf('\r\n\r\n');
      if (headerEnd < 0) return;
      const start = headerEnd + 4;
      const end = start + Number(/content-length: *(\d+)/i.exec(unread.toString('latin1', 0, headerEnd))[1]);
      if (unread.length < end) return;

      const body = unread.toString('utf8', start, end);
      unread = unread.subarray(end);
      onMessage(JSON.parse(body));
    }
  });
}
