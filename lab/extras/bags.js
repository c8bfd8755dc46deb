// Ways to count checked bags, for the lesson and the scenario "Two calls at once".
/** @import { Log } from '../../devtools/meter/log.js' */
/** @import { ExtraProps } from './types.ts' */
import { Fragment, useState } from 'react';
import { createStore, useStore } from 'zustand';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { keysOf } from '../../common/ui/parts.js';
import { useRegisterTool, WebMCPProvider } from '../../toolkit/index.js';
import { useWebMCPTool } from '../../use-webmcp-tool.js';
import { useAudit } from './audit.js';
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

/**
 * Shows a tool's count. It is a component of its own, so that watching the tool doesn't render the tool's owner.
 * @param {{ log: Log, tool: string, name: keyof typeof text.en.shown, bags: number }} props
 */
function BagCount({ log, tool, name, bags }) {
  const t = useText(text);
  // A store can already count a bag whose call has yet to answer, which is no fault.
  const booked = useAudit(log, tool, ({ length }) => ({
    kind: 'lostWrite',
    expected: `${length}`,
    actual: `${Math.min(bags, length)}`,
  }));
  return html`<${Fragment}>
    ${name === 'counted' && html`<div><dt>${t.shown.booked}</dt><dd data-shown="booked">${booked}</dd></div>`}
    <div><dt>${t.shown[name]}</dt><dd data-shown=${name}>${bags}</dd></div>
  <//>`;
}

/** @param {{ log: Log }} props */
function BagCounts({ log }) {
  const t = useText(text);
  const counts = { local: useLocalState(), updater: useUpdater(), store: useBagStore(), toolkit: useToolkit() };
  return html`<section className="card" aria-labelledby="bags-title" data-extra="">
    <h2 id="bags-title">${t.bags}</h2>
    <dl className="figures">
      ${keysOf(counts).map((way) => html`<${BagCount} key=${way} log=${log} tool=${contractOf(way).name} name=${way} bags=${counts[way]} />`)}
    </dl>
  </section>`;
}

/** @param {ExtraProps} props */
export function Bags({ log, modelContext }) {
  return html`<${WebMCPProvider} modelContext=${modelContext}><${BagCounts} log=${log} /><//>`;
}

/**
 * Counts bags in local state behind the chosen hook, so that the hooks can be compared side by side.
 * @param {ExtraProps} props
 */
export function OneBag({ log, useTool }) {
  const t = useText(text);
  const [bags, setBags] = useState(0);
  useTool({
    name: 'add_bag',
    description: 'Books one more checked bag.',
    async execute() {
      await bookBag();
      setBags(bags + 1);
      return BOOKED;
    },
  });
  return html`<section className="card" aria-labelledby="bags-title" data-extra="">
    <h2 id="bags-title">${t.bags}</h2>
    <dl className="figures"><${BagCount} log=${log} tool="add_bag" name="counted" bags=${bags} /></dl>
  </section>`;
}
