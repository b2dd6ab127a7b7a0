// The bank, the players, the corporations and the market at the current step.
const WORDY_COLUMNS = ["Trains", "Companies"];
const columnClass = (heading) => (WORDY_COLUMNS.includes(heading) ? heading.toLowerCase() : "number");
const marketCells = new Map([...document.querySelectorAll("[data-cell]")].map((cell) => [cell.dataset.cell, cell]));

function swatch(party) {
  const made = element("span", "swatch");
  made.style.background = parties[party].line;
  return made;
}

// A player's name in a narrow column: its start, or its two ends where another's starts the same.
function columnName(name) {
  const letters = [...name], start = letters.slice(0, 5).join("");
  if (letters.length <= 6) return name;
  const hasNamesake = film.seats.filter((seat) => parties[seat].name.startsWith(start)).length > 1;
  return hasNamesake ? `${letters.slice(0, 2).join("")}…${letters.slice(-2).join("").trim()}` : `${start}…`;
}

function startTable(name, corner) {
  const headings = film.columns[name].map((heading) => {
    if (!film.seats.includes(heading)) return element("th", columnClass(heading), heading);
    const made = element("th", "number seat", columnName(parties[heading].name));
    made.style.borderColor = parties[heading].line;
    return made;
  });
  byId(name).createTHead().append(element("tr", "", element("th", "", corner), ...headings));
  byId(name).createTBody();
}

function showTable(name, frame, nameOf) {
  byId(name).tBodies[0].replaceChildren(...pooledList(frame[name]).map(([party, cells, president]) => element(
    "tr",
    pool[frame.acting].includes(party) ? "acting" : "",
    element("th", "", ...nameOf(party)),
    ...film.columns[name].map((heading) => {
      const text = cells[heading] ?? "", made = element("td", columnClass(heading), text);
      made.classList.toggle("president", heading === president);
      made.classList.toggle("warning", text.startsWith("-"));
      return made;
    }),
  )));
}

function showFigures(list, figures) {
  list.replaceChildren(...figures.map(([name, value]) => element("div", "", element("dt", "", name), " ", element("dd", "", value))));
}

// What the table of operators has no room for.
function showNotes(frame) {
  showFigures(byId("notes"), pooledList(frame.operators).flatMap(([party, cells]) => {
    const notes = film.columns.notes.filter((heading) => heading in cells).map((heading) => (
      element("span", "", " ", element("span", "heading", heading), " ", cells[heading])
    ));
    return notes.length ? [[chip(party), element("span", "", ...notes)]] : [];
  }));
}

startTable("players", "Player");
startTable("operators", "Corp.");
onStep((frame) => {
  showFigures(byId("bank"), pool[frame.bank]);
  showFigures(byId("other").querySelector("dl"), pool[frame.other]);
  byId("other").hidden = !pool[frame.other].length;
  showTable("players", frame, (party) => [swatch(party), parties[party].name]);
  showTable("operators", frame, (party) => [chip(party)]);
  showNotes(frame);
  document.querySelectorAll(".market .chip").forEach((marker) => marker.remove());
  for (const [cell, party] of pool[frame.markers]) {
    const marker = chip(party);
    marker.classList.toggle("long", parties[party].name.length > 3);
    marketCells.get(cell)?.append(marker);
  }
});
