import { identity } from "../../platform/api/identity";
import { t } from "../../text";
import { Dialog } from "../../ui/dialog";
import { ProfileDialog } from "../shared/profile-dialog";
import { ChatDialog } from "./chat";
import { HostControls } from "./host-controls";
import { Invitation } from "./invitation";
import { LeaveQuestion } from "./leaving";
import { Menu } from "./menu";
import { ScoreSheet } from "./score-sheet";
import type { DialogName, TableProps } from "./table-props";

export function TableDialogs({ dialog, ...props }: TableProps & { dialog: DialogName | null }) {
  const { session, table, game } = props;
  const close = () => props.open(null);
  if (dialog === null) return null;
  if (dialog === "chat") return <ChatDialog session={session} onClose={close} />;
  if (dialog === "profile") {
    // A table takes a new name from the next connection.
    const reconnect = () => session.hub.connect();
    const player = identity.value;
    return player && <ProfileDialog player={player} onRenamed={reconnect} onClose={close} />;
  }
  const code = `${t.lobby.code} ${table.code}`;
  const { title, Body, shape } = {
    menu: { title: code, Body: Menu, shape: "menu" },
    invite: { title: code, Body: Invitation, shape: "" },
    scores: { title: t.table.scoreSheet, Body: ScoreSheet, shape: "wide" },
    rules: { title: game.text.name, Body: game.Guide, shape: "wide" },
    host: { title: t.room.hostControls, Body: HostControls, shape: "" },
    leave: { title: t.table.leaveTitle, Body: LeaveQuestion, shape: "" },
  }[dialog];
  return (
    <Dialog key={dialog} title={title} class={shape} onClose={close}>
      <Body {...props} />
    </Dialog>
  );
}
