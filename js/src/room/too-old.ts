/** Tells whether the page has turned this browser away. */

/**
 * Whether the page's own style sheet shows its sentence for browsers that are too old. The test
 * is made there because the very oldest cannot run this script at all.
 */
export const isBrowserTooOld = (): boolean =>
  Boolean(document.getElementById("too-old")?.offsetHeight);
