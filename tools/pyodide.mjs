// Run a Python script in Pyodide under Node.
// Usage: node pyodide.mjs STDLIB_ZIP SCRIPT [/mount=folder ...]
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [stdLibURL, script, ...mounts] = process.argv.slice(2);
// The columns for a traceback's carets are a quarter of compressed bytecode.
const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ stdLibURL, env });
for (const mount of mounts) {
  const [inside, ...outside] = mount.split("=");
  pyodide.mountNodeFS(inside, outside.join("="));
}
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
process.exit(0);
