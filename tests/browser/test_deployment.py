from functools import cache

import pytest
from playwright.sync_api import expect

from harness.browsers import chromium_options
from tab import FOLDER, Tab
from tictactoe.site import npm, source
from tictactoe.site.build import built_site, plain_site
from tictactoe.site.server import media_type

TRY_TO_UPDATE = """async () => {
    const worker = (await (await navigator.serviceWorker.ready).update()).installing;
    while (worker && !['activated', 'redundant'].includes(worker.state)) {
        await new Promise(done => worker.onstatechange = done);
    }
    return caches.keys();
}"""


def installed(tab):
    tab.rest().page.wait_for_function("() => navigator.serviceWorker.controller")
    return tab


@pytest.fixture(scope="module")
def next_site():
    def restyled(paths, files=source.files):
        return {path: content + b"\n" * path.endswith(".css") for path, content in files(paths).items()}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source, "files", restyled)
        return built_site()


def test_a_first_visit_draws_the_board_at_once_is_under_5_6_megabytes_and_leaves_a_copy_for_offline(visit, host):
    tab, held = visit(), []
    tab.page.route("**/micropython.wasm", lambda route: held.append(route))
    tab.page.goto(host.origin + FOLDER, wait_until="domcontentloaded")
    drawn = tab.page.locator(".cells").bounding_box()
    tab.page.locator(".cells").click()
    assert not [path for path in host.asked if "pyodide" in path or "worker" in path]
    held[0].continue_()
    assert tab.cell("b2").get_attribute("aria-label").startswith("b2, X")
    assert tab.page.get_by_role("grid").bounding_box() == pytest.approx(drawn, abs=1)
    installed(tab)
    assert sum(size for _, size in host.served) < 5_600_000

    licences = "async () => (await (await fetch('static/licences.txt')).text()).slice(0, 8)"
    assert tab.page.evaluate(licences) == "Licences"  # It is stored on first use.
    tab.until("await caches.match('static/licences.txt')")
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    host.faults[""] = "fail"
    tab.page.context.set_offline(True)
    tab.page.goto("about:blank")
    tab.page.goto(f"{host.origin}{FOLDER}?from=chat#board=XX1/OO1/3&why=1")
    expect(tab.status).to_have_text("X wins in 1")
    assert tab.page.evaluate(licences) == "Licences"
    tab.says("makes 3 in a row").press("Lab", "Step").says("Place X on c3")


def test_the_site_is_installable(playwright, host, tmp_path):
    with playwright.chromium.launch_persistent_context(tmp_path, **chromium_options()) as context:
        host.faults["pyodide-loader.js"] = "stall"  # A site need not have its offline copy yet to be installed.
        tab = Tab(context.new_page(), has_engine=False)
        tab.page.goto(host.origin + FOLDER)
        devtools = context.new_cdp_session(tab.rest().page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_a_deployment_is_installed_only_when_whole_keeps_the_game_and_can_be_taken_down(visit, host, site, next_site):
    tab = installed(visit("computer=none&mode=play")).play("b2")
    html = tab.page.locator("html")
    old = html.get_attribute("data-version")
    host.sites[FOLDER] = {path: content for path, content in next_site.items() if not path.endswith("page.py")}
    assert [name.split()[-1] for name in tab.page.evaluate(TRY_TO_UPDATE)] == [old]

    host.sites[FOLDER] = next_site
    tab.page.reload()
    tab.says("A new version is ready").play("a1")
    expect(html).to_have_attribute("data-version", old)
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url.partition(FOLDER)[2]))
    with tab.page.expect_navigation():
        tab.press("Reload")
    tab.shows(".../.X./O..")
    expect(html).not_to_have_attribute("data-version", old)
    tab.rest()
    assert not set(asked) & (site.keys() - next_site.keys())

    host.sites[FOLDER] = {"index.html": b'<link rel="icon" href="data:,"><p>Something else'}
    tab.page.reload()
    tab.until("!await navigator.serviceWorker.getRegistration()")
    tab.rest().page.evaluate("dispatchEvent(new Event('online'))")  # The page now looks after its offline copy.
    tab.page.goto("about:blank")
    tab.page.goto(f"{host.origin}{FOLDER}?fresh")
    assert "Something else" in tab.page.content()
    tab.errors.clear()


def test_check_my_code_stays_in_the_offline_copy_through_two_updates(visit, host, site):
    tab = installed(visit("")).edit_link("lab=code&mode=lab")
    tab.press("Check").says("anti-diagonal")
    version = tab.page.locator("html").get_attribute("data-version").encode()
    for new in (b"second", b"third"):
        host.sites[FOLDER] = site | {name: site[name].replace(version, new) for name in ("index.html", "sw.js")}
        tab.until(f"(await ({TRY_TO_UPDATE})()).at(-1).endsWith('{new.decode()}')")
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    host.faults[""] = "fail"
    tab.page.reload()
    expect(tab.page.locator(".cm-editor")).to_be_visible()
    tab.press("Check").says("anti-diagonal").errors.clear()


def test_two_copies_under_one_origin_keep_their_own_files_and_settings(visit, host, next_site):
    inner = FOLDER + "beta/"
    host.sites[inner] = next_site
    tab = installed(visit("")).press("Club")
    tab.page.goto(host.origin + inner)
    tab.rest().page.wait_for_function("() => navigator.serviceWorker.controller.scriptURL.includes('beta')")
    expect(tab.button("Casual")).to_have_attribute("aria-pressed", "true")
    host.faults[""] = "fail"
    for folder, level in ((FOLDER, "Club"), (inner, "Casual")):
        tab.page.goto(host.origin + folder)
        expect(tab.button(level)).to_have_attribute("aria-pressed", "true")


def test_the_checkout_is_a_site_as_it_stands(visit, host, monkeypatch):
    monkeypatch.setattr(npm, "package", cache(npm.package))  # Or each file waits for its package to be checked.

    def mirror(route):
        path = npm.file_at(route.request.url)
        route.fulfill(path=path, content_type=media_type(path.name), headers={"Access-Control-Allow-Origin": "*"})

    host.sites[FOLDER] = plain_site()
    tab = visit()
    tab.page.context.route(npm.CDN + "/**", mirror)
    tab.page.goto(f"{host.origin}{FOLDER}#board=XX1/OO1/3")
    expect(tab.status).to_have_text("X wins in 1")
    tab.press("Lab", "Step").says("Place X on c3")
    tab.edit_link("board=7/7/7/7/7/7&k=4&rules=gravity&mode=analyze").says("From the book")
    assert all(url.startswith(npm.CDN) for url in visit.strays)
    visit.strays.clear()


def test_opened_as_a_file_the_page_says_how_to_serve_it(visit):
    tab = visit()
    tab.page.context.route(npm.CDN + "/**", lambda route: route.abort())
    tab.page.goto((source.ROOT / "index.html").as_uri())
    tab.says("python3 py serve").engine_is("failed")
    tab.errors.clear()
    visit.strays.clear()
