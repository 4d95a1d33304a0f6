import { useLayoutEffect, useRef } from "preact/hooks";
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
  const { draft } = session.chat;
  const log = useRef<HTMLUListElement>(null);
  const lines = session.chat.lines.value;

  useLayoutEffect(() => {
    session.chat.unread.value = 0;
    // An observer is told at once, and again when the phone is turned.
    const list = log.current as HTMLElement;
    const observer = new ResizeObserver(() => list.scrollTo(0, list.scrollHeight));
    observer.observe(list);
    return () => observer.disconnect();
  }, [lines]);

  const sendDraft = async () => {
    const sent = draft.value;
    if (!sent.trim() || !(await session.ask("Say", sent.trim()))) return;
    // What was typed meanwhile stays.
    if (draft.value.startsWith(sent)) draft.value = draft.value.slice(sent.length);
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
        value={draft.value}
        onInput={(event) => {
          draft.value = event.currentTarget.value;
        }}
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
              {line.seat === null && <span class="chip">{t.table.watching}</span>}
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
