/** Keeps the screen from dimming and locking, where the browser allows it: on HTTPS or loopback. */

/** Returns the function that turns it on and off. */
export function wakeLock(signal: AbortSignal): (isWanted: boolean) => void {
  let isWanted = false;
  let isAsking = false;
  let lock: WakeLockSentinel | undefined;

  async function update(): Promise<void> {
    const isHeld = lock?.released === false;
    if (isAsking || isHeld === isWanted) return;
    if (!isWanted) return lock?.release();
    isAsking = true;
    // It is refused in a hidden tab, on a low battery, and by Safari until the first tap.
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    isAsking = false;
    if (!isWanted) lock?.release();
  }

  function want(value: boolean): void {
    if (value === isWanted) return;
    isWanted = value;
    update();
  }

  // A page loses its lock whenever it is hidden.
  for (const type of ["visibilitychange", "click"]) {
    document.addEventListener(type, update, { signal });
  }
  signal.addEventListener("abort", () => want(false));
  return want;
}
