const CLEAR = "Clear for the next student";

function render({ model, el }) {
  function button(onPress) {
    const made = el.appendChild(document.createElement("button"));
    made.className = "jupyter-widgets jupyter-button widget-button";
    made.onclick = (click) => {
      const isSecondClick = click.detail > 1;
      if (!isSecondClick || made === back) onPress(model.get("page"));
    };
    made.onkeydown = (press) => {
      if (press.repeat && press.key === "Enter") press.preventDefault();
    };
    // Otherwise the notebook takes Enter for itself.
    made.dataset.lmSuppressShortcuts = "true";
    return made;
  }
  const back = button((page) => model.send({ page: page - 1 }));
  const next = button((page) => model.send({ page: page + 1 }));
  const clear = button(() => {
    if (clear.textContent === CLEAR) clear.textContent = "Press again to forget these guesses";
    else model.send({ page: 0, clear: true });
  });
  back.textContent = "Back";
  next.classList.add("mod-primary");
  clear.style.cssText = "margin-left: auto; width: auto";
  el.style.cssText = "display: flex; flex-wrap: wrap; width: 100%";

  function draw() {
    const [page, claims] = [model.get("page"), model.get("claims")];
    back.disabled = page === 0;
    next.disabled = page > claims;
    next.textContent = page === 0 ? "Begin" : page < claims ? "Next" : "Finish";
    clear.textContent = CLEAR;
    clear.style.display = page > claims ? "" : "none";
  }
  model.on("change:page", draw);
  draw();
}

export default { render };
