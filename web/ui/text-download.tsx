// Saves a text as a file. The browsers inside apps drop a download without a word, and a page
// cannot tell, so each download is followed by the same text to copy.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { download } from "../platform/download";
import { t } from "../text";
import { Button } from "./button";
import { copyFrom } from "./clipboard";
import { useTask } from "./hooks";
import { showToast } from "./toasts";

interface Props {
  label: string;
  fileName: string;
  contents(): Blob | Promise<Blob>;
}

export function TextDownload({ label, fileName, contents }: Props) {
  const [text, setText] = useState<string | null>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const offer = useRef<HTMLDivElement>(null);
  const run = useTask();
  useLayoutEffect(() => offer.current?.scrollIntoView({ block: "nearest" }), [text]);

  const save = async () => {
    const blob = await contents();
    download(blob, fileName);
    setText(await blob.text());
  };
  const copy = async () => {
    const copied = field.current && (await copyFrom(field.current));
    showToast(copied ? t.common.copied : t.common.copyTextByHand);
  };
  return (
    <>
      <Button icon="download" onClick={() => run(save)}>
        {label}
      </Button>
      {text !== null && (
        <div ref={offer} class="stack">
          <p class="help">{t.common.noDownload}</p>
          <textarea ref={field} class="text-input" readOnly value={text} aria-label={fileName} />
          <Button onClick={copy}>{t.common.copyText}</Button>
        </div>
      )}
    </>
  );
}
