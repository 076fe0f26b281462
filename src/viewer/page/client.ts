const token = new URLSearchParams(location.search).get('token') ?? '';

type Query = Record<string, string | number>;

function apiUrl(route: string, query: Query): string {
  const pairs = Object.entries({ ...query, token }).map(([name, value]) => [name, String(value)]);
  return `/api/${route}?${new URLSearchParams(pairs)}`;
}

export const pictureUrl = (trace: string, name: string): string => apiUrl('picture', { trace, name });

export async function request(route: string, query: Query, signal: AbortSignal): Promise<Response> {
  const response = await fetch(apiUrl(route, query), { signal });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Runs `work` until the returned function is called, resting for as long as it says. */
export function repeat(work: (signal: AbortSignal) => Promise<number>): () => void {
  const stop = new AbortController();
  let timer: number | undefined;
  const turn = async (): Promise<void> => {
    const restMs = await work(stop.signal);
    if (!stop.signal.aborted) timer = setTimeout(turn, restMs);
  };
  void turn();
  return () => {
    stop.abort();
    clearTimeout(timer);
  };
}
