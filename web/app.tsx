import { useErrorBoundary } from "preact/hooks";
import { HistoryPage } from "./pages/history/history-page";
import { ReplayPage } from "./pages/history/replay-page";
import { DevicePage } from "./pages/lobby/device-page";
import { LobbyPage } from "./pages/lobby/lobby-page";
import { RulesPage } from "./pages/lobby/rules-page";
import { Notice } from "./pages/shared/notice";
import { TablePage } from "./pages/table/table-page";
import { route } from "./platform/router";
import { t } from "./text";
import { Toasts } from "./ui/toasts";

function CurrentPage() {
  const { page, subject } = route.value;
  switch (page) {
    case "table":
      return <TablePage key={subject} code={subject} />;
    case "hand":
      return <ReplayPage key={subject} id={subject} />;
    case "history":
      return <HistoryPage />;
    case "rules":
      return <RulesPage gameId={subject} />;
    case "device":
      return <DevicePage key={subject} token={subject} />;
    default:
      return <LobbyPage />;
  }
}

export function App() {
  const [crash] = useErrorBoundary((error) => console.error(error));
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
