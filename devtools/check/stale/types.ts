/** Why a tool couldn't be judged. `verdicts.ts` has the words for each. */
export type Reason =
  | 'no-devtools'
  | 'no-react'
  | 'no-effect'
  | 'form'
  | 'one-render'
  | 'unproven'
  | 'event'
  | 'outdated'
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
  evaluate(expression: string): Promise<unknown>;
}

// The rest passes between Node and the page.

/** A property's name, or the variable that holds it, as in `handlers[name]`. */
export type Key = string | { variable: string };

/** A variable and the properties that are read from it. A parameter is named by its position: `#0`. */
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
  /** The function that gets the result of that call. */
  resultPassedTo?: Path;
  /** Only its presence is tested, as in `if (!user)`. */
  isTested?: boolean;
  /** It is read only to be changed, as in `log.push(entry)` or `stats.calls++`. */
  isWrite?: boolean;
  /** The function also assigns the variable. So that is its own memory, and no render's value. */
  isOwn?: boolean;
  /** A method of the variable makes this read, through `this`. */
  isOfMethod?: boolean;
  /** The call that it is an argument of. */
  passedTo?: Flow & { callee: Path; index: number };
}

/** What a function's source says about the variables that it uses. Its inner functions count as part of it. */
export interface Summary {
  /** Its reads of outer variables, of `this` and of its parameters. */
  reads: Read[];
  /** The variables that it declares, each with the stretch of the source in which it can be seen. */
  locals: { name: string; start: number; end: number }[];
  /** The reads that it keeps: in the constant at that index of `locals`, or in the ref at that path. */
  stored: (Flow & { read: Read; into: number | Path })[];
  /** The outer variables that it assigns, or whose properties it assigns. */
  assigned: string[];
  /** The offset at which V8 says that the function begins: that of its parameters, unless it is an arrow function. */
  head: number;
  /** It has a rest parameter, or uses `arguments`. */
  takesAny?: boolean;
  /** What it returns, if that is all it does. A bundler's export is such a getter. */
  returns?: Path;
}

/** Whose code a function is. In a bundle without a source map, that isn't known. */
export type Author = 'app' | 'library' | 'unknown';

/** What Node tells the page of a function. `summary` is an index into a list, since many functions share a source. */
export interface Opened {
  id: number;
  author: Author;
  summary: number;
  isBound: boolean;
  location?: Location;
}

/** Where V8 says that a function begins. Both numbers start at 0. */
export interface Location {
  scriptId: string;
  lineNumber: number;
  columnNumber: number;
}

/** A value that isn't known to be current. `closure` and `offset` say where it is read. */
export interface Doubt {
  reason: Reason;
  variable?: string;
  closure?: number;
  offset?: number;
  /** The doubt is void if the variable of this name holds a literal. */
  unlessLiteral?: string;
}

/** A tool that isn't stale is fresh if none of its doubts holds. */
export type Outcome =
  ({ verdict: 'stale'; closure: number; offset: number } & Difference) | { verdict: 'open'; doubts: Doubt[] };

/** What Node makes of an outcome. */
export type Conclusion = { place?: string } & (
  | { verdict: 'fresh' }
  | ({ verdict: 'stale' } & Difference)
  | ({ verdict: 'unjudged' } & Doubt)
);

/** A verdict on one registration, as the page gives it unless `Result` says otherwise. */
export type Judgement<Result = Outcome> = Result & {
  tool: string;
  component?: string;
  registration: number;
  /** The time of the last hot reload before the judgement, or 0. */
  editedAt: number;
  /** `gone`: the tool has been withdrawn. `renewing`: its effect has run again, and may be about to replace it. */
  state: 'live' | 'renewing' | 'gone';
};
