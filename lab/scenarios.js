// A step's `action` is a control's `data-action`, or one of the actions in `stage.js`. During a call, 'cancel' cancels
// it, and 'call-again' makes the same call a second time without waiting for the first. A call that opens a prompt
// stays open while the next steps are played.
/** @import { Step } from '../devtools/meter/types.ts' */

/**
 * Add three flights, add a passenger, remove one flight.
 * @type {Step[]}
 */
const fiveChanges = [
  { action: 'add:IB-6584' },
  { action: 'add:AV-010' },
  { action: 'add:UX-194' },
  { action: 'add-passenger' },
  { action: 'remove:UX-194' },
];

const readCart = { call: 'get_cart_items' };
const takeSeat12A = { call: 'select_seat', input: { seat: '12A' } };

/** What the lessons, the side-by-side view, `npm run numbers` and the video play. */
export const SCENARIOS = /** @satisfies {Record<string, Step[]>} */ ({
  fiveChanges,
  changeThenRead: [...fiveChanges, readCart],
  addThenRead: [{ action: 'add:IB-6584' }, { action: 'add:AV-010' }, { action: 'add-passenger' }, readCart],
  heldRender: [
    { action: 'add:IB-6584' },
    { action: 'hold-render' },
    { action: 'add:AV-010' },
    { call: 'get_rendered_cart' },
    readCart,
    { action: 'release-render' },
  ],
  seatMap: [
    { action: 'open-seats' },
    takeSeat12A,
    { action: 'refresh-seats' },
    { ...takeSeat12A, during: 'close-seats' },
    takeSeat12A,
  ],
  fastUnmount: [{ action: 'open-seats', during: 'close-seats' }],
  slowWorker: [
    { action: 'add:IB-6584' },
    { action: 'toggle-slow' },
    { call: 'quote_fare', during: 'cancel' },
    { call: 'quote_fare' },
    { action: 'toggle-slow' },
    { action: 'add:AV-010' },
    { call: 'quote_fare' },
  ],
  routeSwap: [{ action: 'add:IB-6584' }, { action: 'swap-route' }, readCart],
  twoCallsAtOnce: [{ action: 'show-bag' }, { call: 'add_bag', during: 'call-again' }],
});

/** The lesson on descriptions. The cart changes between one turn of the agent and the next. */
export const CONVERSATION = [
  { call: 'get_trip_state' },
  { action: 'add:IB-6584' },
  readCart,
  { action: 'add:AV-010' },
  readCart,
];

/**
 * The agent asks to pay for one flight, and a second is added before the prompt is approved.
 * @param {string} showCheckout
 * @param {string} call
 * @returns {Step[]}
 */
const approveLate = (showCheckout, call) => [
  { action: 'add:IB-6584' },
  { action: showCheckout },
  { call },
  { action: 'add:AV-010' },
  { action: 'approve:$742' },
];

/** The lesson on consent. Each way to pay is a tool of its own, so these aren't played side by side. */
export const CONSENT = {
  plain: approveLate('show-checkout', 'pay_with_own_prompt'),
  toolkit: [...approveLate('show-toolkit-checkout', 'pay_with_toolkit'), { action: 'deny:$1431' }],
};

/** The tools whose call stays open for a prompt, while later actions are played. */
export const PROMPTING_TOOLS = Object.values(CONSENT).flatMap((steps) =>
  steps.flatMap((step) => ('call' in step ? step.call : [])),
);
