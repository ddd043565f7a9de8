import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";

export interface Nginx {
  url: string;
  port: number;
  /** The self-signed certificate's file. */
  certificate: string;
  stop: () => Promise<void>;
}

/** A container may have no IPv6. */
export const HAS_IPV6 = Object.values(networkInterfaces()).flat().some((one) => one?.address === "::1");

/** Runs the shipped configuration on loopback, changing only its ports, paths and user, and how long a socket may idle. */
export async function startNginx(folder: string, upstream: string, readTimeout = "60s"): Promise<Nginx> {
  mkdirSync(folder, { recursive: true });
  const certificate = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=kob.example -keyout privkey.pem -out fullchain.pem
    -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE`;
  execFileSync("openssl", certificate.split(/\s+/), { cwd: folder, stdio: "ignore" });
  const [http, https] = await Promise.all([freePort(), freePort()]);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`).join("");
  const configuration = readFileSync(new URL("../../deploy/nginx.conf", import.meta.url), "utf8")
    .replace("user www-data;", process.getuid?.() === 0 ? "daemon off; user root;" : "daemon off;")
    .replaceAll(/^ *include .*$/gm, "")
    .replace("/var/log/nginx/error.log", "stderr")
    .replace("/run/nginx.pid", "nginx.pid")
    // The smallest machine has one core.
    .replace("worker_processes auto", "worker_processes 1")
    .replace("http {", `http { proxy_read_timeout ${readTimeout}; ${scratch}`)
    .replace("listen 80", `listen 127.0.0.1:${http}`)
    .replace("listen 443", `listen 127.0.0.1:${https}`)
    .replace("listen [::]:80", HAS_IPV6 ? `listen [::1]:${http}` : "#")
    .replace("listen [::]:443", HAS_IPV6 ? `listen [::1]:${https}` : "#")
    .replace("http://127.0.0.1:3000", upstream)
    .replaceAll("/etc/letsencrypt/live/kob.example", folder);
  writeFileSync(join(folder, "nginx.conf"), configuration);

  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  // It writes this once it is listening.
  await expect.poll(() => existsSync(join(folder, "nginx.pid"))).toBe(true);
  return {
    url: `https://kob.example:${https}`,
    port: https,
    certificate: join(folder, "fullchain.pem"),
    stop: async () => {
      if (nginx.kill()) await once(nginx, "exit");
    },
  };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
