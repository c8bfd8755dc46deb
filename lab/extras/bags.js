// Ways to count checked bags, for the lesson and the scenario "Two calls at once".
/** @import { ToolHook } from '../../cart-tools.js' */
/** @import { ModelContext } from '../../webmcp-shim.js' */
import { useState } from 'react';
import { createStore, useStore } from 'zustand';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { keysOf } from '../../common/ui/parts.js';
import { useRegisterTool, WebMCPProvider } from '../../toolkit/index.js';
import { useWebMCPTool, WebMCPContext } from '../../use-webmcp-tool.js';
import { text } from './text.js';

/** The airline takes this long, so the second call always begins before the first has written. */
const BOOKING_MS = 400;
const BOOKED = 'One more bag is booked.';

const bookBag = () => new Promise((resolve) => setTimeout(resolve, BOOKING_MS));

/** @param {string} way */
const contractOf = (way) => ({ name: `add_bag_${way}`, description: 'Books one more checked bag.' });

function useLocalState() {
  const [bags, setBags] = useState(0);
  useWebMCPTool({
    ...contractOf('local'),
    async execute() {
      await bookBag();
      setBags(bags + 1);
      return BOOKED;
    },
  });
  return bags;
}

function useUpdater() {
  const [bags, setBags] = useState(0);
  useWebMCPTool({
    ...contractOf('updater'),
    async execute() {
      await bookBag();
      setBags((current) => current + 1);
      return BOOKED;
    },
  });
  return bags;
}

function useBagStore() {
  const [store] = useState(() => createStore(() => ({ bags: 0 })));
  useWebMCPTool({
    ...contractOf('store'),
    async execute() {
      await bookBag();
      store.setState({ bags: store.getState().bags + 1 });
      return BOOKED;
    },
  });
  return useStore(store).bags;
}

function useToolkit() {
  const [bags, setBags] = useState(0);
  useRegisterTool({
    ...contractOf('toolkit'),
    async handler() {
      await bookBag();
      setBags(bags + 1);
      return BOOKED;
    },
  });
  return bags;
}

function BagCounts() {
  const t = useText(text);
  const counts = { local: useLocalState(), updater: useUpdater(), store: useBagStore(), toolkit: useToolkit() };
  return html`<section className="card" aria-labelledby="bags-title" data-extra="">
    <h2 id="bags-title">${t.bags}</h2>
    <dl className="figures">
      ${keysOf(counts).map((way) => html`<div key=${way}><dt>${t.shown[way]}</dt><dd data-shown=${way}>${counts[way]}</dd></div>`)}
    </dl>
  </section>`;
}

/** @param {{ modelContext: ModelContext }} props */
export function Bags({ modelContext }) {
  return html`<${WebMCPProvider} modelContext=${modelContext}>
    <${WebMCPContext} value=${{ modelContext }}><${BagCounts} /><//>
  <//>`;
}

/**
 * Counts bags in local state behind the chosen hook, so that the hooks can be compared side by side.
 * @param {{ useTool: ToolHook }} props
 */
export function OneBag({ useTool }) {
  const t = useText(text);
  const [booked, setBooked] = useState(0);
  const [bags, setBags] = useState(0);
  useTool({
    name: 'add_bag',
    description: 'Books one more checked bag.',
    async execute() {
      await bookBag();
      setBooked((current) => current + 1);
      setBags(bags + 1);
      return BOOKED;
    },
  });
  return html`<section className="card" aria-labelledby="bags-title" data-extra="">
    <h2 id="bags-title">${t.bags}</h2>
    <dl className="figures">
      <dt>${t.shown.booked}</dt><dd data-shown="booked">${booked}</dd>
      <dt>${t.shown.counted}</dt><dd data-shown="counted">${bags}</dd>
    </dl>
  </section>`;
}
