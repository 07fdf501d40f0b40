/** The new game dialog's preset and house rules. */

import { button, h, set, write } from "../dom";
import { input } from "../widgets";
import { type Draft, type Section, section } from "./draft";

export function presetChoice({ menu, setup, changed }: Draft): Section {
  const note = h("p.muted");
  const choices = menu.presets.map(({ key, title }) =>
    button(title, () => {
      setup.preset = key;
      changed();
    }),
  );

  function refresh(): void {
    for (const [index, choice] of choices.entries()) {
      set(choice, { "aria-pressed": menu.presets[index]?.key === setup.preset });
    }
    write(note, menu.presets.find(({ key }) => key === setup.preset)?.text ?? "");
  }

  return { el: section("Game", h("div.segments", {}, ...choices), note), refresh };
}

/** Rules that exclude each other may both be ticked: the kernel explains why that cannot be. */
export function houseRules({ menu, setup, changed }: Draft): HTMLElement {
  const rules = menu.house_rules.map(({ key, title, text }) => {
    const attributes = {
      type: "checkbox",
      checked: setup.house_rules.includes(key),
      "aria-describedby": `rule-${key}`,
    };
    const tick = input(attributes, ({ checked }) => {
      setup.house_rules = [
        ...setup.house_rules.filter((other) => other !== key),
        ...(checked ? [key] : []),
      ];
      changed();
    });
    return h(
      "div.rule",
      {},
      h("label.check", {}, tick, title),
      h("p.muted", { id: `rule-${key}` }, text),
    );
  });
  return section("House rules", ...rules);
}
