// Runs a Python script under the Pyodide that is in the working folder, with the app's library if that is there.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
const python = await loadPyodide(existsSync("library.zip") ? { stdLibURL: resolve("library.zip") } : {});
python.mountNodeFS("/mounted", process.cwd());
python.FS.chdir("/mounted");
try {
  python.runPython(readFileSync(process.argv[2], "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
