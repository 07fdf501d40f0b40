/** Moves SVG path data by arithmetic. The browser tracks each `transform` in every frame. */

/** Where a shape's origin goes, and how it grows. A negative scale turns it upside down. */
export type Placement = [x: number, y: number, scale: number];

/** What each number of a command is: an x, a y, a radius, or something that stays as it is. */
const roles = (command: string): string =>
  ({ H: "x", V: "y", A: "rr---xy" })[command.toUpperCase()] ?? "xy";

/** The outline `d` at each of the placements, as the data of one path. */
export function placed(d: string, ...placements: Placement[]): string {
  return placements.map((placement) => move(d, placement)).join("");
}

function move(d: string, [x, y, scale]: Placement): string {
  return d.replace(/([a-z])([^a-z]*)/gi, (_, command: string, numbers: string) => {
    const [dx, dy] = command === command.toUpperCase() ? [x, y] : [0, 0];
    const pattern = roles(command);
    const moved = (numbers.match(/-?\d*\.?\d+/g) ?? []).map(Number).map((value, index) => {
      const role = pattern[index % pattern.length];
      if (role === "x" || role === "y") return value * scale + (role === "x" ? dx : dy);
      return role === "r" ? value * Math.abs(scale) : value;
    });
    return command + moved.map((value) => Number(value.toFixed(2))).join(" ");
  });
}
