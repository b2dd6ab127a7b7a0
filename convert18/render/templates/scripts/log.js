// The whole log. The current action's lines are lit and kept in view, and those still to come are faint.
const logBox = byId("log");
const logLines = film.log.map(([frame, text, style]) => {
  const line = element("li", style, text);
  line.dataset.frame = frame;
  logBox.append(line);
  return { frame, line };
});

logBox.addEventListener("click", ({ target }) => {
  if (target.dataset.frame && getSelection().isCollapsed) go(Number(target.dataset.frame));
});
onStep(() => {
  for (const { frame, line } of logLines) {
    line.classList.toggle("new", frame === current);
    line.classList.toggle("later", frame > current);
  }
  const newest = logLines.findLast(({ frame }) => frame <= current)?.line;
  logBox.scrollTop = newest ? newest.offsetTop + newest.offsetHeight - logBox.clientHeight + 2 : 0;
});
