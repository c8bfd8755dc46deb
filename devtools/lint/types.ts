/**
 * A node of ESTree, or of its JSX and TypeScript extensions. No one package declares them for every parser.
 * A copy that `simplify` has made also has its `original`, its `parent`, and its children as `inner`.
 */
export interface Node {
  type: string;
  /** The function that it is in. */
  fn?: Node;
  /** What a name or a `this` stands for. A global has none. */
  variable?: Variable;
  /** Set on the name that declares a parameter, or a part of one. */
  parameter?: Parameter;
  // biome-ignore lint/suspicious/noExplicitAny: which keys a node has depends on its type
  [key: string]: any;
}

export interface Parameter {
  fn: Node;
  index: number;
  isRest: boolean;
}

/** A call, with the call of the helper that it is made in. */
export interface Call {
  call: Node;
  frame?: Frame;
}

/** One call of a function of this file. It says which arguments the function's parameters stand for. */
export interface Frame extends Call {
  fn: Node;
  /** The frame in which the function was created. */
  outer?: Frame;
}

/** Where a value comes from: the properties in `path`, read from `node`. The key `*` stands for any element. */
export interface Value {
  node: Node;
  path: string[];
  frame?: Frame;
}

/** A value that is put into a variable, or into its property `at`. `path` is the part of `source` that is taken. */
export interface Write {
  /** An expression, or the name of a parameter or an import. */
  source: Node;
  path: string[];
  at: string[];
}

export interface Variable {
  declarations: Node[];
  reads: Node[];
  writes: Write[];
}

/** A call that is reached when some function runs. */
export interface Step extends Call {
  callees: Value[];
  /** Whether it is in a listener, and so waits for an event. */
  waitsForEvent?: boolean;
}

/** A call of a method of a `modelContext`. */
export interface ContextCall {
  call: Node;
  method: string;
  /** `other` is a context known only by its name or its use, such as a parameter called `modelContext`. */
  owners: Set<'document' | 'navigator' | 'other'>;
}

export type Registration = ContextCall & Step;

export interface Effect {
  /** The `useEffect` call. A class's method has none. */
  call?: Node;
  component: Node | undefined;
  setups: Value[];
  cleanups: Value[];
  registrations: Registration[];
}

/** An expression whose part `path` is a tool. Without `takenBy` it only looks like one. */
export interface Tool extends Value {
  takenBy?: 'host' | 'hook';
}

export interface SourceFile {
  text: string;
  mentionsWebMCP: boolean;
  nodes: Node[];
  calls: Node[];
  contextCalls: ContextCall[];
  registrations: ContextCall[];
  effects: Effect[];
  /** The calls on `navigator.modelContext` that only serve old browsers. */
  fallbacks: Set<Node>;
  tools: Tool[];
}

export interface Edit {
  range: [number, number];
  text: string;
}

export interface Problem {
  node: Node;
  messageId: string;
  data?: Record<string, string>;
  /** Edits that are safe to make without asking. */
  fix?: Edit[];
  /** Edits that the editor offers, described by the rule's message `suggestion`. */
  suggestion?: Edit[];
}
