"use strict";
const video = document.querySelector("video");
const onButton = document.getElementById("on");
const waits = document.getElementById("waits");
const chapters = [...document.querySelectorAll("nav button")];
const stops = video.dataset.stops.split(" ").filter(Boolean).map(Number);
// A playhead this near to a stop is at it, in seconds.
const NEAR = 0.02;
let nextStop = stops.find((stop) => stop > NEAR);

const stopAfter = (time) => stops.find((stop) => stop > time + NEAR);

function waitAt(time) {
  video.pause();
  video.currentTime = time;
  nextStop = stopAfter(time);
  onButton.hidden = time >= video.duration;
}

function follow() {
  const now = video.currentTime;
  if (!video.paused && !video.seeking && now >= nextStop) {
    if (waits.checked) {
      waitAt(nextStop);
    } else {
      nextStop = stopAfter(now);
    }
  }
  for (const chapter of chapters) {
    chapter.setAttribute("aria-current", now >= chapter.dataset.start && now < chapter.dataset.end);
  }
}

function followEachFrame() {
  follow();
  if (!video.paused) requestAnimationFrame(followEachFrame);
}

function goOn() {
  if (video.ended) return;
  if (video.paused) video.play();
  else waitAt(nextStop ?? video.duration);
}

function goBack() {
  waitAt(stops.findLast((stop) => stop < video.currentTime - NEAR) ?? 0);
}

video.addEventListener("play", () => {
  onButton.hidden = true;
  followEachFrame();
});
video.addEventListener("timeupdate", follow);
video.addEventListener("seeking", () => (nextStop = stopAfter(video.currentTime)));
onButton.addEventListener("click", goOn);
document.addEventListener("keydown", (event) => {
  const action = { PageDown: goOn, PageUp: goBack }[event.key];
  if (action && !event.ctrlKey) {
    event.preventDefault();
    action();
  }
});

// The captions are in the picture already, so the track is there to be switched on.
const track = video.addTextTrack("subtitles", document.title, document.documentElement.lang);
for (const chapter of chapters) {
  const [start, end] = [chapter.dataset.start, chapter.dataset.end].map(Number);
  const words = chapter.querySelector("span").textContent;
  track.addCue(new VTTCue(start, end, words.replaceAll("&", "&amp;").replaceAll("<", "&lt;")));
  chapter.addEventListener("click", () => {
    video.currentTime = start;
    video.play();
  });
}
