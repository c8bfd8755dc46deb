import type { RefCallback, SyntheticEvent } from 'react';
import type { Field } from '../../shim/dom.js';
import type { JsonSchema, Renderer, ToolRegistry, ToolSchema } from '../core/types.ts';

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

/** What the `onSubmit` of a headless tool gets. Only an agent's call runs it, and there is no `formData`. */
export interface HeadlessFormToolEvent extends Event {
  agentInvoked: true;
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
  /** The names of the fields that a submit leaves out, such as `address.city`. A call can't change them. */
  getDisabled?(): Iterable<string>;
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
  /**
   * True asks a person before any agent's call. By default only an `autoSubmit` form asks, and only for the relay.
   * A function gets the same values as `confirmationSummary`, and skips the prompt by returning false.
   */
  mutation?: boolean | ((values: Values) => boolean);
  /** The sentence in the prompt. It gets every value that will be sent, with secret ones masked. */
  confirmationSummary?(values: Values): string | Promise<string>;
  /** Lets this form replace another tool of the same name, as a dialog's form may replace the page's. */
  override?: boolean;
  /** Any falsy value but `undefined` withdraws the tool. A person can still submit the form. */
  enabled?: boolean | number | string | null;
  /** True for a form whose element you can't reach. See `HeadlessFormToolOptions`. */
  headless?: false;
  /**
   * Runs for a person's submit and for an agent's, in place of the form's `action`. What it returns or throws is the
   * agent's answer.
   */
  onSubmit?(event: FormToolEvent): unknown;
  /**
   * Gives the agent's answer once the form's action has ended, from the render that shows its outcome. Return an `Error`
   * if the action refused. It is also used if `onSubmit` returns nothing.
   */
  getResult?(): unknown;
}

/** The options for a form that a library renders, so that there is no element to spread props on. */
export interface HeadlessFormToolOptions<Values = AnyValues>
  extends Omit<FormToolOptions<Values>, 'headless' | 'onSubmit'> {
  headless: true;
  schema: ToolSchema;
  fields: FormToolFields<Values>;
  autoSubmit: true;
  /** Saves the form's state. What it returns or throws is the agent's answer. */
  onSubmit(event: HeadlessFormToolEvent): unknown;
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

/** Waits for the end of a submit, and resolves to the agent's answer. Throws if the page has refused. */
export type SubmitFollower = (returned: Promise<unknown>, wasPrevented: () => boolean) => Promise<unknown>;

/** A field that holds something other than what the call sent. */
export interface Difference {
  name: string;
  asked: unknown;
  held: unknown;
  /** True if the control's own `pattern` doesn't allow what it holds. */
  breaksPattern?: boolean;
}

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
  /** The reverse of `check`. */
  toInput(values: Values): Record<string, unknown>;
  /** Throws if one of these fields has gone, or if its control doesn't show the choice. */
  confirm?(values: Values): void;
  /** Those of these fields that hold other text, or in a form's state any other value. */
  compare(values: Values): Difference[];
  /** How much longer the page may take to pass on the text that was last filled in. */
  msUntilSettled?(): number;
  /** Gives the named fields their values from `before`, as far as that can be done. */
  restore(names: string[], before: Values, context: FillContext): Promise<void>;
}

/** A form's tool, as its calls and its fields see it. */
export interface FormTool extends Rendered {
  /** A headless tool has no element. */
  form: HTMLFormElement | undefined;
  /** Identifies the form while it is shown, so that a call can't reach a form that has replaced it. */
  component: { isMounted: boolean };
  /** True during `operate`, whose events are no person's. */
  isOperating: boolean;
  /** False once the form has been removed, or hidden by React. */
  isOnPage(): boolean;
  /** Tells a waiting call why its tool has gone. */
  whyGone(): string;
  /** The app's own schema as JSON Schema, if it has given one. */
  listedSchema(): JsonSchema | undefined;
  /** Whether a call may submit the form without a person. */
  submitsItself(): boolean;
  /** Makes a change and commits it, and leaves the focus where it was. */
  operate(change: () => unknown): Promise<void>;
  /** False once the values are out of reach. An unmounted component's `set` could write over another record. */
  canUndo(): boolean;
  /** Says that a call or a submit has ended. */
  onIdle(): void;
}

/** What the hook's last committed render gave. */
export interface Rendered {
  options: FormToolOptions | HeadlessFormToolOptions;
  registry: ToolRegistry;
  renderer: Renderer;
}
