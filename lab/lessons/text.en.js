import { NAIVE_CLIENT_COST } from './client-cost.js';

export const en = {
  title: 'Lessons',
  done: (/** @type {number} */ count, /** @type {number} */ total) => `${count} of ${total} done`,
  states: { untried: 'not tried', right: 'predicted right', wrong: 'predicted wrong' },
  noSuchLesson: (/** @type {number} */ total) =>
    `The URL asks for a lesson that doesn’t exist. They go from 1 to ${total}.`,
  notSaved: 'Your progress can’t be saved in this browser, so it lasts until you close the page.',
  predictFirst: 'Make your prediction first.',
  run: 'Run it and see',
  runAgain: 'Run it again',
  mounting: 'Starting with an empty cart…',
  interrupted: 'The run was interrupted. Run it again, and let it finish.',
  disturbed: 'Something else used the app during the run, so it doesn’t show this lesson. Run it again.',
  right: '✓ You were right.',
  wrong: '✕ Not quite.',
  predicted: 'You predicted',
  happened: 'What happened',
  mountToEnd: 'at mount → at the end',
  next: 'Next lesson',
  checkYourOwn: 'Now check your own hook',
  seeTimeline: 'See this run on the timeline',

  lessons: {
    stale: {
      topic: 'The Stale hook',
      setup:
        'A tool is a function that the page offers to an agent. This hook registers each tool once, when the cart mounts. Its `execute` returns the `trip` variable of the component.',
      question: 'You add two flights and a passenger. Then the agent calls `get_cart_items`. What does it get?',
      options: { current: 'Two flights, two passengers', empty: 'No flights, one passenger', error: 'An error' },
      headline: 'The empty cart',
      reasons: [
        'Each render makes a new `execute`, which closes over that render’s `trip`. The effect ran only once, so the browser still holds the first one, and in the first render the cart was empty.',
        'Nothing warns you. The counters look perfect, and the agent believes the answer.',
      ],
    },
    naive: {
      topic: 'The Naive hook',
      setup:
        'The obvious cure for a stale answer is to register again after every render. Four cart tools now do. With `quote_fare`, mounting fires five `toolchange` events, which tell agents that the list of tools has changed.',
      question: 'You change the cart five times. How many `toolchange` events are there in all?',
      options: {
        5: '5: no tool really changed',
        10: '10: one more per click',
        25: '25: one more per tool per click',
        45: '45: two more per tool per click',
      },
      headline: 'Forty-five events for five clicks',
      reasons: [
        'Each commit aborts four registrations and makes four new ones. The browser announces every removal and every registration, and never merges them. The answers are fresh, but not one of those events carried news.',
        `Agents pay for it. With every event forwarded, a real MCP client that lists again on each one made ${NAIVE_CLIENT_COST.listRequests} requests and read ${NAIVE_CLIENT_COST.kilobytes} kB for these five clicks. That measures a client, not how a model reacts.`,
        'There is a race as well. The spec has warned that a call made during a re-registration may meet either the old tool or the new one, and a later draft makes such a call fail. This run makes no call, so it doesn’t show that.',
      ],
    },
    contract: {
      topic: 'The Contract hook',
      setup:
        'This hook registers once and still answers fresh, in either of two ways. `get_rendered_cart` reaches the latest closure through a ref. `get_cart_items` reads the store with `getState()`.',
      question:
        'The cart has one flight. You add a second, but React’s render is held back, so the screen still shows one. How many flights does each tool report?',
      options: {
        'ref1-store1': 'Both report one',
        'ref1-store2': 'One through the ref, two from `getState()`',
        'ref2-store1': 'Two through the ref, one from `getState()`',
        'ref2-store2': 'Both report two',
      },
      headline: 'Fresh answers from one registration',
      reasons: [
        'The browser is told only about the contract: name, title, description, schema and annotations. The `execute` that it holds never changes, and forwards to a ref.',
        'A layout effect updates the ref, so the ref follows the last commit, which is what the screen shows. `getState()` is the present, so its answer wasn’t stale: it was ahead of the screen. The gap usually closes before any call arrives; we had to hold the render to show it.',
        'Read the store for state that lives in one, above all before you change it. Rely on the ref for props and local state. (The extra registration above is `get_rendered_cart`, which exists for this lesson only.)',
      ],
    },
    lifetime: {
      topic: 'A tool’s lifetime',
      setup:
        '`select_seat` belongs to the seat map, and closes over its local list of occupied seats. The agent asks for 12A, which is taken. You refresh availability, which frees it.',
      question: 'The agent asks again, and the map closes just as that call begins. What does the agent get?',
      options: {
        occupied: '“Seat 12A is occupied”, as before',
        cancelled: 'An error, because the tool is gone',
        finishes: 'Seat 12A',
      },
      headline: 'Closing the seat map lets the call finish',
      reasons: [
        'The refresh changed local state, not the contract. The ref took the new closure, and the tool was registered only once.',
        'Unmounting aborts the registration’s signal. That withdraws the tool from later callers, as the third call found, but a call under way outlives its tool. Only the call’s own signal, which `execute` receives, asks it to stop.',
      ],
    },
    strict: {
      topic: 'StrictMode and the promise',
      setup:
        '`registerTool()` returns a promise, and here nobody catches it. First, without StrictMode, the seat map opens and closes at once. Then the app mounts under StrictMode, and nobody clicks.',
      question: 'Which of the two runs has unhandled rejections?',
      options: {
        neither: 'Neither: no registration was refused',
        strict: 'Only the one under StrictMode',
        both: 'Both',
      },
      headline: 'Five rejections before any click',
      reasons: [
        'An abort rejects the registration’s promise if that is still pending. In development, StrictMode runs each effect, cleans it up and runs it again, so each of the five tools is aborted early.',
        'The quick unmount did the same without StrictMode, and that can happen in production. Turning StrictMode off only hides the bug.',
        'So catch the promise, and stay silent only if `signal.aborted`. Real refusals must be reported: a duplicate name, a frame that the `tools` Permissions Policy doesn’t allow, or a document that is no longer active.',
      ],
    },
    worker: {
      topic: 'A tool behind a worker',
      setup:
        '`quote_fare` asks a Web Worker, which we slow down to 3 s. The agent cancels its first call and waits for its second. Then the worker is fast again, you add a flight, and the agent calls a third time.',
      question: 'What does the agent get from the second call?',
      options: {
        fare: 'The fare, after 3 s',
        timeout: 'A `TimeoutError` that it can read',
        generic: 'A generic error that gives no cause',
      },
      headline: 'The worker that answers late',
      reasons: [
        'Messages have no timeout of their own, so the client adds one, and passes the call’s cancellation on to the worker. The tool returns the failure as an `isError` result, because the browser hides a thrown error’s message from the agent.',
        'The worker still answers the second request, with the fare of the cart as it was. Each request has an id, so that reply is dropped and can’t be taken for a later request’s. The fare quote says so when it comes.',
        'A worker can’t register the tool itself: `modelContext` belongs to `document`, and a worker has none.',
      ],
    },
    shipping: {
      topic: 'Routes, the toolkit and the server',
      setup:
        'A route change unmounts one page and mounts the next. Here both pages own the same four cart tools. We change route once with the Contract hook, then once with the toolkit.',
      question: 'How many `toolchange` events does the route change add?',
      options: {
        'contract0-toolkit0': 'None with either',
        'contract8-toolkit0': '8 with the Contract hook, none with the toolkit',
        'contract8-toolkit8': '8 with either',
      },
      headline: 'Shipping it',
      reasons: [
        'The Contract hook sees one component, so a new owner means four removals and four registrations. The toolkit keeps one registry for the app. Once per microtask it compares the contracts that are wanted with those registered, and tells the browser only the difference. That makes StrictMode free too.',
        "On the server there is no `document`, and `'use client'` doesn’t keep a component away from it: such a component renders there too, and only its effects are skipped. So read `document.modelContext` inside an effect, never in a render or at the top of a module. The tools appear after hydration.",
      ],
    },
  },
};
