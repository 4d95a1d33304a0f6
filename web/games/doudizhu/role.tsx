import { classes } from "../../ui/classes";
import { text } from "./text";
import type { DoudizhuView } from "./types";

export function Role({ view, seat }: { view: DoudizhuView; seat: number }) {
  if (view.landlord === null) return null;
  const isLandlord = seat === view.landlord;
  return (
    <span class={classes("seal role", !isLandlord && "modest")}>
      {text.roles[isLandlord ? "landlord" : "farmer"]}
      {view.seats[seat]?.doubled && " ×2"}
    </span>
  );
}
