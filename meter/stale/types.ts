import type { Execute } from '../calls.js';

/** Why a tool couldn't be judged. `reasons.js` has the words for each. */
export type Obstacle =
  | 'no-react'
  | 'production'
  | 'unseen'
  | 'writes'
  | 'no-owner'
  | 'needs-input'
  | 'no-answer'
  | 'fails'
  | 'not-repeated'
  | 'unsteady';

/** What a look found out about one tool. `site` is the stack frame in which the component calls its tool hook. */
export type Freshness = { tool: string; component?: string; site?: string } & (
  | { verdict: 'fresh' }
  | { verdict: 'stale'; answer: string; latestAnswer: string }
  | { verdict: 'unjudged'; obstacle: Obstacle }
);

/** The component that offers a tool. */
export interface Owner {
  fiber: Fiber;
  /** The index of the hook that offers the tool: the effect that registered it, or a ref that holds it. */
  hookIndex?: number;
}

/** A tool that the browser has. It outlives the registrations that a look causes. */
export interface Offer {
  name: string;
  contract: { inputSchema?: InputSchema; annotations?: { readOnlyHint?: boolean } };
  /** The handler that the app registered last. */
  execute: Execute;
  /** How many times a look has made the app register the tool again. */
  renewals: number;
  owner?: Owner;
}

export interface InputSchema {
  required?: string[];
  properties?: Record<string, InputSchema | undefined>;
  examples?: unknown[];
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
}

// The rest describes the parts of React's development build that are used. They are the same in React 18 and 19.

/** A dependency list. React stores a missing one as null. */
export type Deps = readonly unknown[] | null | undefined;

export interface Effect {
  create(): unknown;
  deps: Deps;
  /** React 19 keeps the clean-up here, and React 18 on the effect itself. */
  inst?: object;
}

export interface Hook {
  // biome-ignore lint/suspicious/noExplicitAny: each kind of hook stores something else
  memoizedState: any;
  /** Null unless the hook holds state. */
  queue: object | null;
  next: Hook | null;
}

/** React keeps two fibers for each component, one committed and one for the next render. Each is the other's `alternate`. */
export interface Fiber {
  // biome-ignore lint/suspicious/noExplicitAny: a function, a tag name, or the result of memo or forwardRef
  type: any;
  elementType: unknown;
  ref: unknown;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
  /** For the root's fiber, this leads to the committed tree. */
  stateNode: { current?: Fiber } | null;
  memoizedProps: object;
  memoizedState: Hook | null;
  updateQueue: { lastEffect: Effect };
  /** The names of the hooks that a function component calls. */
  _debugHookTypes?: string[] | null;
}

/** The object on which React looks up each hook during a render. */
export interface Dispatcher {
  useCallback(callback: unknown, deps: Deps): unknown;
  useMemo(create: () => unknown, deps: Deps): unknown;
  useRef(initial: unknown): { current: unknown };
  useEffect(create: () => unknown, deps: Deps): void;
  useLayoutEffect(create: () => unknown, deps: Deps): void;
  useInsertionEffect(create: () => unknown, deps: Deps): void;
}

/** What React hands to the DevTools hook. */
export interface Renderer {
  /** 1 in a development build. */
  bundleType: number;
  rendererPackageName: string;
  getCurrentFiber(): Fiber | null;
  scheduleUpdate(fiber: Fiber): void;
  /** Fast Refresh calls this to apply an edit. It renders, and runs the effects, before it returns. */
  scheduleRefresh?(...args: unknown[]): void;
  /** The dispatcher is `H` in React 19, and `current` in React 18. */
  currentDispatcherRef: { H?: Dispatcher | null; current?: Dispatcher | null };
}

export interface DevToolsHook {
  renderers?: Map<number, Renderer>;
  inject(renderer: Renderer): number;
  onCommitFiberRoot?(rendererId: number, root: object): void;
}
