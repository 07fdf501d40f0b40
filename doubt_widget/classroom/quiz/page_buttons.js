function render({ model, el }) {
  function button(label, message) {
    const made = el.appendChild(document.createElement("button"));
    made.className = "jupyter-widgets jupyter-button widget-button";
    made.textContent = label;
    made.onclick = (click) => {
      const isSecondClick = click.detail > 1;
      if (!isSecondClick || made === back) model.send(message(model.get("page")));
    };
    made.onkeydown = (press) => {
      if (press.repeat && press.key === "Enter") press.preventDefault();
    };
    // Otherwise the notebook takes Enter for itself.
    made.dataset.lmSuppressShortcuts = "true";
    return made;
  }
  const back = button("Back", (page) => ({ page: page - 1 }));
  const next = button("Begin", (page) => ({ page: page + 1 }));
  const clear = button("Clear for the next student", () => ({ page: 0, clear: true }));
  next.classList.add("mod-primary");
  clear.style.cssText = "margin-left: auto; width: auto";
  el.style.cssText = "display: flex; flex-wrap: wrap";

  function draw() {
    const [page, claims] = [model.get("page"), model.get("claims")];
    back.disabled = page === 0;
    next.disabled = page > claims;
    next.textContent = page === 0 ? "Begin" : page < claims ? "Next" : "Finish";
    clear.style.display = page > claims ? "" : "none";
  }
  model.on("change:page", draw);
  draw();
}

export default { render };
