// The page's side of host/direct_js.go.
"use strict";
globalThis.direct = (() => {
  const routines = [];
  let exports;
  return {
    // run starts a Go program from the response that holds it, and resolves when it has ended.
    async run(go, response) {
      function call(index, a, b, c) {
        try {
          return routines[index](a, b, c);
        } catch (error) { // Go cannot go on once this has unwound its stack.
          go.exited = true;
          go.exit(2);
          throw error;
        }
      }
      const { instance } = await WebAssembly.instantiateStreaming(response, { ...go.importObject, direct: { call } });
      exports = instance.exports;
      await go.run(instance);
    },
    handler: (index) => exports.handle.bind(null, index),
    keep: (routine) => routines.push(routine) - 1,
  };
})();
