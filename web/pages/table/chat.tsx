import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { MESSAGE_MAX } from "../../platform/api/limits";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Form } from "../../ui/fields";
import { IconButton } from "../../ui/icon";
import { Who } from "../../ui/name";
import type { Session } from "./session";

const EMOJI = ["👍", "😄", "😂", "😭", "😮", "🤔", "🙏", "🍵"];

export function ChatButton({ session, onClick }: { session: Session; onClick(): void }) {
  const unread = session.chat.unread.value;
  return (
    <IconButton
      icon="chat"
      class={unread > 0 ? "has-news" : ""}
      label={unread > 0 ? t.chat.unread(unread) : t.chat.title}
      onClick={onClick}
    />
  );
}

export function ChatDialog({ session, onClose }: { session: Session; onClose(): void }) {
  const [draft, setDraft] = useState("");
  const log = useRef<HTMLUListElement>(null);
  const lines = session.chat.lines.value;

  useLayoutEffect(() => {
    session.chat.unread.value = 0;
    log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines]);

  const sendDraft = async () => {
    if (!draft.trim() || !(await session.ask("Say", draft.trim()))) return;
    // What was typed meanwhile stays.
    setDraft((typed) => (typed.startsWith(draft) ? typed.slice(draft.length) : typed));
  };
  const quickButton = (text: string) => {
    const send = () => {
      void session.ask("Say", text);
      onClose();
    };
    return (
      <button type="button" key={text} onClick={send}>
        {text}
      </button>
    );
  };
  const footer = (
    <Form class="chat-form" onSubmit={sendDraft}>
      <input
        class="text-input"
        aria-label={t.chat.message}
        placeholder={t.chat.message}
        maxLength={MESSAGE_MAX}
        enterkeyhint="send"
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
      <Button primary type="submit">
        {t.chat.send}
      </Button>
    </Form>
  );

  return (
    <Dialog title={t.chat.title} class="chat" footer={footer} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <ul ref={log} class="chat-log" tabIndex={0} aria-label={t.chat.title}>
        {lines.length === 0 && <li class="help">{t.chat.empty}</li>}
        {lines.map((line) => (
          <li key={line.number}>
            <span class="help">
              <Who person={line} />
              {line.seat === null && <span class="chip">{t.lobby.watch}</span>}
            </span>
            <bdi>{line.text}</bdi>
          </li>
        ))}
      </ul>
      <div class="chat-quick">
        <div class="chat-emoji">{EMOJI.map(quickButton)}</div>
        <div class="chat-phrases">{t.chat.phrases.map(quickButton)}</div>
      </div>
    </Dialog>
  );
}
