import { render } from "preact";
import { App } from "./app";
import { offerPlayerToHomeScreen } from "./platform/api/home-screen";
import { followCluster } from "./platform/api/nodes";
import { keepPlayer } from "./platform/api/player";
import { guardTaps } from "./ui/tap-guard";

followCluster();
void offerPlayerToHomeScreen();
guardTaps(document.body);

const root = document.getElementById("app");
void keepPlayer().then(() => root && render(<App />, root));
