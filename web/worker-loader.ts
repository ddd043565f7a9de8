// The web worker's entry. All that it posts is a `WorkerReply` as JSON.

interface Bundle {
  default(): Promise<unknown>;
}

interface Answerer {
  answer(job: string): string;
}

interface LoadedModule extends Answerer {
  free(): void;
}

interface ModuleBundle {
  LoadedModule: new (bytes: Uint8Array) => LoadedModule;
}

/** As `ModuleRef` writes it. */
const MODULE_NAME = /^wasm:[0-9a-f]{64}:\d+$/;
/** Both sides of a game, and room for a third. */
const MODULES_KEPT = 3;

async function load<Exports>(file: string): Promise<Exports> {
  const bundle = (await import(new URL(file, import.meta.url).href)) as Bundle & Exports;
  await bundle.default();
  return bundle;
}

const say = (reply: string): void => postMessage(JSON.stringify(reply));

/** Known reasons are thrown by name. In safe Rust, any other trap is the stack. */
function reasonFor(error: unknown): string {
  const message = error instanceof Error ? error.message : "";
  return ["out_of_memory", "panicked", "unavailable", "module_deleted"].includes(message) ? message : "out_of_stack";
}

const rhai = load<Answerer>("worker.js");
rhai.then(() => say("ready"), () => say("unavailable"));

/** The one that was used longest ago is first. */
const modules = new Map<string, LoadedModule>();

async function download(name: string): Promise<LoadedModule> {
  say("loading");
  const fetchBytes = async () => {
    const reply = await fetch(`/api/bots/module?code=${name}`);
    return { status: reply.status, bytes: new Uint8Array(await reply.arrayBuffer()) };
  };
  const both = await Promise.all([load<ModuleBundle>("module-worker.js"), fetchBytes()]).catch(() => undefined);
  if (both?.[1].status === 404) throw new Error("module_deleted");
  if (both?.[1].status !== 200) throw new Error("unavailable");
  say("ready");
  return new both[0].LoadedModule(both[1].bytes);
}

async function moduleNamed(name: string): Promise<Answerer> {
  const module = modules.get(name) ?? (await download(name));
  modules.delete(name);
  modules.set(name, module);
  for (const [oldName, old] of [...modules].slice(0, -MODULES_KEPT)) {
    modules.delete(oldName);
    old.free();
  }
  return module;
}

async function answer(job: string): Promise<string> {
  const code = (JSON.parse(job) as { bot: { code?: string } }).bot.code ?? "";
  const answerer = await (MODULE_NAME.test(code) ? moduleNamed(code) : rhai);
  return answerer.answer(job);
}

addEventListener("message", (job: MessageEvent<string>) => {
  answer(job.data).then(postMessage, (error) => say(reasonFor(error)));
});

export {};
