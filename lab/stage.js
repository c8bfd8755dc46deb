// The app's actions: logging those that are taken, and adding those that it has no button for, such as a change of route.
/** @import { ToolHook } from '../cart-tools.js' */
/** @import { Meter } from '../devtools/meter/meter.js' */
/** @import { Trip } from '../cart/store.js' */
/** @import { ExtraProps } from './extras/types.ts' */
import { Fragment, use } from 'react';
import { create } from 'zustand';
import { cartOf, useTripStore } from '../cart/store.js';
import { html } from '../common/ui/html.js';

/** @typedef {{ trip: Trip, released: Promise<void>, release(): void }} HeldRender */
/** @typedef {import('react').ComponentType<ExtraProps>} Extra */

const useStage = create(() => ({
  route: 0,
  translations: 0,
  held: /** @type {HeldRender | null} */ (null),
  extra: /** @type {Extra | null} */ (null),
}));

/**
 * The parts of the app that exist for one lesson alone, by the action that mounts each.
 * @type {Record<string, () => Promise<Extra>>}
 */
const EXTRAS = {
  'show-bags': async () => (await import('./extras/bags.js')).Bags,
  'show-bag': async () => (await import('./extras/bags.js')).OneBag,
  'show-checkout': async () => (await import('./extras/checkout.js')).PlainCheckout,
  'show-toolkit-checkout': async () => (await import('./extras/checkout.js')).ToolkitCheckout,
  'show-forms': async () => (await import('./extras/passenger-forms.js')).PassengerForms,
};

/** @type {Record<string, () => void>} */
export const STAGE_ACTIONS = {
  'swap-route': () => useStage.setState(({ route }) => ({ route: route + 1 })),
  language: () => useStage.setState(({ translations }) => ({ translations: translations + 1 })),
  'hide-extra': () => useStage.setState({ extra: null }),
  'hold-render'() {
    const { promise, resolve } = Promise.withResolvers();
    useStage.setState({ held: { trip: useTripStore.getState(), released: promise, release: () => resolve(null) } });
  },
  'release-render'() {
    useStage.getState().held?.release();
    useStage.setState({ held: null });
  },
};

/**
 * Loads the code that an action needs, if it needs any, so that the action itself can then be taken at once.
 * @param {string} action
 */
export async function prepareAction(action) {
  const extra = Object.hasOwn(EXTRAS, action) && (await EXTRAS[action]?.());
  if (extra) STAGE_ACTIONS[action] = () => useStage.setState({ extra });
}

/** A person's click or key in a lesson's form. The log doesn't say what they entered, so no step can repeat it. */
export const USE_FORM = 'use-form';

/** @param {Element | null} control */
export const usableAction = (control) =>
  control?.hasAttribute('aria-disabled') ? null : control?.getAttribute('data-action');

/**
 * Logs each click on one of the app's controls, whether a person or a step made it.
 * @param {HTMLElement} app
 * @param {Meter} meter
 */
export function logActions(app, meter) {
  const actions = {
    /** True while a step takes its second action, which doesn't wait for the first. */
    areDuring: false,
    /** @param {string} action */
    note(action) {
      meter.log.append({ type: 'action', action, during: actions.areDuring });
    },
  };
  app.addEventListener(
    'click',
    ({ target }) => {
      const action = target instanceof Element && usableAction(target.closest('[data-action]'));
      if (action) actions.note(action);
    },
    // Capturing puts this listener before React's handler, so the log has the action before its effects.
    { capture: true },
  );
  /** @param {Event} event A tool's fill makes neither a real click nor a `beforeinput`. */
  function noteUseOfForm({ target, isTrusted }) {
    if (isTrusted && target instanceof Element && target.matches('form :is(input, button)')) actions.note(USE_FORM);
  }
  for (const type of ['click', 'beforeinput']) app.addEventListener(type, noteUseOfForm, { capture: true });
  return actions;
}

export const isRenderHeld = () => useStage.getState().held !== null;
export const hasExtra = () => useStage.getState().extra !== null;
export const resetStage = () => useStage.setState(useStage.getInitialState());

/**
 * A new key unmounts one page and mounts the next in a single commit, as a router does.
 * @param {import('react').PropsWithChildren} props
 */
export function Route({ children }) {
  return html`<${Fragment} key=${useStage((stage) => stage.route)}>${children}<//>`;
}

/** @param {ExtraProps} props */
export function ExtraSlot(props) {
  const extra = useStage((stage) => stage.extra);
  return extra && html`<${extra} ...${props} />`;
}

/** Replays a change of language as the commit that it caused, so that whoever opens the run keeps their own language. */
export function LanguageStandIn() {
  useStage((stage) => stage.translations);
  return null;
}

/** @param {{ useTool: ToolHook }} props */
export function RenderProbe({ useTool }) {
  const held = useStage((stage) => stage.held);
  return held && html`<${HeldCart} held=${held} useTool=${useTool} />`;
}

/** @param {{ held: HeldRender, useTool: ToolHook }} props */
function HeldCart({ held, useTool }) {
  const trip = useTripStore();
  useTool({
    name: 'get_rendered_cart',
    description: 'Returns the cart as the last committed render saw it.',
    annotations: { readOnlyHint: true },
    execute: () => cartOf(trip),
  });
  // With no Suspense boundary above, React keeps the old screen and commits nothing until this resolves.
  if (trip !== held.trip) use(held.released);
  return null;
}
