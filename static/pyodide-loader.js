// Runs in the worker in place of pyodide.mjs, whose address is this module's `from`. It starts all the large downloads
// together, and tells the page how they go, which no Python can do yet.
const from = new URL(import.meta.url).searchParams.get("from");
const tell = (news) => postMessage(JSON.stringify(news));
const plainFetch = fetch;
let bytes = 0;
let reported = 0;

async function count(response) {
  if (!response.ok) throw new Error(response.status);
  const reader = response.clone().body.getReader();
  for (let chunk; !(chunk = await reader.read()).done; ) {
    bytes += chunk.value.length;
    if (performance.now() - reported < 200) continue;
    reported = performance.now();
    tell({ status: "downloading", bytes });
  }
}

const urls = ["pyodide.asm.wasm", "python_stdlib.zip"].map((name) => new URL(name, from).href);
const started = new Map(urls.map((url) => [url, plainFetch(url, { priority: "low" })]));
const modules = Promise.all([import(from), import(new URL("pyodide.asm.mjs", from))]);
Promise.all([modules, ...[...started.values()].map((response) => response.then(count))]).then(
  () => tell({ status: "starting" }),
  () => tell({ status: "unreachable" }),
);

export async function loadPyodide(options) {
  globalThis.fetch = (url, ...rest) => started.get(String(url)) ?? plainFetch(url, ...rest);
  const [pyodide] = await modules;
  return pyodide.loadPyodide({ ...options, indexURL: new URL(".", from).href });
}
