// The game's data, and the step that is showing. Every other part of the report follows `onStep`.
const film = JSON.parse(byId("film").textContent);
const { pool, parties } = film;
const frames = film.frames.map((values) => Object.fromEntries(film.fields.map((name, place) => [name, values[place]])));
const last = frames.length - 1;
const runAt = new Map(film.runs.map((run) => [run.frame, run]));
const followers = [];
let current = 0;

const pooledList = (number) => pool[number].map((item) => pool[item]);
const cash = (amount) => (amount < 0 ? "-" : "") + film.currency.replace("%s", Math.abs(amount).toLocaleString("en"));
const startsRound = (frame, index) => index === 0 || frame.round !== frames[index - 1].round;
const onStep = (follower) => followers.push(follower);

function show(index) {
  current = clamp(index, 0, last);
  followers.forEach((follower) => follower(frames[current]));
}

function chip(party) {
  const { name, fill, ink } = parties[party], made = element("span", "chip", name);
  Object.assign(made.style, { background: fill, color: ink });
  return made;
}
