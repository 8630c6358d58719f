// Loads the game, and holds it until the click that a browser needs before it makes a sound.
"use strict";
const cover = document.getElementById("cover");
const [bar, button, message] = ["progress", "button", "[role=status]"].map((selector) => cover.querySelector(selector));

// What wasm/main_js.go calls.
globalThis.drumhero = {
  click: () => new Promise((clicked) => {
    bar.hidden = true;
    button.hidden = false;
    if (document.hasFocus()) button.focus({ preventScroll: true });
    cover.onclick = () => {
      cover.onclick = null;
      cover.hidden = true;
      document.querySelector("canvas")?.focus({ preventScroll: true });
      clicked();
    };
  }),
  fail(why) {
    message.textContent = why;
    button.textContent = "Reload";
    cover.onclick = () => location.reload();
    cover.hidden = button.hidden = false;
    bar.hidden = true;
  },
};

// A key that the frame has no use for would scroll the page around it.
addEventListener("keydown", (event) => {
  const starts = event.target === button && event.code === "Space";
  if (/^(Space|Arrow|Page|Home|End)/.test(event.code) && !starts) event.preventDefault();
});
// A file that is dropped beside the canvas would take the game's place.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault(), true);
// Ebitengine panics on a dropped file that is on no disk, such as a picture from another page.
addEventListener("drop", (event) => {
  if ([...event.dataTransfer.items].some((item) => item.kind === "file" && !item.webkitGetAsEntry())) event.stopPropagation();
}, true);

// Ebitengine takes these for granted, but a frame may be denied them, and an iPhone has no full screen.
if (document.featurePolicy?.allowsFeature("keyboard-map") === false) Object.defineProperty(navigator, "keyboard", { value: undefined });
if (!document.fullscreenEnabled && !document.webkitFullscreenEnabled) HTMLCanvasElement.prototype.requestFullscreen = () => {};

// Ebitengine leaves the canvas multisampled, see-through and with a depth and stencil. The game smooths its own edges and needs none of them.
const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (kind, options) {
  return getContext.call(this, kind, { ...options, antialias: false, alpha: false, depth: false, stencil: false });
};

// The game is gzipped, since a host may not compress it. Some see that and have the browser inflate it.
async function download() {
  const response = await fetch("game.wasm.gz");
  if (!response.ok) throw new Error(`status ${response.status}`);
  const [peeked, body] = response.body.tee(), reader = peeked.getReader();
  const gzipped = (await reader.read()).value[0] === 0x1f;
  reader.cancel();
  const counter = new TransformStream({
    transform(chunk, next) {
      bar.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  const wasm = (gzipped ? body.pipeThrough(new DecompressionStream("gzip")) : body).pipeThrough(counter);
  return new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
}

async function start() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream || !globalThis.WebGL2RenderingContext) {
    return drumhero.fail("This browser is too old for the game. Update it, or use Chrome or Edge.");
  }
  const go = new Go();
  go.exit = (status) => status && drumhero.fail("The game has stopped on a fault. Your songs and scores are kept.");
  await direct.run(go, download());
}

start().catch((error) => drumhero.fail(`The game could not be loaded (${error.message}). Check the connection, and reload.`));
