import { useEffect, useRef } from "preact/hooks";
import type { GameView } from "../platform/api/types";

/**
 * Tells of the latest move, unless it was made before the board came up. `before` is the view in
 * which it was made, or null after a jump, as when a lost connection comes back.
 */
export function useMoves<View extends GameView>(view: View, onMove: (before: View | null) => void) {
  const latest = useRef(view);
  useEffect(() => {
    const before = latest.current;
    latest.current = view;
    if (view.last && view.seq !== before.seq) onMove(view.seq === before.seq + 1 ? before : null);
  }, [view.seq]);
}
