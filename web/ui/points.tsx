import { signed } from "../text";
import { classes } from "./classes";

export function Points({ value }: { value: number }) {
  return (
    <span class={classes("points", value > 0 && "up", value < 0 && "down")}>{signed(value)}</span>
  );
}
