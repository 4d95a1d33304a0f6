import { Button } from "../../ui/button";
import { useTask } from "../../ui/hooks";

/** Something that can be done about a person, with a line on what follows. */
export function Measure({ label, help, act }: { label: string; help: string; act(): unknown }) {
  const run = useTask();
  return (
    <div class="measure">
      <Button onClick={() => run(async () => act())}>{label}</Button>
      <p class="help">{help}</p>
    </div>
  );
}
