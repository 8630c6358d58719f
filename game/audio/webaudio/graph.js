// The Web Audio side of graph_js.go. Buffers and nodes go by number, so that Go holds no
// reference to one: it would keep them all until its next garbage collection, after the song.
const context = new AudioContext({ latencyHint: 0 });
const rate = context.sampleRate;

// A browser may suspend the context, as a phone does for a call, and resumes it only in a gesture.
for (const gesture of ["pointerup", "touchend", "keydown"]) {
  addEventListener(gesture, () => context.state === "running" || context.resume(), true);
}
// Without this an iPhone's mute switch silences the game. In a frame it works only if "microphone" is allowed.
if (navigator.audioSession) navigator.audioSession.type = "playback";

const now = () => Math.round(context.currentTime * rate);

function graph(buses, playerBus, headroom, curveBytes, scratchBytes, analyserFrames) {
  const buffers = new Map(), nodes = new Map();
  const scratch = new Float32Array(scratchBytes.buffer);
  const gain = (value) => new GainNode(context, { gain: value });

  const sum = gain(1 / headroom);
  const limiter = new WaveShaperNode(context, { curve: new Float32Array(curveBytes.buffer) });
  const analyser = new AnalyserNode(context, { fftSize: analyserFrames });
  sum.connect(limiter).connect(context.destination);
  limiter.connect(analyser);
  const inputs = [];
  for (let bus = 0; bus < buses; bus++) {
    nodes.set(bus, { output: gain(1), sources: [] });
    nodes.get(bus).output.connect(sum);
    inputs[bus] = gain(1);
    inputs[bus].connect(nodes.get(bus).output);
  }
  const send = new GainNode(context, { gain: 0, channelCount: 1, channelCountMode: "explicit" });
  nodes.set(buses, { output: send, sources: [] });

  function newSource(output) {
    const source = context.createBufferSource();
    source.connect(output);
    return source;
  }
  function newNode(bus) {
    const output = gain(1);
    output.connect(inputs[bus]);
    return { output, sources: [], unused: newSource(output) };
  }
  // Making and connecting nodes would be the slowest part of a stroke, so some wait ready.
  const spares = [], spareCount = 8;

  // The scratch array holds the left side and then the right.
  function fromScratch(length) {
    const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate: rate });
    buffer.copyToChannel(scratch.subarray(0, length), 0);
    buffer.copyToChannel(scratch.subarray(length, 2 * length), 1);
    return buffer;
  }

  return {
    now,
    load(id, length) { buffers.set(id, fromScratch(length)); },
    unload(id) { buffers.delete(id); },
    makeSpares() { while (spares.length < spareCount) spares.push(newNode(playerBus)); },
    open(id, bus, value) {
      const node = bus === playerBus && spares.pop() || newNode(bus);
      node.output.gain.value = value;
      nodes.set(id, node);
    },
    close(id) {
      const { output, sources } = nodes.get(id);
      for (const { source } of sources) source.stop();
      output.disconnect();
      nodes.delete(id);
    },
    play(id, bufferID, frame) {
      const node = nodes.get(id), source = node.unused ?? newSource(node.output);
      source.buffer = buffers.get(bufferID);
      source.start(frame / rate);
      node.unused = null;
      node.sources.push({ source, end: frame + source.buffer.length });
      while (node.sources[0]?.end / rate < context.currentTime - 1) node.sources.shift().source.disconnect();
    },
    stop(id, frame) {
      for (const piece of nodes.get(id).sources) {
        if (piece.end > frame) piece.source.stop((piece.end = frame) / rate);
      }
    },
    hold(id, frame, value) { nodes.get(id).output.gain.cancelScheduledValues(0).setValueAtTime(value, frame / rate); },
    ramp(id, frame, value) { nodes.get(id).output.gain.linearRampToValueAtTime(value, frame / rate); },
    setImpulseResponse(length) {
      const room = new ConvolverNode(context, { disableNormalization: true, buffer: fromScratch(length) });
      inputs[playerBus].connect(send).connect(room).connect(nodes.get(playerBus).output);
    },
    listen(from, to) {
      analyser.getFloatTimeDomainData(scratch.subarray(0, analyserFrames));
      scratch.copyWithin(0, from, to);
    },
    end() {
      spares.length = 0;
      limiter.disconnect();
      buffers.clear();
      nodes.clear();
    },
  };
}

// Firefox, which gives no baseLatency, measures its latency once: when it is first asked, as how much is queued then.
// That is the time from rendering to hearing only once the sound has settled, and just after a render.
let mayAskLatency = context.baseLatency > 0;
async function askJustAfterRendering() {
  const { port1, port2 } = new MessageChannel(); // A message comes sooner than any timer.
  const deadline = performance.now() + 1000;
  for (let rendered = false; !rendered && performance.now() < deadline;) {
    const before = context.currentTime, asked = performance.now();
    await new Promise((received) => { port1.onmessage = received; port2.postMessage(0); });
    rendered = context.currentTime !== before && performance.now() - asked < 2;
  }
  mayAskLatency = true;
  return context.outputLatency;
}
let asking;

return {
  rate,
  graph,
  running: () => context.state === "running",
  rendered: () => context.currentTime,
  baseLatency: () => context.baseLatency,
  // read gives the members of a Reading, in seconds.
  read() {
    const known = [performance.now() / 1000, context.currentTime, context.baseLatency];
    if (!mayAskLatency) {
      asking ??= setTimeout(askJustAfterRendering, 1500);
      return [...known, 0, 0, 0];
    }
    const { contextTime, performanceTime } = context.getOutputTimestamp();
    return [...known, context.outputLatency ?? 0, contextTime, performanceTime / 1000];
  },
};
