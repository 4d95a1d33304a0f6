import type { ComponentChildren } from "preact";
import { goBack } from "../../platform/router";
import { t } from "../../text";
import { classes } from "../../ui/classes";
import { IconButton } from "../../ui/icon";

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
