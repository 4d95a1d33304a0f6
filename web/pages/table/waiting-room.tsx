import { t } from "../../text";
import { Button } from "../../ui/button";
import { IconButton } from "../../ui/icon";
import { Name } from "../../ui/name";
import { Page } from "../shared/page";
import { ChatButton } from "./chat";
import { Invitation } from "./invitation";
import { requestLeave } from "./leaving";
import { RuleChips } from "./rule-chips";
import { SeatList } from "./seat-list";
import { StartControls } from "./start-controls";
import type { TableProps } from "./table-props";

const RECENT_LINES = 3;

export function WaitingRoom(props: TableProps) {
  const { session, table, game, open } = props;
  const tools = (
    <>
      <ChatButton session={session} onClick={() => open("chat")} />
      <IconButton icon="menu" label={t.table.menu} onClick={() => open("menu")} />
    </>
  );
  return (
    <Page title={table.name} class="room" tools={tools} onBack={() => requestLeave(props)}>
      <section class={`room-banner night ${game.id}`}>
        <div>
          <p class="help">
            {game.text.name} · {t.lobby.code}
          </p>
          <p class="room-code">{table.code}</p>
        </div>
        <Button primary icon="invite" onClick={() => open("invite")}>
          {t.room.invite}
        </Button>
        <RuleChips table={table} game={game} />
      </section>
      <div class="room-seats stack">
        <SeatList {...props} />
        {table.handsPlayed > 0 && (
          <Button class="plain" icon="sheet" onClick={() => open("scores")}>
            {t.table.scoreSheet}
          </Button>
        )}
        <ul class="room-chat">
          {session.chat.lines.value.slice(-RECENT_LINES).map(({ id, name, text }) => (
            <li key={id}>
              <Name>{name}</Name>
              <bdi>{text}</bdi>
            </li>
          ))}
        </ul>
      </div>
      <div class="room-invitation panel">
        <Invitation table={table} game={game} />
      </div>
      <StartControls {...props} />
    </Page>
  );
}
