// A club with someone in each position.
import { connect } from "./players.mjs";

export class Club {
  /** `people` has `owner`, and others whom it leaves outside. */
  static async found(server, people, name = "周五牌局") {
    const made = await server.api("POST", "/api/clubs", { ...people.owner, body: { name } });
    return Object.assign(new Club(), made, people, { server, path: `/api/clubs/${made.id}` });
  }

  /** With `owner`, `admin`, `member`, `removed` and `outsider`, and plain members named `others`. */
  static async gather(server, others = []) {
    const names = ["owner", "admin", "member", "removed", ...others];
    const people = {};
    for (const name of [...names, "outsider"]) people[name] = await server.addPlayer(name);
    const club = await Club.found(server, people);
    for (const name of names) await club.join(people[name]);
    await club.setRole(club.admin, "admin");
    await club.remove(club.removed);
    return club;
  }

  /** The same club, asked at another node. */
  at(server) {
    return Object.assign(new Club(), this, { server });
  }

  ask(who, method, path = "", body = undefined) {
    return this.server.api(method, this.path + path, { token: who.token, body });
  }

  /** "200", or such as "404 not_found". */
  async outcome(who, method, path = "", body = undefined) {
    return outcomeOf(await this.server.request(method, this.path + path, { ...who, body }));
  }

  view(who = this.owner) {
    return this.ask(who, "GET");
  }

  /** Each member as "name:role". */
  async roles(who) {
    return (await this.view(who)).members.map(({ name, role }) => `${name}:${role}`);
  }

  join(who, invite = this.invite) {
    return this.ask(who, "POST", "/members", { invite });
  }

  setRole({ id }, role) {
    return this.ask(this.owner, "PATCH", `/members/${id}`, { role });
  }

  remove({ id }, by = this.owner) {
    return this.ask(by, "DELETE", `/members/${id}`);
  }

  merge(from, into) {
    return this.ask(this.owner, "POST", `/members/${into.id}/merge`, { from: from.id });
  }

  /** The new table's code. */
  addTable(host, choices = {}) {
    return this.server.addTable(host, {
      game: "niuniu",
      turnSeconds: 300,
      club: this.id,
      ...choices,
    });
  }

  async seat(who, code) {
    const client = await connect(this.server, who, code);
    await client.call("Sit");
    await client.call("Ready", true);
    return client;
  }
}

export function outcomeOf({ status, body }) {
  return status < 300 ? `${status}` : `${status} ${body.error.code}`;
}

/** Why the client was disconnected, once it has been. */
export async function farewellOf(client) {
  await client.until(({ closed }) => closed);
  return client.closeError.message.replace(/^.*?error on close: /, "");
}
