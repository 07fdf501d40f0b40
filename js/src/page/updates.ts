/** Starts the service worker, and moves on to a newer release when that costs the player nothing. */

import { set } from "../ui/dom";
import type { Connection } from "./connection";

export async function keepForOffline(connection: Connection): Promise<void> {
  try {
    const workers = navigator.serviceWorker;
    let isOutdated = false;
    if (workers.controller) workers.addEventListener("controllerchange", () => (isOutdated = true));
    // A page on a home screen is seldom loaded again, so it does that itself while out of sight.
    document.addEventListener("visibilitychange", () => {
      const { state } = connection.traits;
      const isSafe = state.autosaved && connection.isStored;
      if (document.hidden && isOutdated && isSafe) location.reload();
      if (!document.hidden)
        workers
          .getRegistration()
          .then((own) => own?.update())
          .catch(() => {});
    });
    const registration = await workers.register("offline.js");
    const worker = registration.active ?? registration.installing ?? registration.waiting;
    const mark = (): void =>
      set(document.documentElement, { "data-offline": Boolean(registration.active) });
    worker?.addEventListener("statechange", mark);
    mark();
  } catch {
    // There is no HTTPS, or storage is refused. The page then needs the network at each visit.
  }
}
