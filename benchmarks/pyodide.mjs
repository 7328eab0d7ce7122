// Runs Python under Pyodide with the checkout importable: node pyodide.mjs PYODIDE_FOLDER CHECKOUT CODE
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, checkout, code] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: folder });
pyodide.FS.mkdir("/checkout");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: checkout }, "/checkout");
pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path[:0] = ['/checkout', '/checkout/py']");
pyodide.runPython(code);
