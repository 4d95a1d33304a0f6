// Who is in the club, and what its admins may do about each of them.
import { useContext, useState } from "preact/hooks";
import { clubs, type FormerMember, type Member, type Role } from "../../platform/api/clubs";
import { t } from "../../text";
import { Avatar } from "../../ui/avatar";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { useTask } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { Company, Who } from "../../ui/name";
import { showToast } from "../../ui/toasts";
import { isMe } from "../common/me";
import { Measure } from "../common/measure";
import { Question } from "../common/question";
import { type ClubProps, outranks, youRun } from "./club-props";
import { MergeDialog } from "./merge-dialog";
import { text } from "./text";

type MemberProps = ClubProps & { member: Member };

function Measures(props: MemberProps) {
  const { club, refresh, member } = props;
  const [step, setStep] = useState<"remove" | "handOver" | "merge" | null>(null);
  const name = useContext(Company).of(member);
  const words = text.members;
  const back = () => setStep(null);
  const setRole = (role: Role) => clubs.setRole(club.id, member.id, role).then(refresh).then(back);

  if (step === "remove") {
    return (
      <Question
        lines={[words.removeQuestion(name), words.newName]}
        yes={words.remove}
        onYes={() => clubs.remove(club.id, member.id).then(refresh)}
        onNo={back}
      />
    );
  }
  if (step === "handOver") {
    return (
      <Question
        lines={[words.handOverQuestion(name)]}
        yes={words.handOver}
        onYes={() => setRole("owner")}
        onNo={back}
      />
    );
  }
  const appoints = club.role === "owner" && !isMe(member);
  return (
    <>
      <Measure label={words.merge} help={words.mergeHelp} act={() => setStep("merge")} />
      {appoints && member.role === "member" && (
        <Measure label={words.makeAdmin} help={words.makeAdminHelp} act={() => setRole("admin")} />
      )}
      {appoints && member.role === "admin" && (
        <Measure label={words.dropAdmin} help={words.dropAdminHelp} act={() => setRole("member")} />
      )}
      {appoints && (
        <Measure label={words.handOver} help={words.handOverHelp} act={() => setStep("handOver")} />
      )}
      {outranks(club, member) && (
        <Measure label={words.remove} help={words.removeHelp} act={() => setStep("remove")} />
      )}
      {step === "merge" && <MergeDialog {...props} onClose={back} />}
    </>
  );
}

function MemberRow(props: MemberProps) {
  const { club, member } = props;
  const [isOpen, setOpen] = useState(false);
  const face = (
    <>
      <Avatar {...member} />
      <Who person={member} />
      {isMe(member) && <span class="chip">{t.people.you}</span>}
      {member.role !== "member" && (
        <span class={classes("seal", member.role === "admin" && "modest")}>
          {text.members.roles[member.role]}
        </span>
      )}
    </>
  );
  if (!youRun(club)) return <li class="person-row">{face}</li>;
  return (
    <li>
      <button
        type="button"
        class="person-row"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {face}
        <Icon name="forward" />
      </button>
      {isOpen && (
        <div class="measures">
          <Measures {...props} />
        </div>
      )}
    </li>
  );
}

function FormerRow({ club, refresh, person }: ClubProps & { person: FormerMember }) {
  const [asks, setAsks] = useState(false);
  const run = useTask();
  const names = useContext(Company);
  const words = text.members;
  const heir = [...club.members, ...club.former].find(({ id }) => id === person.mergedInto);
  const admit = async () => {
    await clubs.setRole(club.id, person.id, "member");
    showToast(words.admitted(names.of(person)));
    await refresh();
  };
  return (
    <li>
      <div class="person-row">
        <Avatar {...person} />
        <span class="rank-name">
          <Who person={person} />
          {heir && <span class="help">{words.mergedInto(names.of(heir))}</span>}
        </span>
        {!person.removed && <span class="chip">{words.hasLeft}</span>}
        {person.removed && !heir && <Button onClick={() => run(admit)}>{t.people.admit}</Button>}
        {heir && !asks && <Button onClick={() => setAsks(true)}>{words.undoMerge}</Button>}
      </div>
      {asks && (
        <div class="measures">
          <Question
            lines={[words.undoMergeQuestion(names.of(person))]}
            yes={words.undoMerge}
            onYes={admit}
            onNo={() => setAsks(false)}
          />
        </div>
      )}
    </li>
  );
}

export function Members(props: ClubProps) {
  const { members, former } = props.club;
  return (
    <>
      <section class="people" aria-label={text.views.members}>
        <h2 class="section-title">{text.members.count(members.length)}</h2>
        <ul>
          {members.map((member) => (
            <MemberRow key={member.id} {...props} member={member} />
          ))}
        </ul>
      </section>
      {former.length > 0 && (
        <section class="people" aria-label={text.members.former}>
          <h2 class="section-title">{text.members.former}</h2>
          <ul>
            {former.map((person) => (
              <FormerRow key={person.id} {...props} person={person} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
