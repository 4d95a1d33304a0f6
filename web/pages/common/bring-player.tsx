// A link never opens a page on an iPhone's home screen, so there the private link is pasted.
import { useState } from "preact/hooks";
import { go, links } from "../../platform/router";
import { localised } from "../../text";
import { TextField } from "../../ui/fields";

const text = localised({
  zh: {
    label: "以前玩过？粘贴私密链接",
    help: "在原来的浏览器里打开“我的资料”，就能复制。",
    wrong: "这不是私密链接，请到“我的资料”里复制",
  },
  en: {
    label: "Played before? Paste your private link",
    help: "Copy it from your profile in the browser where you played.",
    wrong: "That is not a private link. Copy it from your profile",
  },
});

export function BringPlayer() {
  const [typed, setTyped] = useState("");
  const read = (link: string) => {
    const token = /#\/device\/([0-9a-f]{64})/.exec(link)?.[1];
    setTyped(token ? "" : link);
    if (token) go(links.device(token, null));
  };
  const error = typed.trim() ? text.wrong : null;
  return (
    <TextField label={text.label} help={text.help} error={error} value={typed} onText={read} />
  );
}
