// Returns a function that keeps the screen on for some milliseconds. It is the body of a function in awake_js.go.

async function holdWakeLock(time) {
  // Where the page around the game forbids the lock, as itch.io's does, asking would log an error.
  if (document.featurePolicy?.allowsFeature("screen-wake-lock") === false) throw new Error("forbidden");
  const lock = await navigator.wakeLock.request("screen");
  setTimeout(() => lock.release(), time);
}

// A browser also keeps the screen on for a playing video. If the video is mute, Firefox wants it to be a stream,
// and Chromium wants it to fill a good part of the page. So this one lies behind the game's canvas.
let video, canvas, timer;
async function playVideo(time) {
  if (!video) {
    canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
    canvas.getContext("2d"); // Firefox cannot capture a canvas that has no context.
    video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
    video.srcObject = canvas.captureStream();
    video.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; z-index: -1; pointer-events: none";
    document.body.append(video);
  }
  canvas.getContext("2d").fillRect(0, 0, 16, 16); // Drawing gives the stream a frame.
  clearTimeout(timer);
  timer = setTimeout(() => video.pause(), time);
  await video.play();
}

return (time) => holdWakeLock(time).catch(() => playVideo(time)).catch(() => {});
