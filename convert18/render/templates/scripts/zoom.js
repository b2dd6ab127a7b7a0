// Zooming and panning a map: by its buttons, the wheel, a double click, a drag and a pinch.
const MOST_ZOOM = 10, ZOOM_STEP = 1.6, SCROLL_SETTLES_MS = 400;
let lastScrolled = -Infinity;
addEventListener("scroll", (event) => { lastScrolled = event.timeStamp; });

class Zoom {
  #pointers = new Map();

  constructor(frame) {
    this.frame = frame;
    this.svg = frame.querySelector("svg");
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    this.whole = { x, y, width, height };
    this.fit();
    frame.addEventListener("click", ({ target }) => {
      if (target.dataset.zoom === "fit") this.fit();
      else if (target.dataset.zoom) this.zoomBy(target.dataset.zoom === "in" ? ZOOM_STEP : 1 / ZOOM_STEP, this.centre);
    });
    this.svg.addEventListener("dblclick", (event) => this.zoomBy(ZOOM_STEP, this.#under(event)));
    this.svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.svg.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      this.#pointers.set(event.pointerId, event);
      this.svg.setPointerCapture(event.pointerId);
    });
    this.svg.addEventListener("pointermove", (event) => this.#move(event));
    for (const end of ["pointerup", "pointercancel"]) {
      this.svg.addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
    }
    // One finger scrolls the page past a whole map, but two must not.
    this.svg.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), { passive: false });
  }

  // Show a part of the map; by default, all of it.
  fit({ x, y, width, height } = this.whole) {
    this.#look({ x: x + width / 2, y: y + height / 2 }, Math.min(this.whole.width / width, this.whole.height / height));
  }

  zoomBy(factor, fixed) {
    const scale = clamp(this.scale * factor, 1, MOST_ZOOM), shrink = this.scale / scale, { x, y } = this.centre;
    this.#look({ x: fixed.x + (x - fixed.x) * shrink, y: fixed.y + (y - fixed.y) * shrink }, scale);
  }

  #look(centre, scale) {
    this.scale = clamp(scale, 1, MOST_ZOOM);
    const { whole } = this, width = whole.width / this.scale, height = whole.height / this.scale;
    const x = clamp(centre.x - width / 2, whole.x, whole.x + whole.width - width);
    const y = clamp(centre.y - height / 2, whole.y, whole.y + whole.height - height);
    this.centre = { x: x + width / 2, y: y + height / 2 };
    this.svg.setAttribute("viewBox", [x, y, width, height].join(" "));
    this.frame.classList.toggle("zoomed", this.scale > 1);
  }

  #under({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  #wheel(event) {
    const isPassingBy = event.timeStamp - lastScrolled < SCROLL_SETTLES_MS || (this.scale === 1 && event.deltaY >= 0);
    if (isPassingBy && !event.ctrlKey) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY, -40, 40) / 160), this.#under(event));
  }

  #move(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((each) => each !== event);
    if (other) {
      const span = (from) => Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY) || 1;
      this.zoomBy(span(event) / span(before), this.#under(other));
    } else {
      const from = this.#under(before), to = this.#under(event);
      this.#look({ x: this.centre.x + from.x - to.x, y: this.centre.y + from.y - to.y }, this.scale);
    }
  }
}

const zooms = new Map([...document.querySelectorAll(".map")].map((frame) => [frame, new Zoom(frame)]));
