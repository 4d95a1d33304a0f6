/** The first `count` pages of a list that the server gives by cursor. */
export async function loadPages<Page extends { next: string | null }>(
  count: number,
  load: (cursor: string | null) => Promise<Page>,
): Promise<{ pages: Page[]; hasMore: boolean }> {
  const pages: Page[] = [];
  let cursor: string | null = null;
  do {
    const page: Page = await load(cursor);
    pages.push(page);
    cursor = page.next;
  } while (cursor && pages.length < count);
  return { pages, hasMore: Boolean(cursor) };
}
