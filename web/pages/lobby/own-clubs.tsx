import { clubs } from "../../platform/api/clubs";
import { links } from "../../platform/router";
import { t } from "../../text";
import { useLoaded } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { Name } from "../../ui/name";
import { POLL_MS, useVisibleTicks } from "../common/polling";

export function OwnClubs() {
  const { value } = useLoaded(clubs.own, useVisibleTicks(4 * POLL_MS));
  if (!value?.clubs.length) return null;
  return (
    <section class="own-tables" aria-label={t.club.own}>
      <ul class="table-rows">
        {value.clubs.map(({ id, name }) => (
          <li key={id}>
            <a class="table-row panel" href={links.club(id)}>
              <span class="game-mark night club-mark">
                <Icon name="people" />
              </span>
              <div>
                <b>
                  <Name>{name}</Name>
                </b>
                <p class="help">{t.club.summary}</p>
              </div>
              <Icon name="forward" />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
