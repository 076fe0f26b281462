import type { Socket } from 'node:net';

export function frame(body: string): string;
export function readFrames<T>(socket: Socket, onMessage: (message: T) => void): void;
