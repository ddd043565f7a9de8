import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { KOB } from "./server.ts";
import type { KobRecord } from "./visitor.ts";

/** One game of `kob match`. `records` is a file to keep it in. */
export function nativeGame(records: string, ...options: string[]): KobRecord {
  execFileSync(KOB, ["match", ...options, "--games", "1", "--records", records], { stdio: "ignore" });
  return JSON.parse(readFileSync(records, "utf8")) as KobRecord;
}

/** Every turn of a game, as blue sees it. */
export function positions({ map, a_steps, b_steps }: KobRecord): string[] {
  return Array.from(a_steps, (_, turn) => `${map}#11#1#(${a_steps.slice(0, turn)})#1#12#(${b_steps.slice(0, turn)})`);
}
