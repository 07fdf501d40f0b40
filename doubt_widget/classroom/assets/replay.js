const { labels, frames } = JSON.parse(document.getElementById("game").textContent);
const [slider, story, places, run] = ["move", "story", "places", "run"].map((id) =>
  document.getElementById(id),
);
let timer = null;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function place(label, text, moved) {
  const cards = text.split(" ").filter(Boolean);
  const size = element("small", "", cards.length === 1 ? "1 card" : `${cards.length} cards`);
  const faces = cards.map((card) => element("span", /[♦♥]/.test(card) ? "card red" : "card", card));
  const name = element("div", "", label, size);
  return element("div", moved ? "place moved" : "place", name, element("div", "", ...faces));
}

function show(move) {
  slider.value = move;
  const [told, seat, cards] = frames[slider.valueAsNumber];
  story.textContent = told;
  places.replaceChildren(...labels.map((label, row) => place(label, cards[row], row === seat)));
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
