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
  denied:
    'You denied it, and that is a valid answer: nothing was charged, and the agent was told so. Denying is safe with either tool. They differ only in what an approval covers.',
  early:
    'You approved before the second flight was added, so the sum was still true and you paid just that. The tools differ only if the cart changes while the prompt is open.',
  seeApprove: 'See what Approve does',
  right: '✓ You were right.',
  wrong: '✕ Not quite.',
  predicted: 'You predicted',
  happened: 'What happened',
  mountToEnd: 'at mount → at the end',
  next: 'Next lesson',
  checkYourOwn: 'Now check your own hook',
  yourTurn: 'Your turn: answer the prompt. If you don’t, the lesson does in a moment.',
  inFrame: (/** @type {string} */ hook) => `These counters are the hidden frame’s, with the ${hook}.`,
  yourApp: {
    title: 'Take it to your app',
    lint: 'The lint plugin finds stale closures, churn and unhandled promises as you type. Add it to `eslint.config.js`:',
    check: '`check` watches your running app while you use it, and names the line behind each fault:',
  },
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
        `That is wasted work in the page. What it costs an agent depends on the bridge between them. Where a bridge forwarded every event, a real MCP client listed the tools ${NAIVE_CLIENT_COST.listRequests} times and read ${NAIVE_CLIENT_COST.kilobytes} kB for these five clicks.`,
        'The list’s content never changed, though. A bridge that compares lists, as our relay does, forwards nothing, so the agent programs behind it pay nothing and the model is sent the same tools. Lesson 12 shows a mistake that does reach the model.',
        'There is a race as well: an agent may call a tool that was registered again after it was listed. Chrome 160 is specified to refuse that call, as lesson 8 shows.',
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
        '`select_seat` belongs to the seat map, and closes over the list of occupied seats, which is React state. The agent asks for 12A, which is taken. You refresh availability, which frees it.',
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
    refused: {
      topic: 'Churn in Chrome 160',
      setup:
        'An agent lists the tools, thinks, and then calls the entry that it was given. Meanwhile you add a flight. We play that with the Naive hook, then with the Contract hook. Both runs are on the shim as it plays Chrome 160, in a hidden frame, so the cart on this page won’t move.',
      question: 'With which hook is the agent’s call refused?',
      options: {
        neither: 'Neither: the tool has the same name and schema',
        naive: 'Only with the Naive hook',
        both: 'With both: the cart has changed',
      },
      headline: 'One click, and the agent’s call is refused',
      reasons: [
        'In Chrome 160 a listed entry stands for one registration, not for a name. The click made the Naive hook withdraw that registration and make another, so the entry now points at nothing. Chromium 156 would have passed the call to the new tool.',
        'A model thinks for seconds between listing and calling, and the user goes on clicking. Churn then costs failed calls, and not only events. The Contract hook’s registration outlives the click, and still answers with the new cart.',
        'The shim follows the spec here. It has not been compared with a real Chrome 160.',
      ],
    },
    concurrent: {
      topic: 'Two calls at once',
      setup:
        'Agents often send several calls without waiting for the answers. This tool books a bag with the airline, then counts it in local state, behind the Contract hook. Three more tools do the same with an updater function, with a store, and with the toolkit.',
      question: 'The agent calls each tool twice at once. How many bags does each count?',
      options: {
        'local2-others2': 'All four count two',
        'local1-others2': 'Local state counts one, the others two',
        'local1-others1': 'All four count one',
      },
      headline: 'Two bags booked, one counted',
      reasons: [
        'Both calls began before either had written, so both got the same render’s `bags`, which was 0, and both wrote 1. Both reported success. Without the `await` it can happen too, whenever the second call arrives before React has committed the first.',
        'An updater function and a store’s `getState()` read the value at the moment of writing, so nothing is lost.',
        'With the toolkit, calls that may write take turns. The second starts only once the first one’s write is on the screen, so the same handler is right, with no option to remember.',
      ],
    },
    forms: {
      topic: 'Forms as tools',
      setup:
        'A `<form>` with a `toolname` is a tool: the browser makes a schema from its fields, and an agent’s call fills them in and submits it. Here is a passenger’s form as people first write it, with controlled fields. A second copy uses `useFormTool`.',
      question: 'The agent gives a passport number and ticks “Wheelchair”. What does the app save from the plain form?',
      options: {
        both: 'The passport and the wheelchair',
        text: 'The passport, but no wheelchair',
        neither: 'Neither of them',
      },
      headline: 'The agent ticked the box, and the app never knew',
      reasons: [
        'React learns of a checkbox from its `click` event. The browser ticks the box for an agent without a click, so `onChange` never runs and the state stays `false`. Text fields work, which hides the fault, and the agent is told that all went well.',
        '`useFormTool` fills each field in a way that React hears, and lets React commit before `onSubmit` runs. It also keeps the schema up to date, and gives the agent what `onSubmit` returns or throws.',
      ],
    },
    consent: {
      topic: 'What did you approve?',
      setup:
        'An agent shouldn’t spend your money unasked, so this tool shows a prompt with the cart’s subtotal, and pays if you approve. It is a confirmation as people first write it. A second run does the same with the toolkit.',
      question:
        'The prompt asks for $742. While it is open, a flight of $689 is added. You approve. What does the first tool charge?',
      options: { shown: '$742, as the prompt said', larger: '$1431', nothing: 'Nothing: it asks again' },
      headline: 'You approved $742, and paid $1431',
      reasons: [
        'The tool reads the subtotal twice: for the prompt, and again for the charge. A person takes seconds to answer, and meanwhile a click, another tab or the agent’s own next call can change the cart. The approval was for a cart that no longer existed.',
        'Charging the old sum is no cure, because it would buy two flights for the price of one. An approval covers what was shown, so check that it is still true just before you act.',
        'With `mutation: true` the toolkit asks before the handler runs, and makes the summary again once you approve. It had changed, so the toolkit ran nothing and asked about $1431. Put all that matters in the summary: it is what gets compared.',
      ],
    },
    described: {
      topic: 'The description that keeps changing',
      setup:
        'A model remembers nothing, so on every turn its agent sends it one request: all the tools, then the conversation so far. The provider can cache the part at the start that is the same as last time. To save the agent a call, we put the subtotal in the description of `get_cart_items`, behind the Contract hook. A second run leaves it out.',
      question:
        'You add two flights during the conversation. One agent lists the tools once, at the start. Another lists them again whenever they change. What does the description cost them?',
      options: {
        neither: 'Nothing: the Contract hook keeps both up to date',
        once: 'The first reads an old subtotal, and the second is fine',
        both: 'The first reads an old subtotal, and the second loses its cache',
      },
      headline: 'State belongs in the answer',
      reasons: [
        'The agent that listed once still sends the first description. Its model reads that the subtotal is $0 while the screen shows $1431, and may trust that instead of calling the tool.',
        'The agent that lists again has the right subtotal. But the tools come first in a request, and a cache can reuse a request only up to its first difference. So each new subtotal costs it the whole conversation, and more with every turn.',
        'No hook cures this. The contract really changed, so the Contract hook was right to register again. A hook that didn’t would leave both agents with $0.',
        'The cure is the second run. The description says what the tool does, and the answer holds the subtotal. An answer is added at the end of the conversation, so it is fresh and all that comes before it stays cached.',
      ],
    },
  },
};
