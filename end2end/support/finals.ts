import { expect } from "@playwright/test";

import type { Server } from "./server.ts";
import { PASSWORD, type Visitor } from "./visitor.ts";

export const inAnHour = (): string => new Date(Date.now() + 3_600_000).toISOString();

/** It forfeits on that turn. So on a map with no inner walls, the later of two such bots wins. */
export const lasting = (turns: number): string => `fn choose(game) { if game.turn >= ${turns} { throw "enough" } game.safe_moves()[0] }`;

export interface Entry {
  nickname: string;
  title: string;
  code: string;
}

export interface Made {
  id: number;
  key: string;
}

export function createTournament(organiser: Visitor, form: Record<string, string> = {}): Promise<Made> {
  return organiser.post<Made>("tournaments/create", { name: "Winter cup", deadline: inAnHour(), games_per_pairing: "2", ...form });
}

/** Registers a user for each entry, with no browser of their own. */
export async function enterAll(server: Server, { id, key }: Made, entries: Entry[]): Promise<void> {
  for (const [index, { nickname, title, code }] of entries.entries()) {
    let token = "";
    const post = async <T>(endpoint: string, form: Record<string, string>): Promise<T> => {
      const headers = token ? { authorization: `Bearer ${token}` } : undefined;
      const reply = await fetch(`${server.url}/api/${endpoint}`, { method: "POST", headers, body: new URLSearchParams(form) });
      expect(reply.status).toBe(200);
      return (await reply.json()) as T;
    };
    ({ token } = await post<{ token: string }>("account/register", { username: `entrant${id}x${index}`, password: PASSWORD }));
    await post("account/update", { nickname });
    const bot = await post<{ id: number }>("bots/create", { title, code });
    await post("tournaments/enter", { id: String(id), key, bot: String(bot.id) });
  }
}

export async function playToTheEnd(organiser: Visitor, { id }: Made): Promise<void> {
  await organiser.post("tournaments/start", { id: String(id) });
  const phase = async () => (await organiser.get<{ phase: string }>(`tournaments/get?id=${id}`)).phase;
  await expect.poll(phase, { timeout: 90_000 }).toBe("finished");
}
