// Runs the library under Pyodide, so that a computer's thinking never freezes the page.
const plainFetch = fetch;
const fail = (error) => postMessage({ failure: String(error) });

/** Count what Pyodide downloads, and give WebAssembly its type, which some hosts do not. */
function watchDownloads(total) {
  let loaded = 0;
  const transform = (chunk, stream) => {
    postMessage({ loaded: (loaded += chunk.length), total });
    stream.enqueue(chunk);
  };
  self.fetch = async (url) => {
    const response = await plainFetch(url).catch(() => null);
    if (!response?.ok) return new Promise(() => fail(url)); // Pyodide would wait in silence.
    const counter = new TransformStream({ transform });
    response.body.pipeTo(counter.writable).catch(fail);
    const headers = String(url).endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return new Response(counter.readable, { headers });
  };
}

async function start() {
  const sizes = await (await fetch("civicgames-sizes.json")).json();
  watchDownloads(Object.values(sizes).reduce((sum, size) => sum + size));
  const library = fetch("python.zip").then((response) => response.arrayBuffer());
  importScripts("pyodide/pyodide.js", "pyodide/pyodide.asm.js");
  const pyodide = await loadPyodide({ indexURL: new URL("pyodide/", location).href });
  pyodide.unpackArchive(await library, "zip", { extractDir: "/library" });
  return pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/library")
from device import Device
Device().call`);
}

const started = start();
started.catch(fail);

onmessage = async ({ data: request }) => {
  const call = await started;
  try {
    postMessage({ answer: call(request) });
  } catch (error) {
    fail(error);
  }
};
