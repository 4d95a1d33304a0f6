/** Copies all of a field. On plain HTTP there is no navigator.clipboard, but there is a selection. */
export async function copyFrom(field: HTMLInputElement | HTMLTextAreaElement): Promise<boolean> {
  field.select();
  field.setSelectionRange(0, field.value.length);
  if (document.execCommand("copy")) return true;
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return false;
  }
}
