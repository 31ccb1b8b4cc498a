/** Start the worker. The result calls a method of `Device`, and the answers come in order. */
export function startPython(onProgress, onFailure) {
  const worker = new Worker("worker.js");
  const waiting = [];
  worker.onerror = (error) => onFailure(error.message ?? "worker.js");
  worker.onmessage = ({ data }) => {
    if (data.failure) onFailure(data.failure);
    else if (data.total) onProgress(data.loaded, data.total);
    else waiting.shift()(JSON.parse(data.answer));
  };
  return (...request) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      worker.postMessage(JSON.stringify(request));
    });
}
