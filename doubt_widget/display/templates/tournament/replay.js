const frames = JSON.parse(document.getElementById("frames").textContent);
const [slider, story, places, run] = ["move", "story", "places", "run"].map((id) =>
  document.getElementById(id),
);
let timer = null;

function fill(place, text, moved) {
  const cards = text.split(" ").filter(Boolean);
  const faces = cards.map((card) => document.getElementById(`card-${card}`).content.cloneNode(true));
  place.querySelector("small").textContent = cards.length === 1 ? "1 card" : `${cards.length} cards`;
  place.querySelector(".cards").replaceChildren(...faces);
  place.classList.toggle("moved", moved);
}

function show(move) {
  slider.value = move;
  const [told, seat, cards] = frames[slider.valueAsNumber];
  story.textContent = told;
  cards.forEach((text, row) => fill(places.children[row], text, row === seat));
  if (slider.value === slider.max) setRunning(false);
}

function setRunning(running) {
  clearInterval(timer);
  timer = running ? setInterval(() => show(slider.valueAsNumber + 1), 1200) : null;
  run.textContent = running ? "Pause" : "Watch";
}

slider.max = frames.length - 1;
slider.oninput = () => show(slider.value);
run.onclick = () => setRunning(timer === null);
document.getElementById("back").onclick = () => show(slider.valueAsNumber - 1);
document.getElementById("next").onclick = () => show(slider.valueAsNumber + 1);
show(0);
