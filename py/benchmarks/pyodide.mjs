// Runs Python under Pyodide with SOURCES importable: node pyodide.mjs PYODIDE_FOLDER SOURCES CODE
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, sources, code] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: folder });
pyodide.FS.mkdir("/sources");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: sources }, "/sources");
pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.insert(0, '/sources')");
pyodide.runPython(code);
