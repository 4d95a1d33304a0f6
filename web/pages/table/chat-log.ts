import { signal } from "@preact/signals";
import type { ChatMessage, Person } from "../../platform/api/types";
import { tabStore } from "../../platform/storage";
import { translatePhrase } from "../../text";
import { playSound } from "../../ui/sound";

const LINES_KEPT = 100;
const BUBBLE_MS = 4500;

export interface ChatLine extends ChatMessage {
  number: number;
}

export class ChatLog {
  readonly lines = signal<ChatLine[]>([]);
  /** The lines that still hang in the air, oldest first. */
  readonly fresh = signal<ChatLine[]>([]);
  readonly unread = signal(0);
  /** What is typed and not yet sent, which outlasts the dialog. */
  readonly draft = signal("");
  private count: number;

  /** The server keeps no chat, so the tab keeps that of its latest table. */
  constructor(private readonly tableCode: string) {
    const kept = tabStore.load<{ tableCode: string; lines: ChatLine[] }>("chat");
    const lines = kept?.tableCode === tableCode ? kept.lines : [];
    this.lines.value = lines;
    this.count = (lines[lines.length - 1]?.number ?? -1) + 1;
  }

  add(message: ChatMessage) {
    const line = { ...message, text: translatePhrase(message.text), number: this.count++ };
    this.lines.value = [...this.lines.peek(), line].slice(-LINES_KEPT);
    tabStore.save("chat", { tableCode: this.tableCode, lines: this.lines.peek() });
    this.fresh.value = [...this.fresh.peek().filter(({ id }) => id !== line.id), line];
    this.unread.value++;
    playSound("chat");
    setTimeout(() => {
      this.fresh.value = this.fresh.peek().filter((other) => other !== line);
    }, BUBBLE_MS);
  }

  saidBy({ id }: Person): ChatLine | undefined {
    return this.fresh.value.find((line) => line.id === id);
  }
}
