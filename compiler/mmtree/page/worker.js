// Slow hints. The page imports this module, and runs it again as a thread for each tree.

/** It fails if the worker cannot start. A worker has no import map, so it is told where the runtime is. */
export function askWorker(tree, question) {
  const request = { ...question, runtime: import.meta.resolve("mmtree.js"), bytes: tree.book.toBytes() };
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    tree.worker ??= new Worker(import.meta.url, { type: "module" });
    tree.worker.addEventListener("error", reject);
    tree.worker.onerror = () => (tree.worker = null);
    tree.worker.postMessage(request, [port2]);
  });
}

let book;

async function answer({ data: { runtime, bytes, rules, history, options }, ports: [port] }) {
  const { fromBytes, hint } = await import(runtime);
  book ??= fromBytes(bytes);
  port.postMessage(hint(rules ?? book, history, options));
}

if (!globalThis.document) onmessage = answer;
