/** Prints a script that deletes from a page every built-in name that Safari on iOS 15.4 lacks. */

import { FOR_PHONES, lacking, mdn } from "./oldest.mjs";

const isMissing = (feature) => lacking(feature, { safari_ios: FOR_PHONES.safari_ios }).length > 0;

const names = Object.entries({ ...mdn.api, ...mdn.javascript.builtins }).flatMap(
  ([owner, entry]) => {
    if (isMissing(entry)) return [["Window", owner]];
    const members = Object.keys(entry).filter((member) => isMissing(entry[member]));
    return members.map((member) => [owner, member.replace(/_static$/, "")]);
  },
);

console.log(`for (const [owner, name] of ${JSON.stringify(names)}) {
  const holders = owner === "Window" ? [window] : [window[owner], window[owner]?.prototype];
  for (const holder of holders) if (holder) delete holder[name];
}`);
