// Searching and filtering the gallery.
const filters = byId("filters");
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function filterCards() {
  const { words, players, status, stage } = Object.fromEntries(new FormData(filters));
  const cards = [...document.querySelectorAll(".card")];
  for (const card of cards) {
    const facts = card.dataset, text = folded(`${card.textContent} ${facts.aliases ?? ""}`);
    card.hidden = !(
      folded(words).split(/\s+/).every((word) => text.includes(word))
      && (!players || facts.players?.split(" ").includes(players))
      && (!status || facts.status === status)
      && (!stage || facts.stage === stage)
    );
  }
  byId("found").value = `${cards.filter((card) => !card.hidden).length} of ${cards.length} shown`;
}

filters.addEventListener("input", filterCards);
filters.addEventListener("submit", (event) => event.preventDefault());
addEventListener("pageshow", filterCards);
