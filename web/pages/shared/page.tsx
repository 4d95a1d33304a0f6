import type { ComponentChildren } from "preact";
import { Fan } from "../../cards/card-view";
import { goBack, links } from "../../platform/router";
import { t } from "../../text";
import { classes } from "../../ui/classes";
import { IconButton } from "../../ui/icon";
import { LanguageButton } from "../../ui/language-button";

interface PageProps {
  title: string;
  class?: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
  onBack?(): void;
}

/** A scrolling page on paper, under a title and a way back. */
export function Page({ title, class: extra, tools, children, onBack = goBack }: PageProps) {
  return (
    <main class={classes("page", extra)}>
      <div class="page-head">
        <IconButton icon="back" label={t.common.back} onClick={onBack} />
        <h1>
          <bdi>{title}</bdi>
        </h1>
        {tools}
      </div>
      {children}
    </main>
  );
}

/** A whole screen that says one thing. */
export function Notice({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <main class="notice night">
      <div class="notice-sheet paper">
        <Fan cards={[null, null, null]} />
        <h1>{title}</h1>
        {children}
        <div class="button-row">
          <a class="button plain" href={links.lobby}>
            {t.common.toLobby}
          </a>
          <LanguageButton />
        </div>
      </div>
    </main>
  );
}
