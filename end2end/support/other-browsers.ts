// Playwright drives only its own builds of Firefox and WebKit. These drive the ones that people have,
// by the standard protocols: WebDriver BiDi for Firefox, and classic WebDriver for WebKitGTK.

import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";
import WebSocket from "ws";

import { freePort } from "./nginx.ts";

export interface OtherBrowser {
  open(url: string): Promise<void>;
  /** The expression must give a string, or a promise of one. */
  evaluate(expression: string): Promise<string>;
  press(key: string): Promise<void>;
  close(): Promise<void>;
}

export const isInstalled = (program: string): boolean => spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;

const keyPress = (value: string) => [{ type: "key", id: "keys", actions: [{ type: "keyDown", value }, { type: "keyUp", value }] }];

/** It leads a process group of its own, so that its children end with it. */
async function end(leader: ChildProcess): Promise<void> {
  if (leader.pid === undefined || leader.exitCode !== null) return;
  process.kill(-leader.pid);
  await once(leader, "exit");
}

export async function startFirefox(folder: string): Promise<OtherBrowser> {
  mkdirSync(folder, { recursive: true });
  const options = ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"];
  const env = { PATH: process.env.PATH, HOME: folder, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" };
  const firefox = spawn("firefox-esr", options, { stdio: ["ignore", "ignore", "pipe"], env, detached: true });
  const address = await new Promise<string>((resolve) => {
    createInterface(firefox.stderr).on("line", (line) => /ws:\/\/\S+/.exec(line)?.forEach((found) => resolve(found)));
  });
  const socket = new WebSocket(`${address}/session`);
  await once(socket, "open");
  // Nothing is subscribed to, so the next message is always the reply.
  const call = async <T>(method: string, params: object): Promise<T> => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const [message] = (await once(socket, "message")) as [Buffer];
    const reply = JSON.parse(message.toString()) as { type: string; result: T };
    expect(reply, method).toMatchObject({ type: "success" });
    return reply.result;
  };
  await call("session.new", { capabilities: {} });
  const { context } = await call<{ context: string }>("browsingContext.create", { type: "tab" });
  return {
    open: (url) => call("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(expression) {
      const outcome = await call<{ result?: { value: string } }>("script.evaluate", { expression, target: { context }, awaitPromise: true });
      return outcome.result?.value ?? JSON.stringify(outcome);
    },
    press: (key) => call("input.performActions", { context, actions: keyPress(key) }),
    async close() {
      socket.terminate();
      await end(firefox);
    },
  };
}

export async function startWebKit(folder: string): Promise<OtherBrowser> {
  mkdirSync(folder, { recursive: true });
  const port = await freePort();
  const env = { PATH: process.env.PATH, HOME: folder };
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], { stdio: "ignore", env, detached: true });
  const post = async <T>(path: string, body: object): Promise<T> => {
    const reply = await fetch(`http://127.0.0.1:${port}${path}`, { method: "POST", body: JSON.stringify(body) });
    const { value } = (await reply.json()) as { value: T };
    expect(reply.ok, JSON.stringify(value)).toBe(true);
    return value;
  };
  await expect(() => fetch(`http://127.0.0.1:${port}/status`)).toPass({ timeout: 30_000 });
  const { sessionId } = await post<{ sessionId: string }>("/session", { capabilities: {} });
  const session = `/session/${sessionId}`;
  return {
    open: (url) => post(`${session}/url`, { url }),
    evaluate: (expression) => post(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    press: (key) => post(`${session}/actions`, { actions: keyPress(key) }),
    close: () => end(driver),
  };
}
