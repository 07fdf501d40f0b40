// Chooses what the waiting page shows, and loads the game. Even an old browser can read this.
(function () {
  var root = document.documentElement;
  var query = location.search.toLowerCase();
  function asked(field) {
    return (query.match("[?&]" + field + "=([a-z_]+)") || [])[1];
  }
  function fail(problem) {
    root.setAttribute("data-problem", problem);
  }

  var wanted = [asked("language")];
  try {
    wanted.push(JSON.parse(localStorage.getItem("doubt-widget settings")).language);
  } catch (nothingIsStored) {}
  var known = {{ LANGUAGES|tojson }};
  root.lang = wanted.concat(navigator.languages || [], "en").map(function (tag) {
    return String(tag).toLowerCase().split("-")[0];
  }).filter(function (code) {
    return known.indexOf(code) >= 0;
  })[0];

  var goals = document.querySelectorAll(".goal");
  var isKnown = document.querySelector('.goal[data-rules="' + asked("rules") + '"]');
  for (var i = 0; isKnown && i < goals.length; i++) {
    goals[i].hidden = goals[i].getAttribute("data-rules") !== asked("rules");
  }
  if (window.top !== window) root.setAttribute("data-framed", "");

  if (location.protocol === "file:") return fail("file");
  if (!(window.WebAssembly && window.Worker && window.CSS && CSS.supports("height", "1dvh"))) {
    return fail("browser");
  }
  var script = document.createElement("script");
  script.type = "module";
  script.src = {{ (sources.app ~ "page.js")|tojson }};
  script.onerror = function () {
    fail("download");
  };
  document.head.appendChild(script);
})();
