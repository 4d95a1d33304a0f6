// A match's result as a picture: to share, to save, or to press and hold where neither works.
import { useRef } from "preact/hooks";
import { clubs } from "../../platform/api/clubs";
import { api } from "../../platform/api/http";
import { download } from "../../platform/download";
import { localised, signed, t } from "../../text";
import { Button } from "../../ui/button";
import { useLoaded, useTask } from "../../ui/hooks";
import { drawResult, type MatchResult } from "./picture-drawing";
import "./picture.css";

const text = localised({
  zh: { save: "保存图片", hold: "也可以长按图片，保存或发给朋友。" },
  en: { save: "Save the picture", hold: "Or press and hold the picture to save or send it." },
});

/** A table does not say when its match was played, but the score sheet does. */
async function timeOf({ id, finishedAt }: MatchResult): Promise<number | undefined> {
  if (finishedAt) return finishedAt;
  const sheet = await api.match(id, null).catch(() => null);
  return sheet?.hands.pop()?.finishedAt;
}

const titleOf = async ({ club, title }: MatchResult) =>
  (club && (await clubs.get(club).catch(() => null))?.name) || title;

async function make(result: MatchResult, cloth: Element) {
  const [title, finishedAt] = await Promise.all([titleOf(result), timeOf(result)]);
  const canvas = drawResult({ ...result, title, finishedAt }, getComputedStyle(cloth));
  // A data URL, since WeChat cannot save a picture that is shown from a blob.
  const url = canvas.toDataURL();
  const png = Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (byte) => byte.charCodeAt(0));
  const file = new File([png], `paizhuo-${result.id.slice(0, 8)}.png`, { type: "image/png" });
  const lines = result.standings.map((line) => `${result.names.of(line)} ${signed(line.score)}`);
  return { file, url, alt: lines.join(t.common.comma) };
}

function Actions({ file }: { file: File }) {
  const run = useTask();
  const save = () => download(file, file.name);
  const canShare = !!navigator.canShare?.({ files: [file] });
  const share = () =>
    navigator.share({ files: [file] }).catch((error) => error.name === "AbortError" || save());
  return (
    <div class="picture-actions">
      <div class="button-row">
        {canShare && (
          <Button primary icon="share" onClick={() => run(share)}>
            {t.common.share}
          </Button>
        )}
        <Button primary={!canShare} icon="download" onClick={save}>
          {text.save}
        </Button>
      </div>
      <p class="help">{text.hold}</p>
    </div>
  );
}

export function Picture({ result }: { result: MatchResult }) {
  // The picture takes the colours of the game's own table.
  const cloth = useRef<HTMLDivElement>(null);
  const { value, error } = useLoaded(() => make(result, cloth.current as Element));
  return (
    <div class="picture">
      <div ref={cloth} class={`night ${result.game}`} hidden />
      {!value && <p class="empty">{error ? t.common.failed : t.common.loading}</p>}
      {value && <img src={value.url} alt={value.alt} />}
      {value && <Actions file={value.file} />}
    </div>
  );
}
