// A write that crashes the render doesn't answer with a success.
import { build } from 'esbuild';
import { ROOT } from '../../../common/node/paths.ts';
import { test as plainTest } from '../../support/fixtures.ts';
import { expect, onEachPlatform } from '../../support/toolkit.ts';

onEachPlatform((test) => {
  test.use({ allowsNoise: true });

  test('a crash that unmounts the component of the tool is an error, whenever the handler writes', async ({ page }) => {
    const outcomes = await page.evaluate(async () => {
      function Total({ items }) {
        return items.length;
      }
      const writes = {
        'at once': (write) => write(),
        'after an await': (write) => sleep(5).then(write),
        'in a transition': React.startTransition,
        'between awaits': (write) =>
          sleep(5)
            .then(write)
            .then(() => sleep(100)),
      };
      function Cart({ when, where }) {
        const [items, setItems] = React.useState([]);
        useRegisterTool(spec('clear', { handler: () => writes[when](() => setItems(null)) }));
        return where === 'around a child' ? h(Boundary, null, h(Total, { items })) : h(Total, { items });
      }
      const outcomes = [];
      for (const where of ['around the owner', 'around a child', 'nowhere']) {
        for (const when of Object.keys(writes)) {
          const cart = h(Cart, { key: where + when, when, where });
          await render(where === 'around the owner' ? h(Boundary, { key: when }, cart) : cart);
          outcomes.push([where, when, /isError.*ran, but the page crashed/.test(await call('clear'))]);
          await render();
        }
      }
      return outcomes;
    });
    expect(outcomes).toEqual(outcomes.map(([where, when]) => [where, when, where !== 'around a child']));
  });

  for (const when of ['at once', 'after an await', 'in a transition'])
    test(`a write that suspends ${when} is no crash, even if its component is then replaced`, async ({ page }) => {
      const answer = await page.evaluate(async (when) => {
        const never = new Promise(() => {});
        function Details({ isLoading }) {
          if (isLoading) queueMicrotask(() => show('next'));
          if (isLoading) throw never;
          return null;
        }
        function Cart() {
          const [isLoading, setIsLoading] = React.useState(false);
          async function handler() {
            if (when === 'after an await')
              await sleep().then(() => flushSync(() => setIsLoading(true)) ?? show('next'));
            else if (when === 'at once') setIsLoading(true);
            else React.startTransition(() => setIsLoading(true));
            return 'done';
          }
          useRegisterTool(spec('load', { handler }));
          return h(Details, { isLoading });
        }
        const show = (key) => render(h(React.Suspense, { key }, key === 'first' && h(Cart)));
        await show('first');
        return call('load');
      }, when);
      expect(answer).toBe('done');
    });

  test("a crash is noticed even if the app takes React's reports for itself", async ({ page }) => {
    const answers = await page.evaluate(async () => {
      function Cart({ write }) {
        const [items, setItems] = React.useState([]);
        useRegisterTools([spec('clear', { handler: () => write(() => setItems(null)) })]);
        return items.length;
      }
      const answers = [];
      for (const Around of [Boundary, React.Fragment]) {
        for (const write of [(set) => set(), (set) => sleep(5).then(set), React.startTransition]) {
          const quiet = createRoot(document.createElement('div'), { onCaughtError() {}, onUncaughtError() {} });
          flushSync(() => quiet.render(h(WebMCPProvider, provider, h(Around, null, h(Cart, { write })))));
          await sleep();
          answers.push(await call('clear'));
          quiet.unmount();
        }
      }
      return answers;
    });
    expect(answers).toEqual(Array(6).fill(expect.stringContaining('the page crashed')));
  });

  test('a handler that logs an error of its own, or unmounts its component, has not crashed', async ({ page }) => {
    const outcome = await page.evaluate(async () => {
      const print = console.error;
      function App() {
        const [isOpen, setIsOpen] = React.useState(true);
        async function handler() {
          console.error(new Error('The cache is cold.'));
          await sleep(5);
          console.error(new Error('It still is.'));
          setIsOpen(false);
          Promise.reject(new Error('The tracker is blocked.')).catch(console.error);
          dispatchEvent(new ErrorEvent('error', { message: 'ResizeObserver loop completed.' }));
          return 'closed';
        }
        return isOpen && h(Tool, { name: 'close', handler });
      }
      await render(h(App));
      return [await call('close'), console.error === print];
    });
    expect(outcome).toEqual(['closed', true]);
  });

  test('a crash is noticed in a transition whose render React has split over several tasks', async ({ page }) => {
    const answer = await page.evaluate(async () => {
      function Slow() {
        // React yields after 5 ms.
        for (const end = performance.now() + 10; performance.now() < end; );
        return null;
      }
      const Total = ({ items }) => items.length;
      function Cart() {
        const [items, setItems] = React.useState([]);
        useRegisterTool(spec('clear', { handler: () => React.startTransition(() => setItems(null)) }));
        return h('p', null, h(Slow), h(Total, { items }));
      }
      await settled(commit(h(WebMCPProvider, provider, h(Boundary, null, h(Cart)))));
      await until(() => counts.toolchange > 0);
      return call('clear');
    });
    expect(answer).toContain('the page crashed');
  });

  test('a render that React drops because nothing changed is no crash, even if the component then leaves', async ({
    page,
  }) => {
    const answer = await page.evaluate(async () => {
      const Editor = React.memo(({ save }) => {
        const [, clearErrors] = React.useReducer((errors) => errors, []);
        useRegisterTool(spec('save', { handler: () => clearErrors() ?? save(true) ?? 'saved' }));
        return null;
      });
      function Page() {
        const [isSaved, save] = React.useState(false);
        const [isOpen, setIsOpen] = React.useState(true);
        React.useLayoutEffect(() => setIsOpen(!isSaved), [isSaved]);
        return isOpen && h(Editor, { save });
      }
      await settled(commit(h(WebMCPProvider, provider, h(Page))));
      await until(() => counts.toolchange > 0);
      return call('save');
    });
    expect(answer).toBe('saved');
  });

  test('an error that an effect catches and logs is no crash, and console.error is left alone', async ({ page }) => {
    const outcome = await page.evaluate(async () => {
      const print = console.error;
      function Saver() {
        const [count, setCount] = React.useState(0);
        React.useEffect(() => void (count && console.error(new Error('The storage is full.'))), [count]);
        useRegisterTool(spec('add', { handler: () => setCount(count + 1) ?? console.error === print }));
        return null;
      }
      await render(h(Saver));
      return call('add');
    });
    expect(outcome).toBe('true');
  });

  test('a crash is noticed on the address that the write went to', async ({ page }) => {
    const answer = await page.evaluate(async () => {
      function Item() {
        const [item, setItem] = React.useState({});
        useRegisterTool(spec('open', { handler: () => history.pushState(null, '', '/items/9') ?? setItem(null) }));
        return item.title;
      }
      await render(h(Boundary, null, h(Item)));
      return call('open');
    });
    expect(answer).toContain('the page crashed');
  });

  test("a boundary that mounts the component again, as Next's does for a redirect, shows no crash", async ({
    page,
  }) => {
    const answer = await page.evaluate(async () => {
      class Remounter extends React.Component {
        static getDerivedStateFromError = () => ({});
        render = () => this.props.children;
      }
      function Saver() {
        const [isSent, setIsSent] = React.useState(false);
        useRegisterTool(spec('send', { handler: () => setIsSent(true) ?? 'sent' }));
        if (isSent) throw new Error('NEXT_REDIRECT');
        return null;
      }
      await render(h(Remounter, null, h(Saver)));
      return call('send');
    });
    expect(answer).toBe('sent');
  });
});

plainTest("a crash is noticed in React's production build, and a logged error is none", async ({ page }) => {
  const contents = `import { Component, startTransition, useState } from 'react';
    import { flushSync } from 'react-dom';
    import { createRoot } from 'react-dom/client';
    import { createToolRegistry, useRegisterTool, WebMCPProvider } from './toolkit/index.js';
    class Boundary extends Component {
      state = {};
      static getDerivedStateFromError = () => ({ hasFailed: true });
      render = () => (this.state.hasFailed ? null : this.props.children);
    }
    const Total = ({ items }) => items.length;
    function Cart({ write }) {
      const [items, setItems] = useState([]);
      useRegisterTool({ name: 'write', description: 'Writes.', handler: () => write(setItems) });
      return <Total items={items} />;
    }
    const writes = [
      (set) => set(null),
      (set) => new Promise((resolve) => setTimeout(resolve)).then(() => set(null)),
      (set) => startTransition(() => set(null)),
      (set) => set([1]) ?? void Promise.reject(new Error('The tracker is blocked.')).catch(console.error),
    ];
    // The state is above the provider, and the handler goes on after its write.
    const pause = () => new Promise((resolve) => setTimeout(resolve, 30));
    function Shop({ registry }) {
      const [items, setItems] = useState([]);
      const cart = <Cart write={() => pause().then(() => setItems(null)).then(pause)} />;
      return <WebMCPProvider registry={registry} modelContext={null}><Boundary>{cart}<Total items={items} /></Boundary></WebMCPProvider>;
    }
    window.outcomeOf = (index) => {
      const registry = createToolRegistry();
      const cart = <WebMCPProvider registry={registry} modelContext={null}><Boundary><Cart write={writes[index]} /></Boundary></WebMCPProvider>;
      const app = index === 'shop' ? <Shop registry={registry} /> : cart;
      flushSync(() => createRoot(document.createElement('div')).render(app));
      return registry.call('write').then(() => 'ok', ({ message }) => message);
    };`;
  const stdin = { contents, loader: 'jsx', resolveDir: ROOT };
  const define = { 'process.env.NODE_ENV': '"production"' };
  const { outputFiles } = await build({ stdin, define, bundle: true, jsx: 'automatic', write: false });
  await page.addScriptTag({ content: outputFiles[0].text });
  const outcomes = [];
  for (const index of ['shop', 0, 1, 2, 3]) outcomes.push(await page.evaluate((index) => outcomeOf(index), index));
  expect(outcomes).toEqual([...Array(4).fill(expect.stringContaining('crashed')), 'ok']);
});
