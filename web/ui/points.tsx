import { signed } from "../text";
import { classes } from "./classes";

/** `digits` is how many there is room for. A longer number is rounded, and whole in its title. */
export function Points({ value, digits = 7 }: { value: number; digits?: number }) {
  const [shown, exact] = [signed(value, digits), signed(value)];
  return (
    <span
      class={classes("points", value > 0 && "up", value < 0 && "down")}
      title={shown === exact ? undefined : exact}
    >
      {shown}
    </span>
  );
}
