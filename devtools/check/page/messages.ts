// What passes between the page and Node.
import type { FindingKind } from '../../meter/problem-text.js';
import type { HostEvent, MeterEvent } from '../../meter/types.ts';

export type PageSetup = { shim: boolean; recordValues: boolean };

/** One occurrence of a problem, or of advice that only the page can notice. Node works out the other advice. */
export interface Finding {
  type: 'finding';
  kind: FindingKind;
  tool: string;
  reason: string;
  /** The position of a `stack` note among those of its source. */
  stack: number;
}

/** A new `modelContext` is metered. This is the first note of its source, whose ids start from 1. */
export interface ContextNote {
  type: 'context';
  origin: string;
  isFrame: boolean;
  /** Whether our shim was installed, because the browser has no WebMCP. */
  isShim: boolean;
}

/** What is wrong with a form tool's controls. It replaces the form's previous review. */
export interface FormReview {
  type: 'form';
  tool: string;
  /** Each is given by its label, its id or its tag. */
  unnamed: string[];
  unlabelled: string[];
  /** The visible controls that an agent can't fill in. */
  unreachable: string[];
  /** The parameters whose choices or description the browser lists otherwise than the form has them. */
  outdated: string[];
}

/** Whether a tool waits for a person. */
export interface Consent {
  type: 'consent';
  tool: string;
  /** Present for the toolkit's tools. */
  mutation?: boolean;
  asks: boolean;
  /** For the toolkit's tools, the schema as the app wrote it. The browser gets only its portable form. */
  inputSchema?: unknown;
}

/** What the page tells Node. */
export type Note =
  | MeterEvent
  | HostEvent
  | Finding
  | ContextNote
  | FormReview
  | Consent
  | { type: 'hot-reload' }
  | { type: 'retraction'; kind: FindingKind; tool: string }
  | { type: 'stack'; text: string }
  /** Where a tool was registered. */
  | { type: 'site'; tool: string; stack: number };

/** The page's answer to a call: the result as JSON, or the error that an agent would get. */
export type CallOutcome = { output: string } | { failure: string };
