import { render } from "preact";
import { App } from "./app";
import { followCluster } from "./platform/api/nodes";
import { keepPlayer } from "./platform/api/player";

followCluster();

const root = document.getElementById("app");
void keepPlayer().then(() => root && render(<App />, root));
