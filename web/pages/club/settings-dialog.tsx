// The club's name, the viewer's profile, and the two ways out: leaving it and deleting it.
import { useState } from "preact/hooks";
import { clubs } from "../../platform/api/clubs";
import { identity } from "../../platform/api/identity";
import { links, redirect } from "../../platform/router";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { LanguageButton } from "../../ui/language-button";
import { showToast } from "../../ui/toasts";
import { ClubNameForm } from "../common/club-name-form";
import { ProfileDialog } from "../common/profile-dialog";
import { Question } from "../common/question";
import { type ClubProps, youRun } from "./club-props";
import { text } from "./text";

export function SettingsDialog({ club, refresh, onClose }: ClubProps & { onClose(): void }) {
  const [step, setStep] = useState<"profile" | "leave" | "delete" | null>(null);
  const player = identity.value;
  const words = text.settings;
  if (!player) return null;
  if (step === "profile") return <ProfileDialog player={player} onClose={onClose} />;
  if (step) {
    const goOut = async () => {
      await (step === "delete" ? clubs.delete(club.id) : clubs.remove(club.id, player.id));
      redirect(links.lobby);
    };
    return (
      <Dialog key={step} title={words[step]} onClose={onClose}>
        <Question
          lines={[step === "delete" ? words.deleteQuestion(club.name) : words.leaveQuestion]}
          yes={words[step]}
          onYes={goOut}
          onNo={() => setStep(null)}
        />
      </Dialog>
    );
  }
  const rename = async (name: string) => {
    await clubs.rename(club.id, name);
    await refresh();
    showToast(words.renamed);
  };
  const wayOut = club.role === "owner" ? "delete" : "leave";
  return (
    <Dialog title={words.title} onClose={onClose}>
      {youRun(club) && <ClubNameForm present={club.name} action={t.common.save} onName={rename} />}
      <div class="button-row">
        <Button icon="person" onClick={() => setStep("profile")}>
          {t.player.profile}
        </Button>
        <LanguageButton />
      </div>
      <Button class="plain" icon="leave" onClick={() => setStep(wayOut)}>
        {words[wayOut]}
      </Button>
      {club.role === "owner" && <p class="help">{words.ownerStays}</p>}
    </Dialog>
  );
}
