// Fetches what is left out of the first load. build.mjs names the parts, and lists their files in
// the page.

const TIMEOUT_MS = 20_000;

const files = document.querySelector<HTMLMetaElement>("meta[name=parts]")?.content.split(" ") ?? [];
const loading = new Map<string, Promise<unknown>>();
let failures = 0;

const addressOf = (file: string) => new URL(file, location.href).href;

function addStyles(href: string) {
  return new Promise((onload, reject) => {
    const link = document.createElement("link");
    const onerror = () => reject(link.remove());
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
}

async function fetchPart(name: string): Promise<unknown> {
  // A browser remembers that a module has failed, so the next try needs another address.
  const query = failures > 0 ? `?try=${failures}` : "";
  const [script, styles] = [".js", ".css"].map((ending) =>
    files.find((file) => file.startsWith(`${name}-`) && file.endsWith(ending)),
  );
  const whole = Promise.all([
    import(addressOf(`${script}${query}`)),
    styles && addStyles(styles + query),
  ]);
  const tooLate = new Promise<never>((_, reject) => setTimeout(reject, TIMEOUT_MS));
  try {
    return (await Promise.race([whole, tooLate]))[0];
  } catch (error) {
    failures++;
    loading.delete(name);
    throw error;
  }
}

/** A part's exports, once its styles apply too. After a failure the next call tries afresh. */
export function loadPart<Exports>(name: string): Promise<Exports> {
  if (!loading.has(name)) loading.set(name, fetchPart(name));
  return loading.get(name) as Promise<Exports>;
}
