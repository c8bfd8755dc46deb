/** A node of ESTree, or of its JSX and TypeScript extensions. No one package declares them for every parser. */
// biome-ignore lint/suspicious/noExplicitAny: which keys a node has depends on its type
export type Node = { type: string; [key: string]: any };

/** One call of a function of this file. It says which arguments the function's parameters stand for. */
export interface Frame {
  fn: Node;
  call: Node;
  /** The frame in which the call was made. */
  caller?: Frame;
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
  parameter?: { fn: Node; index: number; isRest: boolean };
}

export interface Variable {
  declarations: Node[];
  reads: Node[];
  writes: Write[];
}

/** A call that is reached when some function runs. */
export interface Step {
  call: Node;
  frame?: Frame;
  /** Whether it is in a listener, and so waits for an event. */
  waitsForEvent?: boolean;
}

/** A call of a method of a `modelContext`. */
export interface ContextCall {
  call: Node;
  method: string;
  args: Node[];
  /** `other` is a context known only by its name or its use, such as a parameter called `modelContext`. */
  owners: Set<'document' | 'navigator' | 'other'>;
}

export interface Effect {
  /** `useEffect`, or the name of `componentDidMount`. */
  name: Node;
  /** The `useEffect` call. A class's method has none. */
  call?: Node;
  component: Node | undefined;
  setups: Value[];
  cleanups: Value[];
  registrations: (ContextCall & Step)[];
  /** All the effects of the same component, with this one. */
  siblings: Effect[];
}

/** An expression whose part `path` is a tool. Without `takenBy` it only looks like one. */
export interface Tool {
  node: Node;
  path: string[];
  takenBy?: 'host' | 'hook';
}

export interface SourceFile {
  text: string;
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

export interface Finding {
  rule: string;
  message: string;
  text: { en: string; es: string };
  /** Lines and columns count from 1, as in ESLint. */
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** Offsets into the source. */
  from: number;
  to: number;
  link: string;
}
