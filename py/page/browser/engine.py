"""Starts the Pyodide worker, keeps its jobs in step with the state's, and notices when it has failed."""

import asyncio
import json

from pyscript import PyWorker, document, window
from pyscript.ffi import to_js

from page import replies
from page.browser.bridge import long_text
from page.state import Job, State

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Seconds of silence before giving up. They are counted in ticks, so that a sleeping laptop does not look like a stall.
PATIENCE = {"downloading": 15, "starting": 60, "running": 8}
FREE_RESTARTS = 2


class Engine:
    def __init__(self, settings: "dict[str, Any]", change: "Callable[[Callable[[State], State]], None]") -> None:
        self._settings, self._change = settings, change
        self._phase = "stopped"
        self._attempt = 0
        self._worker: Any = None
        self._abort: Any = None
        self._sent: dict[str, tuple[int, int]] = {}
        self._is_awaited = False
        self._silence = self._bytes = self._restarts = 0
        window.setInterval(self._tick, 1000)

    def start(self) -> None:
        self._stop()
        self._phase, self._abort = "downloading", window.AbortController.new()
        self._task = asyncio.create_task(self._boot(self._attempt))

    def retry(self) -> None:
        self._restarts = 0
        self._change(lambda state: state.but(engine="loading", loaded=0.0))
        self.start()

    def follow(self, jobs: dict[str, Job]) -> None:
        """Tell the worker how `jobs` differ from what it was last told."""
        if self._phase != "running":
            return
        for channel in [channel for channel in self._sent if channel not in jobs]:
            del self._sent[channel]
            self._post({"channel": channel, "request": None})
        for channel, job in jobs.items():
            if self._sent.get(channel) != (job.id, job.turn) and (job.status == "running" or channel in self._sent):
                self._sent[channel] = job.id, job.turn
                self._post({"channel": channel, "id": job.id, "request": job.request, "seconds": job.seconds})
        self._is_awaited = any(job.status == "running" for job in jobs.values())

    def _post(self, message: "dict[str, Any]") -> None:
        # MicroPython's json.dumps is slow on a large file.
        self._worker.postMessage(long_text(lambda: window.JSON.stringify(to_js(message))))

    async def _boot(self, attempt: int) -> None:
        interpreter = window.URL.new(self._settings["interpreter"], window.location.href).href
        try:
            # The worker could fetch these itself, but could show no progress. It then finds them in the cache.
            options = to_js({"signal": self._abort.signal})
            pending = [
                window.fetch(window.URL.new(name, interpreter).href, options) for name in self._settings["downloads"]
            ]
            for response in await window.Promise.all(to_js(pending)):
                await self._download(response)
        except Exception:
            if attempt == self._attempt:
                self._fail("The engine could not be downloaded. Check your connection.")
            return
        if attempt != self._attempt:
            return
        self._phase, self._silence = "starting", 0
        self._change(lambda state: state.but(loaded=1.0))
        worker = self._worker = self._new_worker(interpreter)
        worker.onmessage = lambda event: self._receive(event.data) if attempt == self._attempt else None
        worker.onerror = lambda _: self._broke() if attempt == self._attempt else None
        worker.addEventListener("error", worker.onerror)  # PyScript's `onerror` hides the worker's own.
        for data in getattr(worker, "heard", ()):
            self._receive(data)
        try:
            await worker.ready
        except Exception:
            pass  # It is not running, which is all that matters below.
        if attempt == self._attempt and self._phase != "running":
            self._broke()

    def _new_worker(self, interpreter: str) -> "Any":
        early, document.headStart = getattr(document, "headStart", None), None  # See head-start.js.
        config = {"files": self._settings["files"], "sync_main_only": True}
        return early or PyWorker(self._settings["script"], type="pyodide", version=interpreter, config=config)

    async def _download(self, response: "Any") -> None:
        if not response.ok:
            raise OSError(response.status)
        if getattr(document, "headStart", None):
            return  # It has all arrived.
        reader = response.body.getReader()
        while not (chunk := await reader.read()).done:
            before = self._twentieths()
            self._bytes, self._silence = self._bytes + chunk.value.length, 0
            if self._twentieths() > before:
                self._change(lambda state: state.but(loaded=self._twentieths() / 20))

    def _twentieths(self) -> int:
        return min(19, int(20 * self._bytes // self._settings["bytes"]))

    def _receive(self, data: object) -> None:
        if not isinstance(data, str):
            return  # PyScript's own traffic.
        reply, self._silence = json.loads(data), 0
        if reply["status"] == "ready":
            self._phase = "running"
            self._change(lambda state: state.but(engine="ready"))
        elif reply["status"] == "crashed":
            self._broke(reply["error"])
        else:
            self._change(lambda state: replies.receive(state, reply))

    def _tick(self) -> None:
        is_idle = self._phase == "stopped" or (self._phase == "running" and not self._is_awaited)
        self._silence = 0 if is_idle else self._silence + 1
        if is_idle or self._silence <= PATIENCE[self._phase]:
            return
        if self._phase == "downloading":
            self._fail("The engine's download has stalled. Check your connection.")
        else:
            self._broke()

    def _broke(self, cause: str = "") -> None:
        if self._phase != "running":
            self._fail("The engine could not start.")
        elif self._restarts >= FREE_RESTARTS:
            self._fail("The engine keeps stopping. Your game is safe. " + cause)
        else:
            self._restarts += 1
            self.start()
            notice = "note", "The engine stopped, so it was started again. Your game is safe."
            self._change(lambda state: state.but(engine="loading", loaded=0.0, notice=notice))

    def _fail(self, message: str) -> None:
        self._stop()
        self._change(lambda state: state.but(engine="failed", failure=message))

    def _stop(self) -> None:
        self._attempt += 1
        if self._worker:
            self._worker.terminate()
        if self._phase == "downloading":
            self._abort.abort()
        self._phase, self._worker, self._sent = "stopped", None, {}
        self._silence = self._bytes = 0
