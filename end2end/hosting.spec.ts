import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import type { Duplex } from "node:stream";

import { HAS_IPV6, type Nginx, startNginx } from "./support/nginx.ts";
import { KOB } from "./support/server.ts";
import { expect, test } from "./support/test.ts";
import { PASSWORD } from "./support/visitor.ts";
import { Workshop, houseBot } from "./support/workshop.ts";

/** Sends nothing for longer than nginx waits, and then plays on the same socket. */
function playAfterIdling(bot: number): Promise<string> {
  const socket = new WebSocket(`wss://${location.host}/ws`);
  socket.onopen = () => setTimeout(() => socket.send(JSON.stringify({ type: "play", bot, opponent: "house:random" })), 7000);
  return new Promise((resolve) => {
    socket.onclose = () => resolve("closed");
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const { type, reason } = JSON.parse(data) as { type: string; reason: string };
      if (type === "end") resolve(reason);
    };
  });
}

test("a game is played through nginx, on a socket that has idled for longer than nginx waits", async ({ server, visitor }, info) => {
  await server.stop();
  // A twentieth of the usual times: a ping every 20 s, and a proxy that waits for a minute.
  await server.start("--trust-proxy", "127.0.0.1", "--timings", "socket_ping=1000");
  const nginx = await startNginx(info.outputPath("nginx"), server.url, "3s");
  try {
    const user = await visitor(undefined, { ignoreHTTPSErrors: true });
    await user.open(`${nginx.url}/register`);
    await user.register("player");
    await expect(user.page.locator(".user-menu summary")).toHaveText("player");
    expect(await user.page.context().cookies()).toContainEqual(expect.objectContaining({ httpOnly: true, secure: true }));

    await user.open(`${nginx.url}/bots/new/edit`);
    await user.writeCode(houseBot("flood"));
    await new Workshop(user).save(1);
    await user.open(`${nginx.url}/play`);
    expect(await user.page.evaluate(playAfterIdling, 1)).toBe("crash");
    await expect(user.result).toContainText(/You win|You lose|Draw/);
  } finally {
    await nginx.stop();
  }
});

/** A bare handshake, since a browser opens only so many sockets. */
function openSocket(nginx: Nginx, host: string): Promise<Duplex> {
  const headers = { connection: "upgrade", upgrade: "websocket", "sec-websocket-version": "13", "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==" };
  const trust = { ca: readFileSync(nginx.certificate), checkServerIdentity: () => undefined };
  return new Promise((resolve, reject) => {
    get({ host, port: nginx.port, path: "/ws", headers, agent: false, ...trust })
      .on("upgrade", (_, socket) => resolve(socket.resume()))
      .on("response", ({ statusCode }) => reject(new Error(`status ${statusCode}`)))
      .on("error", reject);
  });
}

test("nginx carries 2,000 sockets, over IPv4 and IPv6", async ({ server, visitor }, info) => {
  await server.stop();
  await server.start("--trust-proxy", "127.0.0.1", "--public", "--timings", "socket_silence=600000");
  const admin = await visitor("admin");
  server.command("user", "admin", "admin");
  await admin.page.goto("about:blank");
  const nginx = await startNginx(info.outputPath("nginx"), server.url);
  const sockets: Duplex[] = [];
  try {
    for (let batch = 0; batch < 40; batch++) {
      const host = HAS_IPV6 && batch % 2 ? "::1" : "127.0.0.1";
      sockets.push(...(await Promise.all(Array.from({ length: 50 }, () => openSocket(nginx, host)))));
    }
    await expect.poll(async () => (await admin.get<{ sockets: number }>("admin/overview")).sockets).toBe(2000);
  } finally {
    sockets.forEach((socket) => socket.destroy());
    await nginx.stop();
  }
});

test("kob push trusts a school's own certificate authority, once the system does", async ({ server, visitor }, info) => {
  const { token } = await (await visitor("author")).post<{ token: string }>("tokens/create", { name: "editor", scope: "bots" });
  const nginx = await startNginx(info.outputPath("nginx"), server.url);
  try {
    const file = info.outputPath("mine.rhai");
    writeFileSync(file, houseBot("flood"));
    const line = ["push", file, "--token", token, "--server", `https://127.0.0.1:${nginx.port}`];
    const push = (env: Record<string, string>) => execFileSync(KOB, line, { env, encoding: "utf8", stdio: "pipe" });
    expect(() => push({})).toThrow("UnknownIssuer");
    expect(push({ SSL_CERT_FILE: nginx.certificate })).toContain("Created: version 1");
  } finally {
    await nginx.stop();
  }
});

test("plain HTTP on a classroom network serves sign-in, the workshop and live games", async ({ server, visitor }) => {
  await visitor("student");
  const [user, site] = [await visitor(), server.url.replace("127.0.0.1", "kob.example")];
  const [{ page }, shop] = [user, new Workshop(user)];
  await user.open(`${site}/login?next=/bots/new/edit`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await page.getByLabel("Username").fill("student");
  await page.getByLabel("Password").fill(PASSWORD);
  await user.button("Sign in").click();

  await user.writeCode(houseBot("flood"));
  await shop.save(1);
  await shop.work("Run");
  expect((await shop.record()).reason).toBe("crash");
  await user.writeCode("// A draft");
  await user.reload();
  await expect(shop.code).toHaveValue("// A draft");

  await user.open(`${site}/settings`);
  await page.getByLabel("What it is for").fill("laptop");
  await user.button("Make a token").click();
  await user.button("Copy").click();
  await expect(user.button("Copied")).toBeVisible();

  await user.link("Play").click();
  await user.button("Start").click();
  await expect(page.locator(".queue-progress")).toContainText("Waiting for");
});
