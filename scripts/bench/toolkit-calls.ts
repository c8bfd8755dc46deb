// What each library does with calls that arrive at once, and with a call that navigates. It runs in the page.
// biome-ignore-all lint/correctness/noComponentHookFactories: each is made once, for the library under test
import { createElement, startTransition, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { LIBRARIES, type Library, modelContext } from './toolkit-libraries.ts';

const INPUT = { flightId: 'IB-6584' };
const NEXT_ROUTE = ['seat_a', 'seat_b', 'seat_c'];

const pause = (ms = 100) => new Promise((resolve) => setTimeout(resolve, ms));

/** The way in which the handler makes its write. */
let way: (write: () => void) => unknown;

async function findTool(name: string) {
  const tool = (await modelContext.getTools()).find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`${name} is not listed.`);
  return tool;
}

function showApp({ useTool, wrap }: Library) {
  function Seat({ name }: { name: string }) {
    useTool(name, () => name);
    return null;
  }
  function App() {
    const [count, setCount] = useState(0);
    const [hasNavigated, setHasNavigated] = useState(false);
    useTool('add', () => way(() => setCount(count + 1)));
    useTool('go', () => startTransition(() => setHasNavigated(true)));
    return [count, ...(hasNavigated ? NEXT_ROUTE : []).map((name) => createElement(Seat, { key: name, name }))];
  }
  const output = document.body.appendChild(document.createElement('output'));
  createRoot(output).render(wrap(createElement(App)));
  return output;
}

export async function tryCalls(library: keyof typeof LIBRARIES) {
  const output = showApp(LIBRARIES[library]);
  await pause();
  const [add, go] = [await findTool('add'), await findTool('go')];
  async function countKeptWrites(chosen: typeof way) {
    way = chosen;
    const before = Number(output.textContent);
    await Promise.all(Array.from({ length: 5 }, () => modelContext.executeTool(add, INPUT)));
    await pause();
    return Number(output.textContent) - before;
  }
  const atOnce = await countKeptWrites((write) => write());
  const afterAwait = await countKeptWrites((write) => pause(5).then(write));
  const inTransition = await countKeptWrites(startTransition);

  await modelContext.executeTool(go, INPUT);
  const listed = (await modelContext.getTools()).filter(({ name }) => NEXT_ROUTE.includes(name));
  return { atOnce, afterAwait, inTransition, toolsListed: listed.length };
}
