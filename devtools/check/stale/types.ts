// What passes between Node and the page.
import type { Difference, Reason } from './verdicts.ts';

/** A property's name, or the variable that holds it, as in `handlers[name]`. */
export type Key = string | { variable: string };

/** A variable and the properties that are read from it. `#0` is the first parameter, and `#state` a state or a context. */
export interface Path {
  name: string;
  keys: Key[];
}

/** How a value gets into an expression. `under` leads to it within an object literal, and `count + 1` isn't exact. */
export interface Flow {
  under: string[];
  isExact: boolean;
}

export interface Read extends Path {
  /** The index of the read in the function's source. */
  offset: number;
  isCalled?: boolean;
  /** Only its presence is tested, as in `if (!user)`. */
  isTested?: boolean;
  /** It stands in for what a ref lacks, as in `latest.current ?? tool`, and so may never be used. */
  isFallback?: boolean;
  /** It is itself an argument of a call. */
  isArgument?: boolean;
  /** It is read only to be changed, as in `log.push(entry)` or `stats.calls++`. */
  isWrite?: boolean;
  /** A method of the variable makes this read, through `this`. */
  isOfMethod?: boolean;
  /** The call whose argument it is, or helps to compute. */
  passedTo?: Flow & { callee: Path; index: number };
}

/** What a function's source says about the variables that it uses. Its inner functions count as part of it. */
export interface Summary {
  /** Its reads of outer variables, of `this`, of its parameters and of its state. */
  reads: Read[];
  /** The variables that it declares, each with the stretch of the source in which it can be seen. */
  locals: { name: string; start: number; end: number }[];
  /** The reads that it keeps: in the constant at that index of `locals`, or in the ref at that path. */
  stored: (Flow & { read: Read; into: number | Path })[];
  /** The outer variables that it assigns. They are its own memory, and no render's values. */
  assigned: string[];
  /** The variables and properties that it assigns. A key that the source doesn't show is empty. */
  writes: Read[];
  /** The names of the functions and methods that it calls, whatever they belong to. */
  calls: { name: string; offset: number; isMethod: boolean }[];
  /** The offset at which V8 says that the function begins: that of its parameters, unless it is an arrow function. */
  head: number;
  /** It has a rest parameter, or uses `arguments`. */
  takesAny?: boolean;
  /** The variable that it returns, if that is all it does. A bundler's export is such a getter. */
  returns?: string;
}

/** A position in a script, as V8 gives it. Both numbers start at 0. */
export interface Location {
  scriptId: string;
  lineNumber: number;
  columnNumber: number;
}

/** What Node tells the page of a function. In a bundle without a source map, its author isn't known. */
export interface Opened {
  author: 'app' | 'library' | 'unknown';
  /** Where it begins. A function that `bind` made has no script. */
  location?: Location;
}

/** Why a tool isn't fresh. `location` is where `variable` is read. */
export type Objection = { variable?: string; location?: Location } & (
  | ({ reason: 'stale' } & Difference)
  | { reason: Reason /** It is void if the variable of this name holds a literal. */; unlessLiteral?: string }
);

/** One registration of a tool, at one moment. */
export interface Offer {
  tool: string;
  component?: string;
  registration: number;
  /** The time of the last hot reload before that moment, or 0. */
  editedAt: number;
  /** `gone`: the tool has been withdrawn. `renewing`: its effect has run again, and may be about to replace it. */
  state: 'live' | 'renewing' | 'gone';
}
