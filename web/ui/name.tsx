import { displayName } from "../text";

/** Isolated, so that a name written from right to left does not turn its neighbours round. */
export const Name = ({ children }: { children: string }) => (
  <bdi class="name">{displayName(children)}</bdi>
);
