// Keeps one whole deployment for use offline. The build puts `const SITE = {version, files}` above this.
// Every file but the page itself lies in a folder named for its content, so two deployments never mix.
const PREFIX = `tictactoe ${registration.scope} `;
const CACHE = PREFIX + SITE.version;
const PAGE = registration.scope;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function stored(url) {
  for (const cacheName of [CACHE, ...(await ownCaches())]) {
    const response = await caches.match(url, { cacheName, ignoreVary: true });
    if (response) return response;
  }
}

async function fetched(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  // Read to the end now: an unread body holds one of the browser's few connections.
  const type = response.headers.get("Content-Type") ?? "";
  return new Response(await response.blob(), { headers: { "Content-Type": type } });
}

async function install() {
  const page = await fetched(PAGE, { cache: "reload" });
  if (!(await page.clone().text()).includes(SITE.version)) throw new Error("The server has another deployment's page.");
  const files = await Promise.all(
    SITE.files.map(async (file) => [file, (file.includes("/") && (await stored(file))) || (await fetched(file))]),
  );
  const cache = await caches.open(CACHE);
  await Promise.all([...files, [PAGE, page]].map(([url, response]) => cache.put(url, response)));
  await skipWaiting();
}

async function activate() {
  // The deployment before this one stays: a tab that is still open may have to start its engine again.
  const older = (await ownCaches()).filter((name) => name !== CACHE).slice(0, -1);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
  for (const client of await clients.matchAll()) client.postMessage(SITE.version);
}

// If the site has gone, or something else now lives at its address, stop standing in for it.
async function retireIfGone() {
  const response = await fetch(location.href, { cache: "no-store" }).catch(() => null);
  if (response?.status === 404) await registration.unregister();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname === PAGE + "index.html" ? PAGE : origin + pathname;
  if (url === PAGE) event.waitUntil(retireIfGone());
  if (event.request.method === "GET" && url.startsWith(PAGE)) {
    event.respondWith(stored(url).then((response) => response ?? fetch(event.request)));
  }
});
