import type { ReactNode } from 'react';
import type { EventOf, Finding, LogEvent } from '../meter/types.ts';

/** One event in the timeline, with links to the events that it is related to. */
export interface Mark {
  event: Exclude<LogEvent, { type: 'closure' | 'checked' }>;
  /** Its position in the picture. */
  column: number;
  lane: number;
  /** What the diagnosis makes of it. */
  finding?: Finding;
  /** The action, call, commit, registration or abort that led to it. */
  cause?: Mark;
  /** For a registration, the one that replaced it at once. */
  replacedBy?: Mark;
  /** The abort or refusal that ended a registration, or a call's result. */
  end?: Mark;
  /** The registration or call that this event belongs to. */
  start?: Mark;
  /** For a call, the render that answered it. */
  closure?: EventOf<'closure'>;
  /** Whether its tool is a `<form toolname>`, which has no `registerTool` call and no `execute`. */
  isForm?: boolean;
  /** What the app showed at its last commit. */
  screen?: unknown;
}

/** What an app can tell the timeline about itself. Every part is optional. */
export interface AppParts {
  /** The component whose commits are logged, such as `<Cart>`. */
  component?: string;
  nameAction?(action: string): string;
  describeFault?(fault: EventOf<'fault'>): string;
  describeScreen?(screen: unknown): { label: string; text: string } | undefined;
  /** Shown in place of a call's input and output, if the diagnosis compared its answer with the screen. */
  showAnswer?(output: string, screen: unknown): ReactNode;
  /** The code behind an event. */
  showSource?(mark: Mark): ReactNode;
}
