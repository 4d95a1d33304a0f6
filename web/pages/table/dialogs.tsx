import { useEffect, useState } from "preact/hooks";
import { gameTitle } from "../../games/list";
import { identity } from "../../platform/api/identity";
import { t } from "../../text";
import { Dialog } from "../../ui/dialog";
import { onDemand } from "../common/on-demand";
import { PictureDialog } from "../common/picture-dialog";
import { PrivateLink } from "../common/private-link";
import { ProfileDialog } from "../common/profile-dialog";
import type * as Rules from "../common/rules";
import { ScoreSheet } from "../common/score-sheet";
import { ChatDialog } from "./chat";
import { ConfigureDialog } from "./configure-dialog";
import { EndMatchQuestion, HostControls, NewLinkOffer } from "./host-controls";
import { Invitation } from "./invitation";
import { LeaveQuestion } from "./leaving";
import { Menu } from "./menu";
import { People } from "./people";
import { rankedOf } from "./seats";
import type { DialogName, TableProps } from "./table-props";

const GameGuide = onDemand("rules", (part: typeof Rules) => part.GameGuide);

function Scores({ table }: TableProps) {
  const { matchId: id, handsPlayed: hands, state } = table;
  if (!id || hands === 0) return <p class="empty">{t.table.noHands}</p>;
  return (
    <ScoreSheet
      key={id}
      id={id}
      hands={hands}
      standings={rankedOf(table)}
      isLive={state === "playing"}
    />
  );
}

/** The result as it was on opening, since the host may choose another game meanwhile. */
function ResultPicture({ session, table, open }: TableProps) {
  const [result] = useState({
    id: table.matchId ?? "",
    // A bare nickname at the top would look like the winner's.
    title:
      table.name && table.name === table.owner.name
        ? t.table.tableOf(table.name)
        : table.name || table.code,
    club: table.club,
    game: table.game,
    form: table.form,
    hands: table.handsPlayed,
    standings: rankedOf(table),
    names: session.names.value,
  });
  return <PictureDialog result={result} onClose={() => open(null)} />;
}

/** A dialog closes when its purpose has gone, as when the owner takes the table back. */
function applies(dialog: DialogName, { table }: TableProps): boolean {
  if (dialog === "configure") return table.youHost && table.state === "waiting";
  if (dialog === "picture") return table.state === "waiting";
  if (dialog === "endMatch") return table.youHost && table.state === "playing";
  return table.youHost || (dialog !== "host" && dialog !== "newLink");
}

export function TableDialogs({ dialog, ...props }: TableProps & { dialog: DialogName | null }) {
  const { session, table } = props;
  const close = () => props.open(null);
  const isStale = dialog !== null && !applies(dialog, props);
  useEffect(() => {
    if (isStale) close();
  }, [isStale]);
  if (dialog === null || isStale) return null;
  if (dialog === "configure") return <ConfigureDialog {...props} />;
  if (dialog === "picture") return <ResultPicture {...props} />;
  if (dialog === "chat") return <ChatDialog session={session} onClose={close} />;
  if (dialog === "profile") {
    const player = identity.value;
    return player && <ProfileDialog player={player} onClose={close} />;
  }
  if (dialog === "privateLink") {
    const player = identity.value;
    return (
      <Dialog title={t.player.moveDevice} onClose={close}>
        {player && <PrivateLink player={player} />}
      </Dialog>
    );
  }
  const code = `${t.lobby.code} ${table.code}`;
  const { title, Body, shape } = {
    menu: { title: code, Body: Menu, shape: "menu" },
    invite: { title: code, Body: Invitation, shape: "" },
    scores: { title: t.table.scoreSheet, Body: Scores, shape: "wide" },
    rules: { title: gameTitle(table), Body: GameGuide, shape: "wide" },
    host: { title: t.room.hostControls, Body: HostControls, shape: "" },
    people: { title: t.people.title, Body: People, shape: "" },
    endMatch: { title: t.host.endMatchTitle, Body: EndMatchQuestion, shape: "" },
    newLink: { title: t.people.newLinkTitle, Body: NewLinkOffer, shape: "" },
    leave: { title: t.table.leaveTitle, Body: LeaveQuestion, shape: "" },
  }[dialog];
  return (
    <Dialog key={dialog} title={title} class={shape} onClose={close}>
      <Body {...props} />
    </Dialog>
  );
}
