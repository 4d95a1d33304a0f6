import { useErrorBoundary } from "preact/hooks";
import type * as Club from "./pages/club/club-page";
import { Notice } from "./pages/common/notice";
import { asPage, onDemand } from "./pages/common/on-demand";
import type * as Rules from "./pages/common/rules";
import type * as History from "./pages/history";
import { barrierTo } from "./pages/lobby/barrier";
import { DevicePage } from "./pages/lobby/device-page";
import { LobbyPage } from "./pages/lobby/lobby-page";
import { RelinkPage } from "./pages/lobby/relink-page";
import { TablePage } from "./pages/table/table-page";
import { loadOffers } from "./platform/api/offers";
import { route } from "./platform/router";
import { t } from "./text";
import { useLoaded } from "./ui/hooks";
import { Toasts } from "./ui/toasts";

const ClubPage = onDemand("club", (part: typeof Club) => part.ClubPage, asPage);
const HistoryPage = onDemand("history", (part: typeof History) => part.HistoryPage, asPage);
const ReplayPage = onDemand("history", (part: typeof History) => part.ReplayPage, asPage);
const RulesPage = onDemand("rules", (part: typeof Rules) => part.RulesPage, asPage);

function CurrentPage() {
  const { page, subject, depth } = route.value;
  const barrier = barrierTo(page);
  if (barrier) return barrier;
  switch (page) {
    case "table":
      // A link to the table that is open is an arrival too: it may bring a new invite.
      return <TablePage key={`${subject} ${depth}`} code={subject} />;
    case "club":
      return <ClubPage key={subject} id={subject} />;
    case "hand":
      return <ReplayPage key={subject} id={subject} />;
    case "history":
      return <HistoryPage />;
    case "rules":
      return <RulesPage gameId={subject} />;
    case "device":
      return <DevicePage key={subject} token={subject} />;
    case "relink":
      return <RelinkPage key={subject} secret={subject} />;
    default:
      return <LobbyPage />;
  }
}

export function App() {
  const [crash] = useErrorBoundary((error) => console.error(error));
  useLoaded(loadOffers);
  if (crash) {
    return (
      <Notice title={t.common.crashed}>
        <button type="button" class="button primary" onClick={() => location.reload()}>
          {t.common.reload}
        </button>
      </Notice>
    );
  }
  return (
    <>
      <CurrentPage />
      <Toasts />
    </>
  );
}
