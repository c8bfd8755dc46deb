// The page starts here. This file picks the runtime, then mounts the trip app and, in a root of its own, the lab.
/** @import { Run } from './lab/run.js' */
import { Profiler, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { FareQuote } from './cart/fare-quote.js';
import { SeatPanel } from './cart/seat-map.js';
import { TripCart } from './cart/trip-cart.js';
import { html } from './common/ui/html.js';
import { useLanguage } from './common/ui/language.js';
import { ignoreStrayDoubleClicks } from './common/ui/parts.js';
import { loadHooks } from './lab/hooks.js';
import { createLab } from './lab/lab.js';
import { Page } from './lab/panels/page.js';
import { chooseRuntime } from './lab/runtime.js';
import { ExtraSlot, LanguageStandIn, RenderProbe, Route } from './lab/stage.js';
import { text } from './lab/text.js';
import { followSharedLinks, keepUrlInStep, readUrl } from './lab/url.js';

const url = readUrl(location.search, navigator.languages);

const runtime = await chooseRuntime(url);
const { modelContext } = runtime;

/** @param {Run} run */
async function composeTrip(run) {
  const { settings } = run;
  const { Provider, host, CartProvider, useCartTools, useCartTool, useOtherTool } = await loadHooks(lab, run);
  const trip = html`<${Provider} modelContext=${host}>
    <${CartProvider}>
      <${ExtraSlot} log=${run.log} modelContext=${modelContext} useTool=${useCartTool} />
      <${Route}>
        <${Profiler} id="TripCart" onRender=${lab.noteCommit}>
          <${TripCart} useCartTools=${useCartTools} useTool=${useCartTool} />
          <${LanguageStandIn} />
        <//>
      <//>
    <//>
    <${SeatPanel} useTool=${useOtherTool} />
    <${FareQuote} useTool=${useOtherTool} />
    <${RenderProbe} useTool=${useOtherTool} />
  <//>`;
  // StrictMode must be outermost, because beneath a provider it doesn't repeat the effects of the first mount.
  return settings.strict ? html`<${StrictMode}>${trip}<//>` : trip;
}

const lab = createLab({ runtime, composeTrip, settings: url.settings });
Object.assign(window, { demo: { modelContext, lab } });
useLanguage.setState({ language: url.language });

const container = document.getElementById('root');
if (!container) throw new Error('The page has no #root element.');
if (url.isolated && window.frameElement) {
  container.replaceChildren(lab.tripElement);
  window.frameElement.dispatchEvent(new CustomEvent('lab-ready', { detail: lab }));
} else {
  for (const notice of url.notices) lab.notify(notice);
  const { surprise } = runtime;
  if (surprise) lab.notify((language) => text[language][surprise]);
  if (url.opensEditor) lab.useState.setState({ editing: 'custom' });
  keepUrlInStep(lab);
  ignoreStrayDoubleClicks();
  createRoot(container).render(html`<${Page} lab=${lab} />`);
  await lab.restart();
  await followSharedLinks(async (hash) => (await import('./lab/share/replay.js')).openLink(lab, hash));
}
