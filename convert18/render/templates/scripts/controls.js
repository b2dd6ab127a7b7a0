// Moving through the game: buttons, keys, the slider, a typed id and `#at=ID` in the address.
const ADDRESS_RESTS_MS = 250;
const moves = {
  Home: () => 0,
  End: () => last,
  ArrowLeft: () => current - 1,
  ArrowRight: () => current + 1,
  "[": () => frames.findLastIndex((frame, index) => index < current && startsRound(frame, index)),
  "]": () => frames.findIndex((frame, index) => index === last || (index > current && startsRound(frame, index))),
};
// The actions of a file with no ids go by their count.
const ids = frames.map((frame, index) => (index ? frame.id ?? index : ""));
let addressTimer;

// Browsers refuse a stream of changes to the address, so a drag or a held key writes it once it rests.
function go(index, isStreaming = false) {
  const writeAddress = () => history.replaceState(null, "", `#at=${current ? ids[current] : "start"}`);
  show(index);
  clearTimeout(addressTimer);
  if (isStreaming) addressTimer = setTimeout(writeAddress, ADDRESS_RESTS_MS);
  else writeAddress();
}

// The step after an action, and a complaint if there is no such action.
function stepOf(typed) {
  if (typed === "" || typed === "start") return [0, ""];
  if (!/^\d+$/.test(typed)) return [current, `“${typed}” is not an action's id.`];
  const id = Number(typed), exact = ids.indexOf(id);
  if (exact >= 0 || id === 0) return [Math.max(exact, 0), ""];
  const before = Math.max(ids.findLastIndex((each) => each !== "" && each < id), 0);
  return [before, before === last ? `There is no action ${id}: this is the last.` : `Action ${id} was undone or is not in the file.`];
}

function complain(complaint) {
  if (complaint) byId("status").prepend(element("span", "warning", complaint, " "));
}

function followAddress() {
  const [index, complaint] = stepOf(new URLSearchParams(location.hash.slice(1)).get("at") ?? "");
  show(index);
  complain(complaint);
}

onStep((frame) => {
  byId("slider").value = current;
  byId("action-id").value = ids[current];
  byId("status").replaceChildren(`${current} of ${last}: `, element("b", "", pool[frame.round]), ` · ${pool[frame.status]}`);
});
addEventListener("hashchange", followAddress);
byId("slider").addEventListener("input", (event) => go(Number(event.target.value), true));
byId("action-id").addEventListener("focus", (event) => event.target.select());
byId("goto").addEventListener("submit", (event) => {
  event.preventDefault();
  const [index, complaint] = stepOf(byId("action-id").value.trim());
  go(index);
  complain(complaint);
  byId("action-id").blur();
});
document.addEventListener("keydown", (event) => {
  const isForField = event.target.matches("#action-id, select");
  const isForBrowser = event.metaKey || (!"[]".includes(event.key) && (event.altKey || event.shiftKey));
  if (Object.hasOwn(moves, event.key) && !isForField && !isForBrowser) {
    event.preventDefault();
    go(moves[event.key](), event.repeat);
  }
});
document.addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.move) go(moves[dataset.move]());
  if (dataset.reveal) byId(dataset.reveal).scrollIntoView();
});
