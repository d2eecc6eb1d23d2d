// Requests to the program that served the page.

export class Unreachable extends Error {}

async function request(path: string, body?: object): Promise<Response> {
  const headers = { "X-Riposte-Token": location.hash.slice(1), "Content-Type": "application/json" };
  const sent = fetch(
    `/api/${path}`,
    body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers },
  );
  const response = await sent.catch(() => {
    throw new Unreachable("riposte studio does not answer. Is it still running?");
  });
  if (response.ok) return response;
  const refusal = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Error(refusal.error ?? `The request was refused with status ${response.status}.`);
}

export async function post<Answer>(path: string, body: object = {}): Promise<Answer> {
  return (await (await request(path, body)).json()) as Answer;
}

/** Null if there is nothing new. */
export async function get<Answer>(path: string): Promise<Answer | null> {
  const response = await request(path);
  return response.status === 204 ? null : ((await response.json()) as Answer);
}

export async function fetchModel(path: string): Promise<ArrayBuffer> {
  return (await request(`model?path=${encodeURIComponent(path)}`)).arrayBuffer();
}

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
