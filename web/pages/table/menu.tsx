import { links } from "../../platform/router";
import { soundOn } from "../../platform/settings";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Switch } from "../../ui/fields";
import { Icon } from "../../ui/icon";
import { LanguageButton } from "../../ui/language-button";
import { requestLeave, standAndWatch } from "./leaving";
import { RuleChips } from "./rule-chips";
import { ownSeat } from "./seats";
import type { TableProps } from "./table-props";

export function Menu(props: TableProps) {
  const { table, game, open } = props;
  const seat = ownSeat(table);
  const stand = () => {
    open(null);
    void standAndWatch(props);
  };
  return (
    <>
      <RuleChips table={table} game={game} />
      <div class="menu-grid">
        <Button icon="sheet" onClick={() => open("scores")}>
          {t.table.scoreSheet}
        </Button>
        <Button icon="invite" onClick={() => open("invite")}>
          {t.room.invite}
        </Button>
        <Button icon="people" onClick={() => open("people")}>
          {t.people.title}
        </Button>
        <Button icon="book" onClick={() => open("rules")}>
          {t.common.rules}
        </Button>
        <Button icon="person" onClick={() => open("profile")}>
          {t.player.profile}
        </Button>
        {table.club && (
          <a class="button" href={links.club(table.club)}>
            <Icon name="chart" />
            {t.club.back}
          </a>
        )}
        {table.youHost && (
          <Button icon="lock" onClick={() => open("host")}>
            {t.room.hostControls}
          </Button>
        )}
        {seat && !seat.leaving && (
          <Button icon="eye" onClick={stand}>
            {t.room.stand}
          </Button>
        )}
      </div>
      <Switch
        label={t.table.sound}
        checked={soundOn.value}
        onChange={(checked) => {
          soundOn.value = checked;
        }}
      />
      {game.Settings && <game.Settings />}
      <div class="button-row">
        <LanguageButton />
        <Button icon="leave" onClick={() => requestLeave(props)}>
          {t.table.leave}
        </Button>
      </div>
    </>
  );
}
