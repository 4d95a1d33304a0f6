import { useId } from "preact/hooks";
import { localised } from "../text";
import { Portrait } from "./avatar";
import { FIGURES } from "./avatar-art";

const text = localised({
  zh: {
    title: "头像",
    change: "换个头像",
    names: "老虎 熊猫 兔子 狐狸 黄牛 小猪 猴子 公鸡 青蛙 猫头鹰 龙 黑猫 小狗 老鼠 企鹅 包子",
  },
  en: {
    title: "Avatar",
    change: "Change avatar",
    names: "Tiger Panda Rabbit Fox Ox Pig Monkey Rooster Frog Owl Dragon Cat Dog Mouse Penguin Bun",
  },
});

export const randomAvatar = () => 1 + Math.floor(Math.random() * Object.keys(FIGURES).length);

export function AvatarButton(props: { avatar: number; isOpen: boolean; onClick(): void }) {
  return (
    <button
      type="button"
      class="avatar-button"
      aria-label={text.change}
      aria-expanded={props.isOpen}
      onClick={props.onClick}
    >
      <Portrait avatar={props.avatar} />
    </button>
  );
}

export function AvatarChoice(props: { value: number; onChange(avatar: number): void }) {
  const group = useId();
  return (
    <div class="avatar-choice" role="radiogroup" aria-label={text.title}>
      {text.names.split(" ").map((name, i) => (
        <label key={name}>
          <input
            type="radio"
            name={group}
            aria-label={name}
            checked={props.value === i + 1}
            onChange={() => props.onChange(i + 1)}
          />
          <Portrait avatar={i + 1} />
        </label>
      ))}
    </div>
  );
}
