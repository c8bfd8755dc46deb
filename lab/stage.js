// What a scenario can do to the app and no button in it does, such as change route or hold a render back.
/** @import { ToolHook } from '../cart-tools.js' */
/** @import { Trip } from '../trip/store.js' */
import { Fragment, use } from 'react';
import { create } from 'zustand';
import { cartOf, useTripStore } from '../trip/store.js';
import { html } from '../ui/html.js';

/** @typedef {{ trip: Trip, released: Promise<void>, release(): void }} Hold */

const useStage = create(() => ({ route: 0, translations: 0, hold: /** @type {Hold | null} */ (null) }));

/** @type {Record<string, () => void>} */
export const STAGE_ACTIONS = {
  'swap-route': () => useStage.setState(({ route }) => ({ route: route + 1 })),
  language: () => useStage.setState(({ translations }) => ({ translations: translations + 1 })),
  'hold-render'() {
    const { promise, resolve } = Promise.withResolvers();
    useStage.setState({ hold: { trip: useTripStore.getState(), released: promise, release: () => resolve(null) } });
  },
  'release-render'() {
    useStage.getState().hold?.release();
    useStage.setState({ hold: null });
  },
};

export const isRenderHeld = () => useStage.getState().hold !== null;
export const resetStage = () => useStage.setState(useStage.getInitialState());

/**
 * A new key unmounts one page and mounts the next in a single commit, as a router does.
 * @param {import('react').PropsWithChildren} props
 */
export function Route({ children }) {
  return html`<${Fragment} key=${useStage((stage) => stage.route)}>${children}<//>`;
}

/** Replays a change of language as the commit that it caused, so that whoever opens the run keeps their own language. */
export function LanguageStandIn() {
  useStage((stage) => stage.translations);
  return null;
}

/** @param {{ useOfferTool: ToolHook }} props */
export function RenderProbe({ useOfferTool }) {
  const hold = useStage((stage) => stage.hold);
  return hold && html`<${HeldCart} hold=${hold} useOfferTool=${useOfferTool} />`;
}

/** @param {{ hold: Hold, useOfferTool: ToolHook }} props */
function HeldCart({ hold, useOfferTool }) {
  const trip = useTripStore();
  useOfferTool({
    name: 'get_rendered_cart',
    description: 'Returns the cart as the last committed render saw it.',
    annotations: { readOnlyHint: true },
    execute: () => cartOf(trip),
  });
  // With no Suspense boundary above, React keeps the old screen and commits nothing until this resolves.
  if (trip !== hold.trip) use(hold.released);
  return null;
}
