// What every page has. Text from a title or a game reaches a page only as text nodes, through `element`.
const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

for (const box of document.querySelectorAll(".scroll")) {
  const hint = element("p", "scroll-hint", "scroll sideways for more →");
  const update = () => {
    hint.hidden = box.scrollWidth <= box.clientWidth + 1;
    box.classList.toggle("more", box.scrollLeft + box.clientWidth < box.scrollWidth - 1);
  };
  box.before(hint);
  box.addEventListener("scroll", update);
  const observer = new ResizeObserver(() => requestAnimationFrame(update));
  [box, box.firstElementChild].forEach((each) => observer.observe(each));
  update();
}
