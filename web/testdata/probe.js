// Runs in the game's frame before the game, and stands in for what a test machine lacks: a kit, a drummer and ears.
// It touches only the browser's own interfaces, so the game under test is the one that ships.
if (window !== top) {
  const probe = globalThis.probe = { framePause: 1000 };
  const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

  // Drawing in software would take every processor at the full frame rate, so frames are rare until one is wanted.
  const animate = requestAnimationFrame;
  let hurry = () => {};
  probe.frames = 0;
  probe.frameTimes = [];
  window.requestAnimationFrame = (draw) => {
    const timed = (at) => {
      const began = performance.now();
      draw(at);
      probe.frameTimes.push(performance.now() - began);
      probe.frames++;
      probe.firstFrame ??= began;
    };
    const timer = setTimeout(() => hurry(), probe.framePause);
    hurry = () => {
      clearTimeout(timer);
      hurry = () => {};
      animate(timed);
    };
    if (!probe.framePause || !probe.frames) hurry();
  };
  probe.settle = async () => {
    for (const from = probe.frames; probe.frames < from + 2; await sleep(20)) hurry();
  };
  addEventListener("click", () => probe.clicked ??= performance.now(), true);
  new MutationObserver(() => { if (document.querySelector("button")?.hidden === false) probe.ready ??= performance.now(); })
    .observe(document, { attributeFilter: ["hidden"], subtree: true });
  probe.longTasks = [];
  new PerformanceObserver((tasks) => probe.longTasks.push(...tasks.getEntries().map((task) => task.duration))).observe({ type: "longtask" });

  const kit = { id: "kit", name: "Test Kit", state: "disconnected", open: async () => {}, close: async () => {} };
  Navigator.prototype.requestMIDIAccess = async () => ({ inputs: new Map([[kit.id, kit]]) });
  probe.plug = (plugged) => { kit.state = plugged ? "connected" : "disconnected"; };

  probe.stored = (name) => new Promise((found) => {
    indexedDB.open("drumhero").onsuccess = ({ target: { result: database } }) => {
      database.transaction("files").objectStore("files").get(name).onsuccess = ({ target }) => found(new TextDecoder().decode(target.result));
      database.close();
    };
  });

  // Whatever is connected to the speakers is recorded too.
  let context, ear, recording = [];
  const outputs = [];
  const connect = AudioNode.prototype.connect;
  const recorder = `registerProcessor("recorder", class extends AudioWorkletProcessor {
    process([[left = new Float32Array(128), right = left]]) {
      // Chromium leaves currentFrame behind while the page is changing the graph.
      this.frame = Math.max(currentFrame, (this.frame ?? 0) + 128);
      // A message for each block would come faster than a busy page can take them.
      (this.blocks ??= []).push({ frame: this.frame, left: left.slice(), right: right.slice() });
      if (this.blocks.length === 16) this.port.postMessage(this.blocks.splice(0));
      return true;
    }
  })`;
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) {
      context = this.context;
      outputs.push(this);
      if (ear) connect.call(this, ear);
    }
    return connect.call(this, to);
  };
  probe.record = async () => {
    await context.audioWorklet.addModule(URL.createObjectURL(new Blob([recorder], { type: "text/javascript" })));
    ear = new AudioWorkletNode(context, "recorder", { numberOfOutputs: 0 });
    ear.port.onmessage = ({ data }) => recording.push(...data);
    for (const output of outputs) output.connect(ear);
    const hum = new ConstantSourceNode(context, { offset: 0 }); // keeps the recorder running through silence
    hum.connect(ear);
    hum.start();
  };
  probe.rate = () => context.sampleRate;
  probe.recordedTo = () => recording.at(-1)?.frame ?? 0;
  probe.describe = () => `${outputs.length} outputs; ${recording.length} blocks from frame ${recording[0]?.frame} to ${probe.recordedTo()}`;
  // recorded returns interleaved floats in base64, from a frame on.
  probe.recorded = (from, frames) => {
    const stereo = new Float32Array(2 * frames);
    for (const { frame, left, right } of recording) {
      left.forEach((value, i) => {
        const at = 2 * (frame + i - from);
        if (at >= 0 && at < stereo.length) stereo[at] = value, stereo[at + 1] = right[i];
      });
    }
    const bytes = new Uint8Array(stereo.buffer);
    let text = "";
    for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
    return btoa(text);
  };
  // peak returns the loudest sample of the latest stretch.
  probe.peak = (seconds) => Math.max(0, ...recording.slice(-seconds * context.sampleRate / 128).map(({ left, right }) => Math.max(...left, ...right)));

  // Each start of a buffer is noted, with the event in whose handler it was made.
  probe.starts = [];
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when) {
    start.call(this, when);
    probe.starts.push({ when, seconds: this.buffer.duration, at: performance.now(), event: window.event?.type, atOnce: when < context.currentTime + 0.01 });
  };
  probe.startsIn = (event) => probe.starts.filter((s) => s.event === event && s.atOnce).length;

  // The music is the first run of buffers that meet, after the count-in's clicks, which do not.
  const meet = (a, b) => Math.abs(a.when + a.seconds - b.when) < 1e-6;
  const musicStart = probe.musicStart = () => probe.starts.find((a, i, all) => all.slice(0, i).some((s) => s.when < a.when - 1 && s.seconds !== a.seconds) && all.some((b) => meet(a, b)));

  // heardFrom is the page's time at which frame zero was heard. Of the latest readings, the earliest is least delayed.
  const readings = [];
  const heardFrom = () => {
    const { contextTime, performanceTime } = context.getOutputTimestamp(), now = performance.now();
    if (!(now - readings.at(-1)?.now < 10)) readings.push({ now, from: performanceTime - 1000 * contextTime });
    if (readings.length > 6) readings.shift(); // by count, so that a stall leaves more than one
    return Math.min(...readings.map((r) => r.from));
  };

  // A browser stamps a MIDI message on another thread and queues it for the page. A worker does the same here:
  // sentAt resolves with when it sent its message, so that its timer's lateness is not taken for the game's.
  const cable = `const now = () => performance.timeOrigin + performance.now();
    onmessage = ({ data: due }) => setTimeout(() => postMessage(now()), Math.ceil(due - now()))`;
  let worker;
  const sentAt = (due) => new Promise((sent) => {
    worker ??= new Worker(URL.createObjectURL(new Blob([cable], { type: "text/javascript" })));
    worker.onmessage = ({ data }) => sent(data - performance.timeOrigin);
    worker.postMessage(performance.timeOrigin + due);
  });

  // A key's handlers begin here, once the browser has found its way to them.
  let began;
  addEventListener("keydown", () => began = performance.now(), true);

  // drum waits for a song to start and plays notes, {time, key, velocity}, on the kit, or byKeys. Each has the timestamp at which
  // its time in the music is heard, however late it is delivered. At stallAt seconds the page is held up for 500 ms.
  probe.drum = async (notes, stallAt) => {
    probe.starts = [];
    let music, sent = await sentAt(0);
    while (!(music = musicStart())) await sleep(20);
    const played = { rate: context.sampleRate, origin: Math.round(music.when * context.sampleRate), handler: [], delay: [], frames: [], sounds: [], stalled: 0 };
    if (probe.fullRate) probe.framePause = 0;
    probe.frameTimes = played.frameTimes = [];
    for (const { time, key, velocity } of notes) {
      let timeStamp;
      while ((timeStamp = heardFrom() + 1000 * (music.when + time)) > performance.now()) {
        sent = await sentAt(Math.min(performance.now() + 20, timeStamp));
      }
      const press = probe.byKeys && new KeyboardEvent("keydown", { code: { 36: "KeyB", 38: "KeyF", 42: "KeyD" }[key] });
      const before = probe.starts.length;
      began = performance.now();
      if (press) dispatchEvent(press);
      else kit.onmidimessage({ data: new Uint8Array([0x99, key, velocity]), timeStamp });
      const sound = probe.starts[before];
      if (!sound) throw new Error(`the stroke at ${time} s started no sound in its handler`);
      played.sounds.push(probe.starts.length - before);
      played.handler.push(sound.at - began);
      played.delay.push(sound.at - Math.max(timeStamp, sent));
      played.frames.push(Math.round(sound.when * context.sampleRate));
      if (time >= stallAt && !played.stalled) {
        while ((played.stalled = performance.now() - began) < 500);
      }
    }
    played.frameTimes = [...played.frameTimes];
    return played;
  };
}
