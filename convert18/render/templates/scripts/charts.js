// The charts, with a value for every step. They are drawn at the size that they are shown, so their text never shrinks.
const DASHES = ["", "7 3", "2 3"], LABEL_HEIGHT = 12, LETTER_WIDTH = 6.5, MOST_LETTERS = 11;
const MARGIN = { left: 48, top: 20, bottom: 22 };

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

const shortened = (name) => ([...name].length > MOST_LETTERS ? `${[...name].slice(0, MOST_LETTERS - 1).join("")}…` : name);

function roundTicks(low, high) {
  const rough = Math.max(high - low, 10) / 6, power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((digit) => digit * power).find((each) => each >= rough);
  const first = Math.floor(low / step), count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, place) => (first + place) * step);
}

// Heights for labels, as near to those wanted as they can be without touching. `wanted` is sorted.
function spread(wanted, bottom) {
  const heights = [];
  wanted.forEach((height, place) => heights.push(Math.max(height, (heights[place - 1] ?? -Infinity) + LABEL_HEIGHT)));
  return heights.map((height, place) => Math.min(height, bottom - (heights.length - 1 - place) * LABEL_HEIGHT));
}

class Chart {
  // `steps` has an object for each step, from party to value. With `leaders`, a band shows who is first at each.
  constructor(figure, steps, leaders = null) {
    Object.assign(this, { figure, steps, leaders, svg: figure.querySelector("svg"), tip: figure.querySelector(".values") });
    const named = [...new Set(steps.flatMap(Object.keys))];
    this.lines = named.map((party, place) => ({ party, ...parties[party], dash: named.length > 4 ? DASHES[place % DASHES.length] : "" }));
    figure.hidden = !named.length;
    figure.querySelector(".legend").append(...this.lines.map((line) => this.#key(line)));
    this.svg.style.height = `${Math.max(280, named.length * LABEL_HEIGHT + 60)}px`;
    this.svg.addEventListener("pointermove", (event) => this.#hover(this.#stepUnder(event)));
    this.svg.addEventListener("pointerleave", () => this.#hover(null));
    this.svg.addEventListener("click", (event) => go(this.#stepUnder(event)));
    this.draw();
    new ResizeObserver(() => this.draw()).observe(figure);
    onStep(() => this.#mark());
  }

  draw() {
    const { width, height } = this.svg.getBoundingClientRect(), values = this.steps.flatMap(Object.values);
    const ticks = roundTicks(values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 0));
    const letters = Math.max(0, ...this.lines.map(({ name }) => shortened(name).length));
    this.right = width - 22 - letters * (LETTER_WIDTH + 1);
    this.bottom = height - MARGIN.bottom;
    this.x = (step) => MARGIN.left + ((this.right - MARGIN.left) * step) / Math.max(last, 1);
    this.y = (value) => this.bottom - ((this.bottom - MARGIN.top) * (value - ticks[0])) / (ticks.at(-1) - ticks[0]);
    [this.now, this.pointer] = ["now", "pointer"].map((name) => shape("line", { class: name, y1: 0, y2: this.bottom }));
    this.svg.replaceChildren(...this.#grid(ticks), ...this.#rounds(), ...this.#band(), ...this.#curves(), this.now, this.pointer);
    this.#pick(this.picked);
    this.#hover(null);
    this.#mark();
  }

  *#grid(ticks) {
    for (const value of ticks) {
      const y = this.y(value);
      yield shape("path", { class: value ? "grid" : "zero", d: `M${MARGIN.left},${y}H${this.right}` });
      yield shape("text", { class: "tick", x: MARGIN.left - 6, y: y + 4, "text-anchor": "end" }, value.toLocaleString("en"));
    }
  }

  // A round is named where there is room. Short names go first, since they say most for their width.
  *#rounds() {
    const starts = frames.flatMap((frame, step) => (startsRound(frame, step) ? [[pool[frame.round], this.x(step)]] : []));
    const taken = [];
    for (const [name, x] of starts.sort(([a], [b]) => a.split(" ")[0].length - b.split(" ")[0].length || a.includes(".") - b.includes("."))) {
      const reach = (name.length * LETTER_WIDTH) / 2 + 5;
      if (x > reach && taken.every(([from, to]) => x + reach < from || x - reach > to)) {
        taken.push([x - reach, x + reach]);
        yield shape("path", { class: "grid", d: `M${x},${MARGIN.top}V${this.bottom + 4}` });
        yield shape("text", { class: "tick round", x, y: this.bottom + 16, "text-anchor": "middle" }, name);
      }
    }
  }

  *#band() {
    let from = 0;
    for (const [step, leader] of (this.leaders ?? []).entries()) {
      if (step < last && this.leaders[step + 1] === leader) continue;
      const x = this.x(from), width = this.x(Math.min(step + 1, last)) - x;
      from = step + 1;
      if (!leader) continue;
      const name = shortened(parties[leader].name);
      yield shape("rect", { x, width, height: 14, fill: parties[leader].line });
      if (width > name.length * LETTER_WIDTH + 6) yield shape("text", { class: "leader", x: x + 3, y: 11 }, name);
    }
  }

  // Each line is named at the right, where a faint thread leads from any that ends early.
  *#curves() {
    const ends = this.lines.map((line) => {
      const step = this.steps.findLastIndex((values) => line.party in values);
      return { line, x: this.x(step), y: this.y(this.steps[step][line.party]) };
    }).sort((a, b) => a.y - b.y);
    const heights = spread(ends.map(({ y }) => y), this.bottom);
    for (const [place, { line, x, y }] of ends.entries()) {
      yield line.drawn = shape(
        "g",
        { stroke: line.line, fill: line.line },
        shape("path", { class: "curve", d: this.#course(line.party), "stroke-dasharray": line.dash }),
        shape("circle", { cx: x, cy: y, r: 2 }),
        shape("path", { class: "thread", d: `M${x},${y}H${this.right}L${this.right + 10},${heights[place]}` }),
        shape("text", { class: "name", x: this.right + 12, y: heights[place] + 4 }, shortened(line.name)),
      );
    }
  }

  #course(party) {
    return this.steps.map((values, step) => {
      const [before, value, after] = [this.steps[step - 1]?.[party], values[party], this.steps[step + 1]?.[party]];
      if (value === undefined || (value === before && value === after)) return "";
      return `${before === undefined ? "M" : "L"}${this.x(step).toFixed(1)},${this.y(value).toFixed(1)}`;
    }).join("");
  }

  #sample({ line, dash }) {
    return shape("svg", { class: "sample" }, shape("path", { class: "curve", d: "M0,5H22", stroke: line, "stroke-dasharray": dash }));
  }

  #key(line) {
    line.value = element("b", "");
    line.key = element("button", "", this.#sample(line), ` ${line.name} `, line.value);
    line.key.addEventListener("click", () => this.#pick(this.picked === line ? null : line));
    return line.key;
  }

  #pick(picked) {
    this.picked = picked;
    for (const line of this.lines) {
      line.key.setAttribute("aria-pressed", line === picked);
      line.drawn.classList.toggle("dim", Boolean(picked) && line !== picked);
    }
  }

  #stepUnder({ clientX }) {
    const x = clientX - this.svg.getBoundingClientRect().left;
    return clamp(Math.round(((x - MARGIN.left) / (this.right - MARGIN.left)) * last), 0, last);
  }

  #mark() {
    this.now.setAttribute("transform", `translate(${this.x(current)})`);
    for (const { party, value } of this.lines) value.textContent = party in this.steps[current] ? cash(this.steps[current][party]) : "";
  }

  #hover(step) {
    this.tip.hidden = step === null;
    this.pointer.style.display = step === null ? "none" : "";
    if (step === null) return;
    const x = this.x(step), values = this.steps[step], isOnLeft = step < last / 2;
    const lines = this.lines.filter(({ party }) => party in values).sort((a, b) => values[b.party] - values[a.party]);
    this.pointer.setAttribute("transform", `translate(${x})`);
    this.tip.replaceChildren(
      element("b", "", `${pool[frames[step].round]}${step ? `, action ${ids[step]}` : ""}`),
      ...lines.map((line) => element("div", "", this.#sample(line), element("span", "", shortened(line.name)), cash(values[line.party]))),
    );
    Object.assign(this.tip.style, { left: `${x + (isOnLeft ? 10 : -10)}px`, translate: isOnLeft ? "0" : "-100%" });
  }
}

function leadsOf(worths) {
  const [first, second = first] = Object.values(worths).sort((a, b) => b - a);
  return Object.fromEntries(Object.entries(worths).map(([party, worth]) => [party, worth - (worth === first ? second : first)]));
}

const worths = frames.map((frame) => pool[frame.worths]), leads = worths.map(leadsOf);
const pricesOf = (frame) => Object.fromEntries(pool[frame.markers].map(([cell, party]) => [party, parseInt(cell, 10)]));
new Chart(byId("worth"), worths);
new Chart(byId("lead"), leads, leads.map((each) => Object.keys(each).find((party) => each[party] > 0)));
new Chart(byId("prices"), frames.map(pricesOf));
