// What the video adds to the real page: a band for captions, a pointer, and outlines.
import type { Locator, Page } from '@playwright/test';

const BAND = 96;

const STYLES = `
  html { scroll-padding: ${BAND + 140}px 0 16px; scrollbar-width: none; }
  body { padding-top: ${BAND}px; }
  .scoreboard { top: ${BAND}px; }
  .turn { padding: 6px 8px 6px 30px; }
  .tools li { padding-inline: 8px; }
  #overlay { inset: 0; width: 100%; height: 100%; padding: 0; overflow: hidden; border: 0; background: none; pointer-events: none; }
  #band { display: grid; place-content: center; height: ${BAND}px; padding: 0 24px; text-align: center; color: #fff; background: #12201c; }
  #chapter { font-size: 14px; font-weight: 600; letter-spacing: 0.06em; text-transform: uppercase; color: #7fe0c3; }
  #caption { font-size: 22px; font-weight: 520; line-height: 1.3; }
  #pointer { position: absolute; top: 0; left: 0; translate: 640px 700px; transition-property: translate, scale; transform-origin: 0 0; filter: drop-shadow(0 1px 2px #0008); }
`;

const MARKUP = `
  <div id="band"><div id="chapter"></div><div id="caption"></div></div>
  <svg id="pointer" width="30" height="30" viewBox="0 0 24 24">
    <path d="M2 1v19l5-5 4 8 3-1-4-8h7z" fill="#111" stroke="#fff" stroke-width="1.5" stroke-linejoin="round"/>
  </svg>
  <style id="outlines"></style>`;

export type Overlay = Awaited<ReturnType<typeof addOverlay>>;

/** `pace` scales every wait: 1 for a viewer, 0 for a test. */
export async function addOverlay(page: Page, pace: number) {
  await page.addStyleTag({ content: STYLES });
  await page.evaluate((innerHTML) => {
    const overlay = Object.assign(document.createElement('div'), { id: 'overlay', popover: 'manual', innerHTML });
    document.body.append(overlay);
    overlay.showPopover();
    // A modal dialog opens above everything. Showing a popover again puts it back on top.
    new MutationObserver(() => {
      overlay.hidePopover();
      overlay.showPopover();
    }).observe(document.body, { subtree: true, attributeFilter: ['open'] });
  }, MARKUP);

  const wait = (milliseconds: number) => page.waitForTimeout(milliseconds * pace);
  const setText = (id: string, text: string) =>
    page.locator(id).evaluate((element, text) => element.replaceChildren(text), text);
  const stylePointer = (style: object) =>
    page.locator('#pointer').evaluate((pointer, style) => void Object.assign(pointer.style, style), style);

  async function reveal(target: Locator) {
    const behavior = pace ? ('smooth' as const) : ('instant' as const);
    await target.evaluate((element, behavior) => element.scrollIntoView({ behavior, block: 'nearest' }), behavior);
    await wait(250);
  }

  return {
    wait,
    reveal,
    async caption(chapter: string, caption: string) {
      await setText('#chapter', chapter);
      await setText('#caption', caption);
    },
    outline: (selector: string) =>
      setText(
        '#outlines',
        `${selector || ':not(*)'} { outline: 4px solid #e6007e; outline-offset: -3px; border-radius: 10px; }`,
      ),
    async click(target: Locator) {
      await reveal(target);
      const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
      await stylePointer({
        transitionDuration: `${450 * pace}ms, 80ms`,
        translate: `${x + width / 2}px ${y + height / 2}px`,
      });
      await wait(500);
      await stylePointer({ scale: '0.8' });
      await target.click();
      await stylePointer({ scale: '1' });
      await wait(250);
    },
  };
}
