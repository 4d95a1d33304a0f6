import "./history.css";

export { HistoryPage } from "./history-page";
export { ReplayPage } from "./replay-page";
