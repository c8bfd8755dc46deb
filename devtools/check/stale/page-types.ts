// What the part that runs in the page keeps about components, hooks and functions.
import type { Offer, Opened, Read, Summary } from './types.ts';
import type { Reason } from './verdicts.ts';

/** One instance of a function component, as of its latest commit. */
export interface Component {
  name: string;
  type?: unknown;
  parent: Component | undefined;
  props: object;
  state: unknown[];
  /** The values of the contexts that it reads. */
  contexts: unknown[];
  /** The hooks of its latest render, and of the one before. */
  calls: HookCall[];
  before: HookCall[];
  end?: 'unmount' | 'hot-reload';
}

/** One hook in one render. `memo` is `useMemo` or `useCallback`, and `initial` is `useRef` or `useState`. */
export interface HookCall {
  kind: 'effect' | 'memo' | 'initial';
  /** This render's argument. */
  given: unknown;
  /** The argument that React really ran or kept, and the number of the commit that brought it. */
  used: unknown;
  usedAt: number;
  /** The argument of the first render, or of the latest hot reload. */
  first: unknown;
  /** For a ref, from its second render on: what it held after the first one's effects, and as this render began. */
  held?: { atMount: unknown; beforeRender: unknown };
  /** What the hook returned. */
  result?: unknown;
  /** The properties of the object that a `useMemo` made, as they were at that moment. */
  made?: PropertyDescriptorMap;
  deps?: unknown;
  isHotReloading: boolean;
  /** These are set when the render is committed. `index` is the call's position in `component.calls`. */
  commit: number;
  component?: Component;
  index?: number;
  /** For an effect that React means to run for this render, whether it has. */
  progress?: 'due' | 'ran';
  /** The stack of the render, for an effect that may be the toolkit's. */
  site?: { stack?: string };
}

/** A hook that still uses `old`, although the latest render gave it `latest`. */
export interface Lag {
  call: HookCall;
  old: unknown;
  latest: unknown;
}

/** One scope around a function, as V8 gives it. */
export interface Scope {
  description: string;
  object: Record<string, unknown>;
}

/** A function with the values that it has captured. */
export interface Closure extends Opened, Summary {
  fn: object;
  source: string;
  /** `home` is the same for all functions that share the variable. */
  variables: Map<string, { value: unknown; isInModule: boolean; home: unknown }>;
  /** The scopes between the function and its module, innermost first. */
  scopes: Scope[];
}

/** The result of following a path such as `props.user.id`. */
export interface Resolved {
  value: unknown;
  /** The values on the way, the variable's own first and `value` last. */
  trail: unknown[];
  /** The keys that were taken. They end early at a built-in method, as in `items.map`. */
  keys: string[];
  /** `value` is the getter that would have to run. */
  isGetter?: boolean;
  isInModule?: boolean;
}

/** One read by one function, with what it finds there. */
export interface Reading {
  closure: Closure;
  read: Read;
  found: Resolved;
}

/** A read from which another got its value. If it is exact, that is the very value, and wasn't computed from it. */
export interface Origin {
  closure: Closure;
  read: Read;
  isExact: boolean;
}

/** All that is needed to judge one tool. It stays valid after the tool has gone. */
export interface Subject {
  tool: string;
  handler: unknown;
  /** Copies of the tool's component and of those above it, since the app goes on rendering during a scan. */
  lineage: [Component, ...Component[]];
  /** The effect that registered the tool. */
  effect: Lag;
  /** Whether it did so for the latest render. */
  isOfLatestRender: boolean;
  /** The hooks that still use an earlier render's argument, and from which the handler may have got a value. */
  lags: Lag[];
  hasRenderedAgain: boolean;
}

/** The effect that offers a tool. */
export interface Owner {
  effect: HookCall;
  /** The effect's function that ran. */
  create: unknown;
  handler: unknown;
  /** Set if the tool is the toolkit's. */
  spec?: object;
  /** The run of this effect that first offered the tool. */
  first: HookCall;
  /** A library may have registered the tools of several effects at once. */
  mayBeBatched?: boolean;
  /** The effect had returned when it registered the tool. */
  isLate?: boolean;
  /** The time of the last hot reload before the registration, or 0. */
  editedAt: number;
}

export interface Registration {
  /** Its number in the meter's log. */
  id: number;
  tool: string;
  owner: Owner | undefined;
  /** The effects that have tried to register this name meanwhile, its owner's included. */
  claims: HookCall[];
  onOrphaned(): void;
  wasOrphaned?: boolean;
}

/** A tool that is to be judged, or the reason why it can't be. */
export type Case = Offer & ({ subject: Subject; reason?: never } | { subject?: never; reason: Reason });
