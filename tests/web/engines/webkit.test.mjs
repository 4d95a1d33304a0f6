import { testMainJobs } from "./main-jobs.mjs";
import { launchWebKit } from "./webkit.mjs";

await testMainJobs("WebKit", launchWebKit);
