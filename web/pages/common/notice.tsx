import type { ComponentChildren } from "preact";
import { Fan } from "../../cards/card-view";
import { links } from "../../platform/router";
import { t } from "../../text";
import { LanguageButton } from "../../ui/language-button";

interface Props {
  title: string;
  /** The lobby would only show the same again. */
  isDeadEnd?: boolean;
  children?: ComponentChildren;
}

/** A whole screen that says one thing. */
export function Notice({ title, isDeadEnd, children }: Props) {
  return (
    <main class="notice night">
      <div class="notice-sheet paper">
        <Fan cards={[null, null, null]} />
        <h1>{title}</h1>
        {children}
        <div class="button-row">
          {!isDeadEnd && (
            <a class="button plain" href={links.lobby}>
              {t.common.toLobby}
            </a>
          )}
          <LanguageButton />
        </div>
      </div>
    </main>
  );
}
