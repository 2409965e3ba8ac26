// Takes the README's picture of the page: `make screenshot`.
import { click, openPage, startBrowser, startService } from "./browser.js";

const [service, browser] = await Promise.all([startService(), startBrowser()]);
try {
  const page = await openPage(browser, service.url);
  await click(page, "40 A/B tests (simulated)");
  await page.mouse.move(0, 0);
  const { y, height } = await page.locator("#forest").boundingBox();
  const clip = { x: 0, y: 0, width: page.viewportSize().width, height: y + height + 12 };
  await page.screenshot({ path: process.argv[2], fullPage: true, clip });
} finally {
  await browser.close();
  service.stop();
}
