// Gives a member the line of the player whom they were before.
import { useContext, useState } from "preact/hooks";
import { clubs, type Member } from "../../platform/api/clubs";
import type { Person } from "../../platform/api/types";
import { errorText, t } from "../../text";
import { Avatar } from "../../ui/avatar";
import { Dialog } from "../../ui/dialog";
import { useLoaded } from "../../ui/hooks";
import { Company, Who } from "../../ui/name";
import { Points } from "../../ui/points";
import { showToast } from "../../ui/toasts";
import { Question } from "../common/question";
import { type ClubProps, outranks } from "./club-props";
import { text } from "./text";

type Props = ClubProps & { member: Member };

/** Each with their hands and points, which is what tells the old line from a namesake's. */
function Candidates({ club, member, onPick }: Props & { onPick(old: Person): void }) {
  const { value, error } = useLoaded(() => clubs.standings(club.id, {}));
  if (!value) return <p class="empty">{error ? errorText(error) : t.common.loading}</p>;
  const isNamesake = ({ name }: Person) => Number(name === member.name);
  const people = [
    ...club.members.filter((other) => outranks(club, other)),
    ...club.former.filter(({ mergedInto }) => !mergedInto),
  ]
    .filter(({ id }) => id !== member.id)
    .sort((a, b) => isNamesake(b) - isNamesake(a));
  if (people.length === 0) return <p class="empty">{text.members.mergeNobody}</p>;
  return (
    <ul class="ranks">
      {people.map((person) => {
        const line = value.standings.find(({ id }) => id === person.id);
        return (
          <li key={person.id}>
            <button type="button" class="rank" onClick={() => onPick(person)}>
              <Avatar {...person} />
              <span class="rank-name">
                <Who person={person} />
                <span class="help">{t.common.hands(line?.hands ?? 0)}</span>
              </span>
              <Points value={line?.points ?? 0} />
            </button>
          </li>
        );
      })}
    </ul>
  );
}

export function MergeDialog({ onClose, ...props }: Props & { onClose(): void }) {
  const { club, refresh, member } = props;
  const [old, setOld] = useState<Person | null>(null);
  const names = useContext(Company);
  const merge = async ({ id }: Person) => {
    await clubs.merge(club.id, member.id, id);
    showToast(text.members.merged);
    onClose();
    await refresh();
  };
  return (
    <Dialog key={old?.id} title={text.members.merge} onClose={onClose}>
      {old ? (
        <Question
          lines={[text.members.mergeQuestion(names.of(old), names.of(member))]}
          yes={text.members.mergeYes}
          onYes={() => merge(old)}
          onNo={() => setOld(null)}
        />
      ) : (
        <>
          <p>{text.members.mergePick(names.of(member))}</p>
          <Candidates {...props} onPick={setOld} />
        </>
      )}
    </Dialog>
  );
}
