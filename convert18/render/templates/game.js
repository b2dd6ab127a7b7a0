"use strict";
// Text from the game file reaches the page only through textContent. The board's markup was drawn by convert18.
const { pool, frames, log } = JSON.parse(document.getElementById("film").textContent);
const LOG_LINES = 200;
const last = frames.length - 1;
const byId = (id) => document.getElementById(id);
let current = 0;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function showRows(id, rows) {
  byId(id).replaceChildren(...pool[rows].map((row) => {
    const line = document.createElement("tr");
    line.append(...pool[row].map((cell, column) => element(column ? "td" : "th", cell)));
    return line;
  }));
}

function showMarket(markers) {
  document.querySelectorAll(".market .chip").forEach((chip) => chip.remove());
  for (const [cell, name, background, color] of pool[markers]) {
    const chip = element("span", name, "chip");
    Object.assign(chip.style, { background, color });
    document.querySelector(`[data-cell="${cell}"]`)?.append(chip);
  }
}

function showLog(firstNew, end) {
  const start = Math.max(0, end - LOG_LINES);
  const lines = log.slice(start, end).map((line, index) => element("li", line, start + index >= firstNew ? "new" : ""));
  byId("log").replaceChildren(...lines);
  byId("log").scrollTop = byId("log").scrollHeight;
}

function show(index) {
  current = Math.max(0, Math.min(last, index));
  const [round, status, board, players, operators, markers, logEnd] = frames[current];
  byId("slider").value = current;
  byId("status").textContent = `${current} of ${last}: ${pool[round]}, ${pool[status]}`;
  byId("board").innerHTML = pool[board].map((piece) => pool[piece]).join("");
  showRows("players", players);
  showRows("operators", operators);
  showMarket(markers);
  showLog(current ? frames[current - 1].at(-1) : 0, logEnd);
}

const startsRound = (frame, index) => index === 0 || frame[0] !== frames[index - 1][0];
const moves = {
  Home: () => 0,
  End: () => last,
  ArrowLeft: () => current - 1,
  ArrowRight: () => current + 1,
  "[": () => frames.findLastIndex((frame, index) => index < current && startsRound(frame, index)),
  "]": () => frames.findIndex((frame, index) => index === last || (index > current && startsRound(frame, index))),
};

document.addEventListener("keydown", (event) => {
  const scrolls = event.target.matches(".scroll") && event.key.startsWith("Arrow");
  if (Object.hasOwn(moves, event.key) && !scrolls && !event.metaKey && !(event.altKey && event.key.startsWith("Arrow"))) {
    event.preventDefault();
    show(moves[event.key]());
  }
});
document.addEventListener("click", ({ target }) => {
  if (target.dataset.move) show(moves[target.dataset.move]());
  if (target.dataset.frame) {
    show(Number(target.dataset.frame));
    document.querySelector("h1").scrollIntoView();
  }
});
byId("slider").addEventListener("input", (event) => show(Number(event.target.value)));
show(0);
