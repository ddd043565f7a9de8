import type { Page } from "@playwright/test";

export interface Played {
  report: { choice: { Ok?: number; Err?: { problem: string | object } }; ops: number; memory: string | null };
  ms: number;
}

export interface Turns {
  code: string;
  seed: number;
  budget: number;
  /** KOB position lines, which follow one game. */
  lines: string[];
}

/** Runs a bot in a web worker of the page's, with no page around it. */
export function inAWorker(page: Page, turns: Turns): Promise<Played[]> {
  return page.evaluate(async ({ code, seed, budget, lines }) => {
    const worker = window.kob.startWorker();
    const reply = (...skipped: string[]) =>
      new Promise<MessageEvent<string>>((resolve) => (worker.onmessage = (event: MessageEvent<string>) => skipped.includes(event.data) || resolve(event)));
    const played: Played[] = [];
    await reply();
    for (const line of lines) {
      const memory = played.at(-1)?.report.memory ?? null;
      worker.postMessage(JSON.stringify({ bot: { code }, turn: { line, seed, budget, memory } }));
      played.push((JSON.parse((await reply('"loading"', '"ready"')).data) as { played: Played }).played);
    }
    worker.terminate();
    return played;
  }, turns);
}
