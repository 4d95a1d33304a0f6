import { signal } from "@preact/signals";
import type { ChatMessage, Person } from "../../platform/api/types";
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
  private count = 0;

  add(message: ChatMessage) {
    const line = { ...message, text: translatePhrase(message.text), number: this.count++ };
    this.lines.value = [...this.lines.peek(), line].slice(-LINES_KEPT);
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
