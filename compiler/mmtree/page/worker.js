// A thread that works out the slow hints of one tree. A worker has no import map, so it is told where the runtime is.

let book;

onmessage = async ({ data: { runtime, bytes, rules, turns, options }, ports: [port] }) => {
  const { fromBytes, hint } = await import(runtime);
  book ??= fromBytes(bytes);
  try {
    port.postMessage(hint(rules ?? book, turns, options));
  } catch {
    // The runtime refuses a `maxGuesses` that cannot hold.
    port.postMessage({ ...hint(rules ?? book, turns, { ...options, maxGuesses: null }), sureWin: false });
  }
};
