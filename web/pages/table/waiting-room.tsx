import { gameTitle } from "../../games/list";
import { links } from "../../platform/router";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { IconButton } from "../../ui/icon";
import { Who } from "../../ui/name";
import { Page } from "../common/page";
import { ChatButton } from "./chat";
import { Invitation } from "./invitation";
import { requestLeave } from "./leaving";
import { RuleChips } from "./rule-chips";
import { SeatList } from "./seat-list";
import { hasResult } from "./seats";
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
    <Page
      title={table.name || table.code}
      class="room"
      tools={tools}
      onBack={() => requestLeave(props)}
    >
      <section class={`room-banner night ${game.id}`}>
        <div>
          <p class="help">
            {gameTitle(table)} · {t.lobby.code}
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
        {table.watchers > 0 && (
          <p class="help room-watchers">
            {t.people.watching(session.names.value.list(table.spectators))}
          </p>
        )}
        <div class="room-links">
          <Button class="plain" icon="people" onClick={() => open("people")}>
            {t.people.title}
          </Button>
          {table.youHost && !table.quick && (
            <Button class="plain" icon="turn" onClick={() => open("configure")}>
              {t.host.configure}
            </Button>
          )}
          {table.handsPlayed > 0 && (
            <Button class="plain" icon="sheet" onClick={() => open("scores")}>
              {t.table.scoreSheet}
            </Button>
          )}
          {hasResult(table) && (
            <Button class="plain" icon="share" onClick={() => open("picture")}>
              {t.table.picture}
            </Button>
          )}
          {table.club && (
            <a class="button plain" href={links.club(table.club)}>
              {t.club.back}
            </a>
          )}
        </div>
        <ul class="room-chat">
          {session.chat.lines.value.slice(-RECENT_LINES).map((line) => (
            <li key={line.number}>
              <Who person={line} />
              <bdi>{line.text}</bdi>
            </li>
          ))}
        </ul>
      </div>
      <div class="room-invitation panel">
        <Invitation table={table} />
      </div>
      <StartControls {...props} />
    </Page>
  );
}
