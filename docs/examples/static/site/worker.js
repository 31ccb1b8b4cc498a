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
  const call = pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/library")
from device import Device
Device().call`);
  return { pyodide, call };
}

/** Python's answer. What reads workbooks is fetched only when the first one is opened. */
async function answer(request) {
  const { pyodide, call } = await started;
  const first = call(request);
  if (JSON.parse(first)?.code !== "no-workbooks") return first;
  try {
    const archive = await (await plainFetch("workbooks.zip")).arrayBuffer();
    pyodide.unpackArchive(archive, "zip", { extractDir: "/library" });
  } catch {
    return first;
  }
  return call(request);
}

const started = start();
let answered = started.catch(fail); // The page expects its answers in order.

onmessage = ({ data: request }) => {
  answered = answered.then(async () => postMessage({ answer: await answer(request) })).catch(fail);
};
