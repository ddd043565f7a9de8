// The web worker's entry. All that it posts is a `WorkerReply` as JSON.

interface WorkerBundle {
  default(): Promise<unknown>;
  answer(job: string): string;
}

async function load(): Promise<WorkerBundle> {
  const bundle = (await import(new URL("worker.js", import.meta.url).href)) as WorkerBundle;
  await bundle.default();
  return bundle;
}

const say = (reply: string): void => postMessage(JSON.stringify(reply));

/** The bundle throws its own two reasons by name. In safe Rust, any other trap is the stack. */
function reasonFor(error: unknown): string {
  const message = error instanceof Error ? error.message : "";
  return ["out_of_memory", "panicked"].includes(message) ? message : "out_of_stack";
}

const loading = load();
loading.then(() => say("ready"), () => say("unavailable"));

addEventListener("message", (job: MessageEvent<string>) => {
  loading.then((bundle) => bundle.answer(job.data)).then(postMessage, (error) => say(reasonFor(error)));
});

export {};
