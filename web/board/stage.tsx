// The full screen on which a board is drawn. Boards measure in em, and the stage sets the font
// size at which their least room fits the window.
import { type ComponentChildren, createContext, type RefObject } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { classes } from "../ui/classes";

const LEAST_ROOM = { portrait: [24.4, 43], landscape: [50, 24.4] } as const;
const PLAIN_EM = 16;
/** How much of the room beyond the least goes into larger things rather than space between. */
const GROWTH = 0.55;

const sizeOf = (element: Element) => ({ width: element.clientWidth, height: element.clientHeight });

/** The stage itself is watched, since a web view that is turned tells its old size in `resize`. */
function useSize(stage: RefObject<HTMLElement>) {
  const [size, setSize] = useState(() => sizeOf(document.documentElement));
  useLayoutEffect(() => {
    const element = stage.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      const now = sizeOf(element);
      // A phone's keyboard shrinks the window, and the table should not turn sideways for it.
      const isTyping = document.activeElement?.matches(".text-input");
      setSize((before) => (isTyping && now.width === before.width ? before : now));
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return size;
}

/** In em. */
export interface Room {
  portrait: boolean;
  width: number;
  height: number;
}

const RoomContext = createContext<Room>({ portrait: true, width: 0, height: 0 });
export const useRoom = () => useContext(RoomContext);

interface Props {
  gameId: string;
  children: ComponentChildren;
  /** Lies under the board, and takes `dockHeight` from it, in portrait and in landscape. */
  dock?: ComponentChildren;
  dockHeight?: [number, number];
}

export function Stage({ gameId, children, dock, dockHeight = [0, 0] }: Props) {
  useLayoutEffect(() => {
    const { classList } = document.documentElement;
    classList.add("on-stage");
    return () => classList.remove("on-stage");
  }, []);

  const stage = useRef<HTMLElement>(null);
  const { width, height } = useSize(stage);
  const portrait = height > width * 0.9;
  const shape = portrait ? "portrait" : "landscape";
  const [leastWidth, leastHeight] = LEAST_ROOM[shape];
  const reserved = dockHeight[portrait ? 0 : 1];
  const fit = Math.min(width / leastWidth, height / (leastHeight + reserved));
  const em = fit > PLAIN_EM ? PLAIN_EM + (fit - PLAIN_EM) * GROWTH : fit;
  const room = { portrait, width: width / em, height: height / em - reserved };
  const roomy = room.height > leastHeight + 6;
  return (
    <main
      ref={stage}
      class={classes("stage night", gameId, shape, roomy && "roomy")}
      style={{ fontSize: `${em}px`, "--dock": `${reserved}em` }}
    >
      <RoomContext.Provider value={room}>
        <div class="stage-board">{children}</div>
        {dock}
      </RoomContext.Provider>
    </main>
  );
}
