import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";

/** Runs the shipped configuration, changing only its ports, the certificate's folder and how long a socket may idle. */
export async function startNginx(folder: string, upstream: string, readTimeout: string): Promise<{ url: string; stop: () => Promise<void> }> {
  mkdirSync(folder, { recursive: true });
  const certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=kob.example -keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", certificate.split(" "), { cwd: folder, stdio: "ignore" });
  const [http, https] = await Promise.all([freePort(), freePort()]);
  const site = readFileSync(new URL("../../deploy/nginx.conf", import.meta.url), "utf8")
    .replace("listen 80", `listen 127.0.0.1:${http}`)
    .replace("listen 443", `listen 127.0.0.1:${https}`)
    .replace("http://127.0.0.1:3000", upstream)
    .replaceAll("/etc/letsencrypt/live/kob.example", folder);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`).join("");
  const whole = `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; proxy_read_timeout ${readTimeout}; ${scratch} ${site} }`;
  writeFileSync(join(folder, "nginx.conf"), whole);

  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  // It writes this once it is listening.
  await expect.poll(() => existsSync(join(folder, "nginx.pid"))).toBe(true);
  return {
    url: `https://kob.example:${https}`,
    stop: async () => {
      if (nginx.kill()) await once(nginx, "exit");
    },
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
