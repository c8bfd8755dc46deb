/** Why a tool couldn't be judged. `verdicts.ts` has the words for each. */
export type Reason =
  | 'no-devtools'
  | 'no-react'
  | 'no-effect'
  | 'form'
  | 'one-render'
  | 'library'
  | 'opaque'
  | 'initial-value'
  | 'unsettled'
  | 'too-large';

interface About {
  tool: string;
  /** The component whose effect registered the tool. */
  component?: string;
  /** `file:line:column`. For a stale tool, this is where the handler reads `variable`. */
  place?: string;
}

export interface Difference {
  /** As the code writes it: `items`, or `props.user.id`. */
  variable: string;
  /** What the handler has, in a few words: `0 entries`, `3`, `a text of 5 characters`. */
  value: string;
  /** What the latest render has. */
  latestValue: string;
}

export type Verdict = About &
  (
    | { verdict: 'fresh' }
    | ({ verdict: 'stale'; place: string; message: string; fix: string } & Difference)
    | { verdict: 'unjudged'; reason: Reason; message: string; fix: string }
  );

/** A position in a script as it was served. Both numbers start at 1. */
export interface Position {
  url: string;
  line: number;
  column: number;
  sourceMapUrl?: string;
}

export interface JudgeOptions {
  /** Finds a position in the developer's source. `isMapped` says whether a source map was used. */
  locate(position: Position): Promise<{ place: string; isLibrary: boolean; isMapped: boolean }>;
  /** Shows captured text in a verdict, and not only its length. A secret is never shown. */
  recordValues?: boolean;
  /** Called when a tool's verdict is new or has changed. */
  onVerdict?(verdict: Verdict): void;
}

/** What the judge needs of a Playwright page. */
export interface JudgeablePage {
  context(): { newCDPSession(page: never): Promise<unknown> };
}

export interface Ownership {
  isFromEffect: boolean;
  components: string[];
  /** Every component that owned the tool has unmounted. */
  isOrphaned: boolean;
}

// The rest passes between Node and the page.

/** A property's name, or the variable that holds it, as in `handlers[name]`. */
export type Key = string | { variable: string };

/** A variable and the properties that are read from it. A parameter is named by its position: `#0`. */
export interface Path {
  name: string;
  keys: Key[];
}

export interface Read extends Path {
  /** Where it stands in the function's source. */
  offset: number;
  isCalled?: boolean;
  /** Only its presence is tested, as in `if (!user)`. */
  isTested?: boolean;
  /** It is an argument of a call. `under` leads to it within an object literal, and `isExact` is false in `count + 1`. */
  passedTo?: { callee: Path; index: number; under: string[]; isExact: boolean };
}

/** What a function's source says about the variables that it uses. */
export interface Summary {
  /** Its reads of outer variables, of `this` and of its parameters, those of inner functions included. */
  reads: Read[];
  /** For each variable that it declares and never assigns again, the reads that its value comes from. */
  locals: [name: string, origins: (Read & { isExact: boolean })[]][];
  /** What it returns, if that is all it does. A bundler's export is such a getter. */
  returns?: Path;
}

/** Whose code a function is. In a bundle without a source map, that isn't known. */
export type Author = 'app' | 'library' | 'unknown';

/** A verdict as the page gives it. `closure` and `offset` say where the variable is read. */
export type Judgement = { tool: string; component?: string; registration: number; hotReloads: number } & (
  | { verdict: 'fresh' }
  | ({ verdict: 'stale'; closure: number; offset: number; mayRegisterAgain: boolean } & Difference)
  | { verdict: 'unjudged'; reason: Reason }
);
