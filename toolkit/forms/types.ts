import type { RefCallback, SyntheticEvent } from 'react';
import type { Field } from '../../shim/dom.js';
import type { JsonSchema, Renderer, ToolComponent, ToolRegistry, ToolSchema } from '../core/types.ts';

declare module 'react' {
  interface HTMLAttributes<T> {
    /** What an agent reads about this field, in place of its label. On a `<fieldset>` it describes a group. */
    toolparamdescription?: string;
  }
}

type ReactSubmitEvent = SyntheticEvent<HTMLFormElement, SubmitEvent>;

/** React's submit event, with its default already prevented. */
export interface FormToolEvent extends ReactSubmitEvent {
  /** The form's fields, and the button that submitted it. */
  formData: FormData;
  /** True if an agent waits for the answer, even if it was a person who pressed the button. */
  agentInvoked: boolean;
  /** Aborts if the agent cancels its call. */
  signal: AbortSignal;
}

// biome-ignore lint/suspicious/noExplicitAny: with `unknown`, values typed by an interface wouldn't fit
type AnyValues = Record<string, any>;

/** A form's own state, such as a form library keeps. */
export interface FormToolFields<Values = AnyValues> {
  /** The values as they are now. */
  get(): Values;
  /** Gets all the values, with the changes made. It may return a promise. */
  set(values: Values): unknown;
  /** The values that the app last reset the form to. They count as the app's, even if a person had typed the same. */
  getDefaults?(): unknown;
  /** True if `get` reads a store, and not one render's values. A fill is then undone even after an unmount. */
  isLive?: boolean;
}

export interface FormToolOptions<Values = AnyValues> {
  name: string;
  description: string;
  /** The tool's input. By default it is made from the form's controls. */
  schema?: ToolSchema;
  /** With a `schema`, a call sets this state in place of operating the controls. */
  fields?: FormToolFields<Values>;
  /** Lets the agent submit the form. By default the agent only fills it in, and a person submits or resets it. */
  autoSubmit?: boolean;
  /** True asks a person before any agent's call. By default only an `autoSubmit` form asks, and only for the relay. */
  mutation?: boolean;
  /** The sentence in the prompt. It gets every value that will be sent, with secret ones masked. */
  confirmationSummary?(values: Values): string;
  /** Lets this form replace another tool of the same name, as a dialog's form may replace the page's. */
  override?: boolean;
  /**
   * Runs for a person's submit and for an agent's, in place of the form's `action`. What it returns or throws is the
   * agent's answer. Without it the `action` runs, and the agent learns only that the form was submitted.
   */
  onSubmit?(event: FormToolEvent): unknown;
}

export interface FormToolProps {
  ref: RefCallback<HTMLFormElement>;
  onSubmit(event: ReactSubmitEvent): void;
  /** These notice what a person changes in a popup of the form's, such as a calendar. */
  onPointerDownCapture(event: SyntheticEvent): void;
  onPointerUpCapture(event: SyntheticEvent): void;
  onClickCapture(event: SyntheticEvent): void;
  onKeyDownCapture(event: SyntheticEvent): void;
  onInputCapture(event: SyntheticEvent): void;
  /** The tool's name. */
  'data-form-tool': string;
  'data-form-tool-id': string;
  'data-form-tool-fills': 'state' | 'controls';
}

/** Runs `onSubmit`. It is given a signal if an agent waits for the answer. */
export type SubmitHandler = (signal?: AbortSignal) => unknown;

/** A form's values by field. A nested field's name is its path, such as `address.city`. */
export type Values = Map<string, unknown>;

/** What a fill needs from its call. */
export interface FillContext {
  /** Throws if the call was cancelled or its form is gone. Otherwise it makes the change as the agent's. */
  operate(change: () => unknown): Promise<void>;
  /** Resolves when React has committed the changes made so far. */
  commit(): Promise<unknown>;
  /** Resolves when the page has reacted to a change, or has had its time to. The test must not throw. */
  waitUntil(hasChanged: () => boolean): Promise<void>;
}

/** One of the two ways of filling a form in: through its controls, or through its own state. */
export interface Fields {
  /** Every value that a submit could send, whether or not it is offered. */
  read(): Values;
  readDefaults(): Values;
  /** False if the app can reset the values without the form's `reset` event. */
  hasResetEvent: boolean;
  /** The name under which `read` gives this control's value. */
  nameOf(field: Field): string | undefined;
  /** The input by field. Throws at its first mistake. */
  check(input: Record<string, unknown>): Values;
  /** What a submit would send after these changes. */
  preview(changes: Values): Record<string, unknown>;
  fill(values: Values, context: FillContext): Promise<void>;
  /** Throws unless the form holds all these values. */
  confirm(values: Values): void;
  /** Gives the named fields their values from `before`, as far as that can be done. */
  restore(names: string[], before: Values, context: FillContext): Promise<void>;
}

/** A form's tool, as its calls and its fields see it. */
export interface FormTool {
  form(): HTMLFormElement;
  options(): FormToolOptions;
  /** The app's own schema as JSON Schema, if it has given one. */
  listedSchema(): JsonSchema | undefined;
  /** Whether a call may submit the form without a person. */
  submitsItself(): boolean;
  /** Identifies the form while it is shown, so that a call can't reach a form that has replaced it. */
  component(): ToolComponent;
  renderer(): Renderer;
  /** Makes a change and commits it, and leaves the focus where it was. */
  operate(change: () => unknown): Promise<void>;
  /** False once the values are out of reach. An unmounted component's `set` could write over another record. */
  canUndo(): boolean;
  /** Says that a call or a submit has ended. */
  onIdle(): void;
}

/** What the hook's last committed render gave. */
export interface Rendered {
  options: FormToolOptions;
  registry: ToolRegistry;
  renderer: Renderer;
}
