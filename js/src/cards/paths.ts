/** Moves and scales SVG path data. That is quicker to draw than a `transform` on each shape. */

/** Where a shape's origin goes, and how it grows. A negative scale turns it upside down. */
export type Placement = [x: number, y: number, scale: number];

/** What each number of a command is: an x, a y, a radius, or something that stays as it is. */
const ROLES: Record<string, string> = { H: "x", V: "y", A: "rr---xy" };

/** The outline `d` at each of the placements, as the data of one path. */
export function placed(d: string, ...placements: Placement[]): string {
  return placements.map((placement) => move(d, placement)).join("");
}

function move(d: string, [x, y, scale]: Placement): string {
  return d.replace(/([a-z])([^a-z]*)/gi, (_, command: string, numbers: string) => {
    // A command in lower case is relative to the last point, so it is only scaled.
    const [dx, dy] = command === command.toUpperCase() ? [x, y] : [0, 0];
    const pattern = ROLES[command.toUpperCase()] ?? "xy";
    const moved = (numbers.match(/-?\d*\.?\d+/g) ?? []).map(Number).map((value, index) => {
      const role = pattern[index % pattern.length];
      if (role === "x") return value * scale + dx;
      if (role === "y") return value * scale + dy;
      return role === "r" ? value * Math.abs(scale) : value;
    });
    return command + moved.map((value) => Number(value.toFixed(2))).join(" ");
  });
}
