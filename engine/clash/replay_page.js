// The controls of the replay page, round the display of the web table.
import { Display, minutes, setText } from "./web/display.js";
import { h } from "./web/dom.js";
import { longestEffect, Timeline } from "./web/timeline.js";

/** Undoes `changes` of replay_page.cpp. */
function patched(before, changes) {
  if (Array.isArray(changes)) return changes[0];
  const after = Array.isArray(before) ? [...before] : { ...before };
  for (const key in changes) after[key] = patched(before[key], changes[key]);
  return after;
}

const $ = (id) => document.getElementById(id);
const match = JSON.parse($("match").textContent);
const steps = [];
for (const changes of match.changes) {
  const scenes = patched(steps.at(-1)?.scenes, changes);
  steps.push({ scenes, scene: scenes[0] });
}
const plays = steps.flatMap(({ scene }) => scene.plays.map((play) => ({ ...play, name: scene.arena.cards[play.card].name })))
  .sort((one, other) => one.frame - other.frame);
const { frame: lastFrame, over, winner, arena: { frame_rate: frameRate } } = steps.at(-1).scene;
const names = [0, 1].map((seat) => match.players[seat] || `Seat ${seat}`);

const phrases = { arena: "The arena", crowns: "Crowns", elixir: "Elixir", next: "Next", overtime: "Overtime", fast: "Elixir ×", opens: "Cards in " };
const cardName = (card) => card.replaceAll("_", " ");
const display = new Display({
  t: (key, figure = "") => phrases[key.replace("clash.", "")] + figure,
  named: (_, card) => cardName(card),
});

let position = 0; // in frames
let playing = false;

/** Runs a timeline up to a frame, from before the start of any effect that lasts until then. */
function momentAt(frame) {
  const indexAt = (wanted) => steps.findIndex(({ scene }) => scene.frame >= wanted);
  const [first, ...rest] = steps.slice(indexAt(frame - longestEffect * frameRate), indexAt(frame) + 1);
  const pace = { now: 0 };
  const timeline = new Timeline(pace);
  timeline.jump(first);
  for (const step of rest) timeline.add(step);
  pace.now = (1000 * (frame - first.scene.frame)) / frameRate + 1e-6; // so that rounding cannot stop short of a scene
  return timeline.moment();
}

let playsShown = -1;
function showPlays() {
  const [list, made] = [$("plays"), plays.filter(({ frame }) => frame < position).length];
  if (made === playsShown) return;
  playsShown = made;
  for (const [index, line] of [...list.children].entries()) line.classList.toggle("later", index >= made);
  list.scrollTop = (list.children[made - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

function seek(frame) {
  position = Math.min(lastFrame, Math.max(0, frame));
  if (position === lastFrame) playing = false;
  $("scrubber").value = position;
  setText($("toggle"), playing ? "Pause" : "Play");
  setText($("frame"), `frame ${Math.floor(position)} of ${lastFrame}`);
  setText($("result"), !over || position < lastFrame ? "" : winner === null ? "Draw" : `${names[winner]} wins`);
  showPlays();
}

function toggle() {
  playing = !playing;
  seek(playing && position === lastFrame ? 0 : playing ? position : Math.floor(position));
}

function changeSpeed(by) {
  $("speed").selectedIndex = Math.min($("speed").length - 1, Math.max(0, $("speed").selectedIndex + by));
}

addEventListener("keydown", (event) => {
  const jump = frameRate * (event.shiftKey ? 10 : 1);
  const action = {
    " ": toggle,
    ArrowLeft: () => seek(position - jump), ArrowRight: () => seek(position + jump),
    ",": () => seek(position - match.interval), ".": () => seek(position + match.interval),
    ArrowUp: () => changeSpeed(1), ArrowDown: () => changeSpeed(-1),
    Home: () => seek(0), End: () => seek(lastFrame),
  }[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});

let lastTick = 0;
function tick(time) {
  // A tab in the background gets no ticks, and should not leap ahead when it comes back.
  if (playing) seek(position + Math.min(0.1, (time - lastTick) / 1000) * frameRate * $("speed").value);
  lastTick = time;
  display.paint(momentAt(position)); // also when paused, as drawings load and the window changes size
  requestAnimationFrame(tick);
}

document.title = `${names[0]} v ${names[1]} · Clash replay`;
document.body.prepend(display.element);
for (const [seat, { who }] of display.panels.entries()) who.append(h("strong", {}, names[seat]));
for (const { frame, own, card, name } of plays) {
  $("plays").append(h(own ? "button.own" : "button", { onclick: () => seek(frame + match.interval) },
    `${minutes(Math.floor(frame / frameRate))} ${own ? "▲" : "▼"} ${name ?? cardName(card)}`));
}
Object.assign($("scrubber"), { max: lastFrame, oninput: ({ target }) => seek(Number(target.value)) });
$("toggle").onclick = toggle;

// An address that ends in #1234 opens paused at that frame.
playing = !/^#\d+$/.test(location.hash);
seek(playing ? 0 : Number(location.hash.slice(1)));
requestAnimationFrame(tick);
