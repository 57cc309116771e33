import { t } from "./settings.ts";

/** The server's refusal, or with status 0, its silence. */
export class RequestError extends Error {
  status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

type Query = Record<string, string | number>;

export function apiUrl(route: string, query: Query = {}): string {
  return `/api/${route}?${new URLSearchParams(query as Record<string, string>)}`;
}

export async function request(route: string, query: Query = {}, init?: RequestInit): Promise<Response> {
  const response = await fetch(apiUrl(route, query), init).catch(() => {
    throw new RequestError(0, t().unreachable);
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw new RequestError(response.status, t().fromServer(error));
}

export async function get<Answer>(route: string, query?: Query): Promise<Answer> {
  return (await request(route, query)).json();
}

export async function post<Answer>(route: string, query?: Query, body?: unknown): Promise<Answer> {
  return (await request(route, query, { method: "POST", body: JSON.stringify(body) })).json();
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
