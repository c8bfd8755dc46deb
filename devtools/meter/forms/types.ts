import type { Log } from '../log.js';

export interface ListedContract {
  name: string;
  title?: string;
  description?: string;
  // biome-ignore lint/suspicious/noExplicitAny: a JSON Schema
  inputSchema?: Record<string, any>;
}

/** What the page offers, in one shape on every browser. `pageTools` gives this. */
export interface ToolListing {
  list(): Promise<ListedContract[]>;
  subscribe(listener: () => void): () => void;
}

/** A form that is a tool now. */
export interface FormTool {
  form: HTMLFormElement;
  id: { tool: string; registration: number };
  contract: ListedContract;
  /** The log that has its registration, and so gets its withdrawal. */
  log: Log;
  hasLeftRoute(): boolean;
}
