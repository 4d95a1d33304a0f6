// How a visitor plays, looking only at the page.

/** A point on the corner of a card that no other card covers. */
export const CORNER = { position: { x: 12, y: 28 } };

export const heldCards = ({ page }, state = "") =>
  page.locator(`.held${state}`).evaluateAll((cards) => cards.map((card) => card.dataset.card));

export const raisedCards = (visitor) => heldCards(visitor, "[aria-pressed=true]");

/** Waits for the visitor's turn and answers its row of buttons, or null once the match is over. */
export async function nextTurn({ page }) {
  const found = await page.waitForFunction(() => document.querySelector(".actions, .standings"));
  return (await found.evaluate((element) => element.matches(".actions"))) ? found : null;
}

/** Makes each of the visitor's moves with `move(visitor, labels)`, to the end of the match. */
export async function playMatch(visitor, move) {
  for (let row = await nextTurn(visitor); row; row = await nextTurn(visitor)) {
    await move(visitor, await row.$$eval("button", (all) => all.map((each) => each.textContent)));
    await visitor.page.waitForFunction((element) => !element.isConnected, row);
  }
}

const lastButton = ({ page }) => page.locator(".actions button").last();

/** Bids as high as it can, and plays what the hint offers. */
export async function doudizhuMove(visitor, labels) {
  if (labels.includes("提示") || labels.includes("Hint")) {
    await visitor.press(visitor.page.locator(".actions button").nth(labels.length - 2));
  }
  await visitor.press(lastButton(visitor));
}

/** The highest bid or bet, and then the hand as it is. */
export const niuniuMove = (visitor) => visitor.press(lastButton(visitor));

/** The final scores by name. */
export async function standings({ page }) {
  const rows = await page
    .locator(".standings li")
    .evaluateAll((all) =>
      all.map((row) => [".name", ".points"].map((part) => row.querySelector(part).textContent)),
    );
  return Object.fromEntries(rows.map(([name, points]) => [name, Number(points.replace("−", "-"))]));
}
