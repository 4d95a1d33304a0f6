import { launchFirefox } from "./firefox.mjs";
import { testMainJobs } from "./main-jobs.mjs";

await testMainJobs("Firefox", launchFirefox);
