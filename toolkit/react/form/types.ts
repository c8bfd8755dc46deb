import type { RefCallback, SyntheticEvent } from 'react';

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

export interface FormToolOptions {
  name: string;
  description: string;
  /** Lets the agent submit the form. By default the agent only fills it in, and a person submits or resets it. */
  autoSubmit?: boolean;
  /**
   * Runs for a person's submit and for an agent's, in place of the form's `action`. What it returns or throws is the
   * agent's answer. Without it the `action` runs, and the agent learns only that the form was submitted.
   */
  onSubmit?(event: FormToolEvent): unknown;
}

export interface FormToolProps {
  ref: RefCallback<HTMLFormElement>;
  onSubmit(event: ReactSubmitEvent): void;
  /** The tool's name. */
  'data-form-tool': string;
  'data-form-tool-id': string;
}

/** One mounted form that wants to be a tool. */
export interface OfferedForm {
  form: HTMLFormElement;
  name: string;
  description: string;
  autoSubmit: boolean;
}

/** Runs `onSubmit`. It is given a signal if an agent waits for the answer. */
export type SubmitHandler = (signal?: AbortSignal) => unknown;
