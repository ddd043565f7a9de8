// Usage: FOLDER best|fast. Writes a compressed copy beside each file, and prints a hash of them all.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";

const [folder, effort] = process.argv.slice(2);
if (!folder) throw new Error("name the folder to compress");
const isBest = effort === "best";

/** Browsers accept Brotli only over HTTPS and from localhost, so gzip is kept beside it. */
async function compress(path: string, bytes: Buffer): Promise<void> {
  const params = { [constants.BROTLI_PARAM_QUALITY]: isBest ? constants.BROTLI_MAX_QUALITY : 0 };
  await writeFile(`${path}.br`, await promisify(brotliCompress)(bytes, { params }));
  await writeFile(`${path}.gz`, await promisify(gzip)(bytes, { level: isBest ? 9 : 1 }));
}

const hash = createHash("sha256");
const jobs: Promise<void>[] = [];
for (const name of readdirSync(folder).sort()) {
  const path = join(folder, name);
  const bytes = readFileSync(path);
  hash.update(name).update(bytes);
  jobs.push(compress(path, bytes));
}
await Promise.all(jobs);
console.log(hash.digest("hex").slice(0, 16));
