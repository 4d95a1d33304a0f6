import { render } from "preact";
import { App } from "./app";
import { followCluster } from "./platform/api/nodes";

followCluster();

const root = document.getElementById("app");
if (root) render(<App />, root);
