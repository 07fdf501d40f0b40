/** What the browser keeps between visits: the data folder, and the settings. It may refuse to. */

import type { Changeable } from "../table/state/host";
import type { Update, Visit } from "./frames";

const FILE = "doubt-widget file ";
/** play/start.js reads the language from here too. */
const SETTINGS = "doubt-widget settings";
const UNPLAYED = "doubt-widget unplayed";
const GUIDED = "doubt-widget guided";

/** Runs the job on the browser's storage, and says whether it was allowed to. */
function attempt(job: (storage: Storage) => void): boolean {
  try {
    job(localStorage);
    return true;
  } catch {
    return false;
  }
}

function settings(): Visit["settings"] {
  let kept = {};
  attempt((storage) => {
    kept = { ...JSON.parse(storage.getItem(SETTINGS) ?? "{}") };
  });
  return kept;
}

export function recall(): Omit<Visit, "query" | "languages"> {
  const kept = { settings: settings(), files: {} as Visit["files"], unplayed: "", is_new: true };
  attempt((storage) => {
    kept.unplayed = storage.getItem(UNPLAYED) ?? "";
    kept.is_new = !storage.getItem(GUIDED);
    for (const key of Object.keys(storage).filter((key) => key.startsWith(FILE))) {
      kept.files[key.slice(FILE.length)] = storage.getItem(key) ?? "";
    }
  });
  return kept;
}

export function keepSetting(name: keyof Changeable, value: unknown): void {
  // A visit starts running, and with the cards hidden.
  if (name === "paused" || name === "xray") return;
  attempt((storage) => storage.setItem(SETTINGS, JSON.stringify({ ...settings(), [name]: value })));
}

export const keepUnplayed = (query: string): boolean =>
  attempt((storage) => storage.setItem(UNPLAYED, query));

export const markGuided = (): boolean => attempt((storage) => storage.setItem(GUIDED, "yes"));

/** Changes to the data folder that the browser has yet to take. */
const owed = new Map<string, string | null>();

/** Says whether all is stored. No file goes until every new one is in, so nothing is lost. */
export function keepFiles(changes: Update["files"]): boolean {
  for (const [name, text] of Object.entries(changes)) owed.set(name, text);
  return (
    !owed.size ||
    attempt((storage) => {
      for (const [name, text] of owed) if (text !== null) storage.setItem(FILE + name, text);
      for (const [name, text] of owed) if (text === null) storage.removeItem(FILE + name);
      owed.clear();
    })
  );
}
