// The page starts the engine's worker. But when the engine's files are in before MicroPython is up, as they are from
// the cache, the worker starts here instead, and the page adopts it. Only a built site loads this.
const core = import(document.querySelector('script[src$="/core.js"]').src);
const awaited = new Set([...document.querySelectorAll("link[fetchpriority=low]")].map((link) => link.href));

new PerformanceObserver(async (entries, observer) => {
  for (const { name, decodedBodySize, responseStatus = 200 } of entries.getEntries()) {
    if (responseStatus === 200 && decodedBodySize) awaited.delete(name);
  }
  if (awaited.size) return;
  observer.disconnect();
  const { PyWorker, hooks, config } = await core;
  await customElements.whenDefined("py-script");
  if ("headStart" in document) return;
  hooks.main.onWorker.add((_, worker) => {
    if ("headStart" in document) return;
    document.headStart = worker;
    worker.heard = [];
    worker.onmessage = ({ data }) => worker.heard.push(data);
  });
  const { script, interpreter, files } = config.mpy.engine;
  const options = { version: new URL(interpreter, location).href, config: { files, sync_main_only: true } };
  PyWorker(script, options).catch(() => {}); // The page sees the failure when it adopts the worker.
}).observe({ type: "resource", buffered: true });
