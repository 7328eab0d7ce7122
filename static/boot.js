// What the page's Python cannot do for itself: catch a browser's refusal, start workers, and keep an offline copy.
(() => {
  const root = document.documentElement;
  const { src, dataset } = document.currentScript;
  const beside = (name) => new URL(name, src);

  // Calls window[owner][method], and gives null if that throws. MicroPython cannot catch a JavaScript exception.
  window.attempt = (owner, method, ...rest) => {
    try {
      return window[owner][method](...rest) ?? null;
    } catch {
      return null;
    }
  };

  // A browser remembers a failed import for as long as the page lives, so the next try needs another address.
  const failures = {};
  window.importStatic = (name) =>
    import(beside(failures[name] ? `${name}?try=${failures[name]}` : name)).catch((error) => {
      failures[name] = (failures[name] ?? 0) + 1;
      throw error;
    });

  // Runs the script that defines a custom element. If it cannot be fetched, each such element says so, and offers Retry.
  window.defineElement = (name) =>
    importStatic(`${name}.js`).catch(() => {
      const waiting = [...document.querySelectorAll(`${name}:not(:defined)`)];
      const onclick = () => (waiting.forEach((element) => element.replaceChildren()), defineElement(name));
      for (const element of waiting) {
        const textContent = "This part of the page could not be loaded. Check your connection. ";
        const message = Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent });
        message.append(Object.assign(document.createElement("button"), { type: "button", textContent: "Retry", onclick }));
        element.replaceChildren(message);
      }
    });

  // Asks the browser not to erase the site's storage when space runs short, or the site has not been visited for a while.
  let persistence;
  window.keepStorage = () => void (persistence ??= navigator.storage?.persist?.().catch(() => false));

  // A built site has the page's Python in two bundles (see site/bundle.py). A newcomer starts on the first alone.
  const modules = new Map();
  let isComplete = !dataset.bundles;
  let completion = Promise.resolve();

  async function fetchBundle(name, options) {
    const texts = await (await fetch(new URL(`../${name}`, src), options)).json();
    for (const [path, text] of Object.entries(texts)) modules.set(path, text);
  }

  function loadModules(first, later) {
    const complete = (options) => fetchBundle(later, options).then(() => (isComplete = true));
    const completeSoon = (cache) => complete({ cache, signal: AbortSignal.timeout(20000) });
    const arrival = root.className === "newcomer" ? fetchBundle(first) : Promise.all([fetchBundle(first), complete()]);
    const started = new Promise((resolve) => addEventListener("mpy:ready", resolve));
    completion = Promise.all([arrival, started]).then(() => isComplete || completeSoon()).catch(() => {});
    window.pageModules = { arrival, has: (path) => modules.has(path), read: (path) => modules.get(path) };
    window.afterModules = (then, otherwise) => {
      if (!isComplete) completion.then(() => isComplete || completeSoon("reload")).then(() => then(), () => otherwise());
      return !isComplete;
    };
  }

  // If some of the page's modules have not arrived, gives true, and calls `then` once they have, or else `otherwise`.
  window.afterModules = () => false;
  if (dataset.bundles) loadModules(...dataset.bundles.split(" "));

  // A promise of a new Pyodide worker, "engine" or "grader". After a failed start, `afresh` bypasses the browser's cache.
  window.startWorker = startWorker;

  let lastStart = Promise.resolve();

  async function startWorker(role, afresh) {
    await completion; // The page's own files come first on the line.
    const { PyWorker, hooks, config } = await import(document.getElementById("pyscript").src);
    const { script, interpreter, stdlib, files, book } = { ...config.mpy.engine, ...config.mpy[role] };
    const absolute = (path) => new URL(path, location).href;
    const archives = Object.keys(files).filter((path) => path.endsWith(".xz"));
    const loader = beside("pyodide-loader.js");
    loader.search = new URLSearchParams([
      ["from", absolute(interpreter)],
      ["stdlib", absolute(stdlib)],
      ["book", absolute(book)],
      ["cache", afresh ? "reload" : "default"],
      ...archives.map((path) => ["also", absolute(path)]),
    ]);
    if (afresh) await Promise.allSettled([loader, script].map(async (url) => (await fetch(url, { cache: "reload" })).blob()));

    // PyWorker gives its worker out only once that is ready, but a hook sees it at once. So starts must take turns.
    const start = (resolve) => {
      hooks.main.onWorker.clear();
      hooks.main.onWorker.add((_, worker) => {
        worker.heard = []; // Until the page takes over.
        worker.onmessage = (event) => worker.heard.push(event);
        resolve(worker);
      });
      // The page learns of a failure from `worker.ready`.
      PyWorker(script, { version: loader.href, config: { files, sync_main_only: true } }).catch(() => {});
    };
    return (lastStart = lastStart.then(() => new Promise(start)));
  }

  // Not before the engine is ready. By then the large downloads are in the browser's cache, and have proved good.
  function keepOfflineCopy(workers) {
    const mend = (entry) => entry.installing ?? entry.waiting ?? entry.active?.postMessage("complete the copy");
    // A page that its own worker serves must not register it again: that would bring back one that has removed itself.
    const script = new URL(dataset.serviceWorker, location).href;
    const registration = () => (workers.controller?.scriptURL === script ? workers.getRegistration() : workers.register(script));
    const refresh = () => registration().then((entry) => entry.update().then(() => mend(entry))).catch(() => {});
    const watcher = new MutationObserver(() => {
      if (!["ready", "thinking"].includes(root.dataset.engine)) return;
      watcher.disconnect();
      setTimeout(refresh, 300); // After the first verdict.
      addEventListener("online", refresh);
    });
    watcher.observe(root, { attributeFilter: ["data-engine"] });
    workers.addEventListener("message", ({ data }) => {
      if (data !== root.dataset.version) dispatchEvent(new Event("site-updated"));
    });
  }

  // The empty board that index.html draws takes one move, which is played as soon as the real board is up.
  function holdFirstMove(cells) {
    let chosen = null;
    cells.forEach((cell, index) => {
      cell.onclick = () => {
        for (const each of cells) each.className = each === cell ? "side x" : "";
        cell.dataset.look = "grid";
        chosen = index;
      };
    });
    const play = () => document.querySelector(`[data-cell="${chosen}"]`)?.click();
    new MutationObserver(play).observe(root, { attributeFilter: ["data-page"] });
  }

  holdFirstMove(document.querySelectorAll("#boot .cells i"));
  try {
    if (dataset.serviceWorker) keepOfflineCopy(navigator.serviceWorker);
  } catch {
    // Without service workers (a private window, a sandboxed frame) the page still works online.
  }
})();
