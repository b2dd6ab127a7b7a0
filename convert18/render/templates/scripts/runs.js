// The table of runs, sorted and filtered, and one of them drawn beside the best.
const runRows = [...byId("runs").tBodies[0].rows].map((row) => ({ row, run: runAt.get(Number(row.dataset.run)) }));
const sortValue = (run, key) => run[key].revenue ?? run[key];
let compared = null;

function filterRuns() {
  const { operator, president, short } = Object.fromEntries(new FormData(byId("run-filters")));
  for (const { row, run } of runRows) {
    row.hidden = (operator && run.operator !== operator) || (president && run.president !== president) || (short && !run.missed);
  }
}

// Money is sorted largest first, and a second click turns the order round.
function sortRuns(heading, key) {
  const was = heading.getAttribute("aria-sort");
  const isDescending = was ? was === "ascending" : heading.matches(".number");
  for (const each of heading.parentElement.children) each.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
  const order = (a, b) => (typeof a === "number" ? a - b : a.localeCompare(b, "en", { numeric: true }));
  const sorted = [...runRows].sort((a, b) => order(sortValue(a.run, key), sortValue(b.run, key)) * (isDescending ? -1 : 1));
  byId("runs").tBodies[0].append(...sorted.map(({ row }) => row));
}

const signed = (amount) => (amount > 0 ? "+" : "") + amount;

function trainLine({ name, color, revenue, stops }) {
  const parts = stops.map(([hex, place, value]) => `${place ? `${place} (${hex})` : hex} ${value ?? "passed"}`);
  const bonus = revenue - stops.reduce((sum, [, , value]) => sum + value, 0);
  const line = element("li", "", element("b", "", `${name} train, ${cash(revenue)}: `), parts.join(" – "));
  if (bonus && stops.length) line.append(`; route bonus ${signed(bonus)}`);
  line.style.borderColor = color;
  return line;
}

function showSide(figure, heading, run, side) {
  const { below, above } = frames[run.frame - 1], trains = pool[side.trains], map = figure.querySelector(".map");
  const rest = side.revenue - trains.reduce((sum, train) => sum + train.revenue, 0);
  figure.querySelector("h3").textContent = heading;
  drawBoard(map.querySelector("svg"), { below: [below], routes: [side.routes], above: [above], tags: [side.tags] });
  zooms.get(map).fit(run.view ?? undefined);
  figure.querySelector("ul").replaceChildren(
    ...trains.map(trainLine),
    ...(rest ? [element("li", "", `Apart from the routes: ${signed(rest)}`)] : []),
  );
}

function compare(run) {
  const best = run.proven ? "Best" : "Best found";
  compared = run;
  byId("compared").textContent = `${run.operator} (${run.president}), ${run.round}`;
  showSide(byId("taken"), `Taken: ${cash(run.taken.revenue)}${run.missed ? "" : ` (${best.toLowerCase()})`}`, run, run.taken);
  byId("best").hidden = !run.missed;
  if (run.missed) showSide(byId("best"), `${best}: ${cash(run.best.revenue)} (${signed(run.missed)})`, run, run.best);
  for (const each of runRows) each.row.classList.toggle("acting", each.run === run);
}

// The two small maps borrow the board's frame, and refer to its tiles.
function prepareMap(map) {
  const svg = map.querySelector("svg");
  for (const name of ["font-family", "text-anchor"]) svg.setAttribute(name, boardSvg.getAttribute(name));
  svg.append(...[...boardSvg.children].filter((child) => !child.matches("defs, title")).map((child) => child.cloneNode(true)));
  zooms.get(map).whole = zooms.get(boardSvg.parentElement).whole;
}

if (runRows.length) {
  document.querySelectorAll(".sides .map").forEach(prepareMap);
  compare(film.runs.reduce((worst, run) => (run.missed > worst.missed ? run : worst)));
  byId("run-filters").addEventListener("input", filterRuns);
  addEventListener("pageshow", filterRuns);
  byId("go-to-run").addEventListener("click", () => {
    go(compared.frame);
    scrollTo(0, 0);
  });
  document.addEventListener("click", ({ target }) => {
    const chosen = target.closest("[data-run]");
    if (target.dataset.sort) sortRuns(target.parentElement, target.dataset.sort);
    if (!chosen) return;
    compare(runAt.get(Number(chosen.dataset.run)));
    byId("comparison").scrollIntoView({ block: "nearest" });
  });
}
