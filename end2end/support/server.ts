import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const KOB = process.env.KOB_BINARY ?? fileURLToPath(new URL("../../target/debug/kob", import.meta.url));

/** The real binary, on a free port that it keeps across restarts. */
export class Server {
  url = "http://127.0.0.1:0";
  private process?: ChildProcess;

  constructor(private readonly data: string) {}

  async start(...flags: string[]): Promise<void> {
    const listen = new URL(this.url).host;
    const process = spawn(KOB, ["serve", "--listen", listen, "--data", this.data, ...flags], {
      stdio: ["ignore", "pipe", "inherit"],
      env: { KOB_LOG: "warn" },
    });
    this.process = process;
    for await (const line of createInterface(process.stdout)) {
      const url = /http:\/\/\S+/.exec(line)?.[0];
      if (url) {
        this.url = url;
        return;
      }
    }
    throw new Error("the server ended before it listened");
  }

  /** Runs one of the operator's commands on this server's data. */
  command(...words: string[]): string {
    return execFileSync(KOB, [...words, "--data", this.data], { encoding: "utf8" });
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (this.process?.kill(signal)) await once(this.process, "exit");
    this.process = undefined;
  }
}
