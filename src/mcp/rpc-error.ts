/** A JSON-RPC error for a handler to throw. The SDK's own class would have its prefix shown twice. */
export function rpcError(code: number, message: string, data?: unknown): Error {
  return Object.assign(new Error(message), { code, data });
}
