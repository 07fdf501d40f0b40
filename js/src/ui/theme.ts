/** Follows the host's light or dark theme. Each host announces it in its own way. */

const DARK = '.dark, .dark-theme, .vscode-dark, [data-theme="dark"], [theme="dark"]';

function isDark(host: HTMLElement, system: MediaQueryList): boolean {
  const { body, documentElement } = document;
  if (body.dataset.jpThemeLight) return body.dataset.jpThemeLight === "false";
  if (body.matches(DARK) || documentElement.matches(DARK)) return true;
  const scheme = getComputedStyle(host).colorScheme ?? "";
  return scheme.includes("dark") && (!scheme.includes("light") || system.matches);
}

/** Keeps `data-theme` on the root in step with the page around `host`. */
export function followTheme(host: HTMLElement, root: HTMLElement, signal: AbortSignal): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const forced = matchMedia("(forced-colors: active)");
  const update = (): void => {
    // A high-contrast theme sets the ground behind our charts, whatever the host says.
    const dark = forced.matches ? system.matches : isDark(host, system);
    root.dataset.theme = dark ? "dark" : "light";
  };
  const observer = new MutationObserver(update);
  for (const element of [document.body, document.documentElement]) {
    observer.observe(element, { attributes: true });
  }
  for (const query of [system, forced]) query.addEventListener("change", update, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  update();
  // Some hosts attach the element only after it is rendered.
  requestAnimationFrame(update);
}
