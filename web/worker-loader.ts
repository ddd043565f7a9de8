// The web worker's entry. It answers each job with a report, or with null if the bundle broke.

interface WorkerBundle {
  default(options: { module_or_path: string }): Promise<unknown>;
  play(job: string): string;
}

async function load(): Promise<WorkerBundle> {
  const urls = new URLSearchParams(location.search);
  const bundle = (await import(urls.get("script") ?? "")) as WorkerBundle;
  await bundle.default({ module_or_path: urls.get("wasm") ?? "" });
  return bundle;
}

const loading = load();

addEventListener("message", (job: MessageEvent<string>) => {
  loading.then((bundle) => bundle.play(job.data)).then(postMessage, () => postMessage(null));
});

export {};
