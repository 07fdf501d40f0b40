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
export function houseRules({ menu, setup, changed }: Draft): Section {
  const rules = menu.house_rules.map(({ key, title, text, excludes }): Section => {
    const tick = input({ type: "checkbox", "aria-describedby": `rule-${key}` }, ({ checked }) => {
      setup.house_rules = [
        ...setup.house_rules.filter((other) => other !== key),
        ...(checked ? [key] : []),
      ];
      changed();
    });
    const note = h("p.muted", { id: `rule-${key}` });

    function refresh(): void {
      const preset = menu.presets.find((preset) => preset.key === setup.preset);
      const included = Boolean(preset?.includes.includes(key));
      const replaced = excludes.some((other) => setup.house_rules.includes(other));
      const remark = replaced ? "A rule that you ticked replaces it." : "This game has it already.";
      tick.disabled = included;
      tick.checked = included ? !replaced : setup.house_rules.includes(key);
      write(note, included ? `${text} ${remark}` : text);
    }

    return { el: h("div.rule", {}, h("label.check", {}, tick, title), note), refresh };
  });

  function refresh(): void {
    for (const rule of rules) rule.refresh();
  }

  return { el: section("House rules", ...rules.map(({ el }) => el)), refresh };
}
