// The map at the current step. Its markup was drawn, and its text escaped, by convert18.
const boardSvg = document.querySelector("#board svg");

// Each layer is given as the pool's numbers for some lists of pieces, and is drawn only if they have changed.
function drawBoard(svg, layers) {
  for (const [name, lists] of Object.entries(layers)) {
    const layer = svg.querySelector(`[data-layer=${name}]`);
    if (layer.dataset.showing !== String(lists)) layer.innerHTML = lists.flatMap(pooledList).join("");
    layer.dataset.showing = lists;
  }
}

function showRunNote(run) {
  const note = byId("run-note");
  note.hidden = !run;
  if (!run) return;
  const compare = element("button", "", run.missed ? "Compare" : "Stops");
  compare.dataset.run = run.frame;
  const verdict = run.missed
    ? ["; ", element("span", "dashes"), ` best${run.proven ? "" : " found"} ${cash(run.best.revenue)} `]
    : [`, the best${run.proven ? "" : " found"} `];
  note.replaceChildren(`${run.operator} ran ${cash(run.taken.revenue)}`, ...verdict, compare);
}

if (boardSvg) {
  onStep(({ below, routes, above }) => {
    const run = runAt.get(current);
    drawBoard(boardSvg, { below: [below], routes: run ? [run.taken.routes, run.overlay] : [routes], above: [above] });
    showRunNote(run);
  });
}
