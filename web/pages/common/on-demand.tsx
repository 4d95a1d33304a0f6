// Components that come with a part, and what stands in their place until it is here.
import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { loadPart } from "../../platform/parts";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { useRetry } from "../../ui/hooks";
import { Page } from "./page";

function Absent({ failures, onRetry }: { failures: number; onRetry(): void }) {
  // After an upgrade the server no longer has this page's parts, and only a fresh page helps.
  const mayBeOutdated = failures > 1;
  return (
    <div class="empty stack" role="alert">
      <p>{t.common.notLoaded}</p>
      {mayBeOutdated && <p class="help">{t.common.mayBeOutdated}</p>}
      <div class="button-row">
        <Button primary onClick={onRetry}>
          {t.common.retry}
        </Button>
        {mayBeOutdated && <Button onClick={() => location.reload()}>{t.common.reload}</Button>}
      </div>
    </div>
  );
}

type Frame = (standIn: ComponentChildren) => ComponentChildren;

/** For a part that is a page of its own. */
export const asPage: Frame = (standIn) => <Page title={t.common.brand}>{standIn}</Page>;

/** The component that `pick` takes from the exports of the part `name`. */
export function onDemand<Exports, Props extends object>(
  name: string,
  pick: (exports: Exports) => ComponentType<Props>,
  frame: Frame = (standIn) => standIn,
) {
  let Loaded: ComponentType<Props> | undefined;
  return function OnDemand(props: Props) {
    const [{ busy, failures }, setState] = useState({ busy: true, failures: 0 });
    const load = async (busy = true) => {
      setState({ busy, failures });
      Loaded = await loadPart<Exports>(name).then(pick, () => Loaded);
      setState({ busy: false, failures: failures + (Loaded ? 0 : 1) });
    };
    useEffect(() => {
      if (!Loaded) void load();
    }, []);
    useRetry(() => load(false), !Loaded && !busy && failures);
    if (Loaded) return <Loaded {...props} />;
    if (busy) return frame(<p class="empty">{t.common.loading}</p>);
    return frame(<Absent failures={failures} onRetry={() => load()} />);
  };
}
