import { useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";
import { t } from "../text";
import { Button } from "./button";
import { copyFrom } from "./clipboard";
import { showToast } from "./toasts";

export function QrCode({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { border: 3, ecc: "M" });
    const dots = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    return { size, path: dots.join("") };
  }, [text]);
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t.common.qrCode}>
      <rect width={size} height={size} fill="#fff" />
      <path d={path} />
    </svg>
  );
}

/** A link to scan, copy or send on. */
export function ShareLink({ url, help, title }: { url: string; help: string; title?: string }) {
  const field = useRef<HTMLInputElement>(null);
  const copy = async () => {
    const copied = field.current && (await copyFrom(field.current));
    showToast(copied ? t.common.copied : t.common.copyByHand);
  };
  const share = () => navigator.share({ title, url }).catch(() => {});
  return (
    <div class="share-link">
      <QrCode text={url} />
      <div class="stack">
        <p class="help">{help}</p>
        <input ref={field} class="text-input" readOnly value={url} aria-label={t.common.link} />
        <div class="button-row">
          <Button primary onClick={copy}>
            {t.common.copy}
          </Button>
          {"share" in navigator && (
            <Button icon="share" onClick={share}>
              {t.common.share}
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}
