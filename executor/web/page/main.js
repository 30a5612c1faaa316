// @ts-check
// Loads the demo and starts it. The address may have ?scene=PATH, ?tick-rate=NUMBER and ?trace.

// It is compressed here, as not every host would do it. A host might unpack a file named .gz itself.
const PROGRAM = "demo.wasm.gzip";

const notice = /** @type {HTMLElement} */ (document.querySelector("#notice"));
const message = /** @type {HTMLElement} */ (document.querySelector("#message"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

/** @param {string} reason */
function fail(reason) {
  notice.className = "failed";
  message.textContent = reason;
  document.exitPointerLock?.();
}

/** @returns {Promise<Response>} The WebAssembly, which is compiled as it arrives. */
async function download() {
  const response = await fetch(PROGRAM);
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status} for ${PROGRAM}`);
  }
  const size = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, stream) {
      received += chunk.length;
      if (size > 0) progress.value = received / size;
      message.textContent = `Downloading: ${(received / 1e6).toFixed(1)} MB`;
      stream.enqueue(chunk);
    },
  });
  const body = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
}

/** @returns {Promise<[string, number, boolean]>} The arguments of `play`. */
async function readAddress() {
  const options = new URLSearchParams(location.search);
  const scene = options.get("scene") || "data/scene.rgs";
  // The engine would take a 404 page for a broken scene.
  if (!(await fetch(scene, { method: "HEAD" })).ok) {
    throw new Error(`there is no scene at ${scene}`);
  }
  const tickRate = Number(options.get("tick-rate") || 60);
  if (!(tickRate >= 1 && tickRate <= 1000)) {
    throw new Error("tick-rate must be a number from 1 to 1000");
  }
  return [scene, tickRate, options.has("trace")];
}

async function start() {
  const options = await readAddress();
  message.textContent = "Downloading";
  const [demo, program] = await Promise.all([import("./demo.js"), download()]);
  await demo.default({ module_or_path: program });
  message.textContent = "Loading the level";
  progress.removeAttribute("value");
  demo.play(...options);
}

addEventListener("error", () => fail("The demo has stopped. The browser's console says why."));
if (document.createElement("canvas").getContext("webgl2")) {
  start().catch((error) => fail(`The demo could not be loaded: ${error.message}.`));
} else {
  fail("This demo needs WebGL 2, which this browser lacks or has switched off. Turn on hardware acceleration in its settings, or try another browser.");
}
