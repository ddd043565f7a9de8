// Starts the page bundle, and gives it the two things that need JavaScript: the editor and workers.

import type * as EditorModule from "./editor.ts";

/** What Rust holds. CodeMirror is fetched only when needed, so each call waits for it. */
type EditorHandle = EditorModule.Editor;

declare global {
  interface Window {
    kob: { openEditor(field: HTMLTextAreaElement): EditorHandle; startWorker(): Worker };
  }
}

interface PageBundle {
  default(options: { module_or_path: string }): Promise<unknown>;
}

const settings = document.getElementById("loader")?.dataset ?? {};
const url = (name: string): string => settings[name] ?? "";

function openEditor(field: HTMLTextAreaElement): EditorHandle {
  const loading = import(url("editor")) as Promise<typeof EditorModule>;
  const editor = loading.then((module) => module.open(field));
  return {
    setCode(code) {
      // The field is the truth, and is all there is if CodeMirror cannot be fetched.
      field.value = code;
      void editor.then((open) => open.setCode(code));
    },
    setReference: (json) => void editor.then((open) => open.setReference(json)),
    showError: (...error) => void editor.then((open) => open.showError(...error)),
    clearError: () => void editor.then((open) => open.clearError()),
    close: () => void editor.then((open) => open.close()),
  };
}

function startWorker(): Worker {
  const bundle = new URLSearchParams({ script: url("worker"), wasm: url("workerWasm") });
  return new Worker(`${url("workerLoader")}?${bundle.toString()}`, { type: "module" });
}

function reloadWhenTheServerRestarts(): void {
  let first: string | undefined;
  const check = async () => {
    const health = await (await fetch("/healthz")).text();
    if ((first ??= health) !== health) location.reload();
  };
  setInterval(() => void check().catch(() => undefined), 500);
}

window.kob = { openEditor, startWorker };
if ("reload" in settings) reloadWhenTheServerRestarts();

const page = (await import(url("page"))) as PageBundle;
await page.default({ module_or_path: url("pageWasm") });
