// Starts the page bundle, and gives it what needs JavaScript: the editor, workers, files and sound.

import type * as EditorModule from "./editor.ts";

/** What Rust holds. CodeMirror is fetched only when needed, so each call waits for it. */
type EditorHandle = EditorModule.Editor;

declare global {
  interface Window {
    kob: typeof glue;
  }
}

interface PageBundle {
  default(): Promise<unknown>;
}

const url = (file: string): string => new URL(file, import.meta.url).href;

const codeMirror = () => import(url("editor.js")) as Promise<typeof EditorModule>;

function openEditor(field: HTMLTextAreaElement): EditorHandle {
  const editor = codeMirror().then((module) => module.open(field));
  return {
    setCode(code) {
      // The field is the truth, and is all there is if CodeMirror cannot be fetched.
      field.value = code;
      void editor.then((open) => open.setCode(code));
    },
    setReference: (json) => void editor.then((open) => open.setReference(json)),
    showProblems: (...problems) => void editor.then((open) => open.showProblems(...problems)),
    showHeat: (json) => void editor.then((open) => open.showHeat(json)),
    applyFix: (json) => void editor.then((open) => open.applyFix(json)),
    goTo: (...place) => void editor.then((open) => open.goTo(...place)),
    close: () => void editor.then((open) => open.close()),
  };
}

function openDiff(...what: Parameters<typeof EditorModule.openDiff>): EditorModule.Widget {
  const diff = codeMirror().then((module) => module.openDiff(...what));
  return { close: () => void diff.then((open) => open.close()) };
}

function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

async function downloadFrom(path: string): Promise<string | null> {
  const reply = await fetch(path);
  if (!reply.ok) return reply.text();
  const name = /filename="(.+)"/.exec(reply.headers.get("content-disposition") ?? "")?.[1];
  download(name ?? "download", await reply.blob());
  return null;
}

async function upload(path: string, body: File): Promise<string> {
  return (await fetch(path, { method: "POST", body })).text();
}

/** Two short notes. A browser stays silent until its user has clicked or typed in the page. */
function chime(): void {
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 660 });
  tone.frequency.setValueAtTime(880, audio.currentTime + 0.15);
  tone.connect(new GainNode(audio, { gain: 0.1 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.35);
  setTimeout(() => void audio.close(), 1000);
}

const startWorker = (): Worker => new Worker(url("worker-loader.js"), { type: "module" });

/** For scripts/dev. The first reply changes when the server restarts, and the second with the styles. */
function reloadOnAChange(): void {
  let first: string | undefined;
  const check = async () => {
    const replies = await Promise.all([fetch("/healthz"), fetch(url("checksum.txt"))]);
    if (!replies.every((reply) => reply.ok)) return;
    const version = (await Promise.all(replies.map((reply) => reply.text()))).join();
    first ??= version;
    if (version !== first) location.reload();
  };
  setInterval(() => void check().catch(() => undefined), 300);
}

// What a user had open in other tabs must not stay on show once they have signed out.
const signOuts = new BroadcastChannel("sign-outs");
signOuts.onmessage = () => location.reload();
const tellOfSignOut = (): void => signOuts.postMessage(null);

const glue = { tellOfSignOut, openEditor, openDiff, download, downloadFrom, upload, chime, startWorker, cores: () => navigator.hardwareConcurrency };
window.kob = glue;
if (document.querySelector("#loader[data-reload]")) reloadOnAChange();

const page = (await import(url("browser.js"))) as PageBundle;
await page.default();
