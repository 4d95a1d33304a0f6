// The forms of Dou Dizhu on PostgreSQL.
import { after } from "node:test";
import { Cluster } from "../support/cluster.mjs";
import { testForms } from "../support/forms.mjs";
import { Postgres } from "../support/postgres.mjs";

const postgres = await Postgres.start();
const cluster = await Cluster.start(postgres, 1);
after(async () => {
  await cluster.stop();
  await postgres.remove();
});

testForms(cluster.nodes[0]);
