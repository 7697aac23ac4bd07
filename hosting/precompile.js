// Runs precompile.py in the site's own Pyodide, because bytecode suits one version of Python only.
// Usage: node precompile.js PACKAGES STANDARD_LIBRARY, two folders that receive the bytecode.

import { readFileSync } from "node:fs";
import { argv } from "node:process";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/lab", argv[2]);
pyodide.mountNodeFS("/stdlib", argv[3]);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
