import { fill, h } from "../dom";
import { KEYS, keyList } from "../keyboard";
import type { Snapshot } from "../protocol";
import type { Part } from "../table";

export function help(): Part {
  const el = h("div.content.help", { tabindex: 0 });
  function draw({ rules }: Snapshot): void {
    fill(el, rules, () => [
      h(
        "div",
        {},
        h("h3", {}, rules.name),
        h(
          "dl",
          {},
          ...rules.help.flatMap(({ heading, text }) => [h("dt", {}, heading), h("dd", {}, text)]),
        ),
      ),
      h("div", {}, h("h3", {}, "Keys"), h("ul.all-keys", {}, ...keyList(KEYS))),
    ]);
  }
  return { el, draw };
}
