import type { PageTools } from '../../../toolkit/core/types.ts';
import type { FormFollower } from '../../meter/forms/follow.js';
import type { Meter } from '../../meter/meter.js';
import type { FindingKind } from '../../meter/problem-text.js';

export type Tools = Pick<PageTools, 'list' | 'call' | 'subscribe'>;

/** One `modelContext`, and the instruments on it. */
export interface Watch {
  meter: Meter;
  forms: FormFollower;
  tools: Tools;
  /** Resolves to the tools that were there before watching began. */
  missed: Promise<string[]>;
  /** The stack of a tool's latest registration. */
  siteOf(tool: string): string;
}

/** One occurrence of something that is wrong. */
export interface Occurrence {
  type: 'finding';
  kind: FindingKind;
  tool: string;
  reason: string;
  stack: string;
  /** How often it had occurred, for a listener that comes late. */
  count?: number;
  /** The toolkit has rejected a spec, and the browser saw nothing. */
  isRejectedSpec?: boolean;
}

/** The events that a watcher sends to its listeners, in addition to the meter's log. */
export type News =
  | Occurrence
  | { type: 'context'; watch: Watch }
  | { type: 'action'; action: string }
  /** The findings of this kind about this tool have turned out to be wrong, or a hot reload has replaced their code. */
  | { type: 'retraction'; kind: FindingKind; tool: string }
  /** It comes just before React applies the new code. */
  | { type: 'hot-reload' }
  /** What a scan of `check` or `watchTools` has found. */
  | { type: 'staleness'; staleness: Staleness };

export interface WatcherOptions {
  listener(news: News): void;
  /** Stops watching. */
  signal?: AbortSignal;
  /** How to list and call the tools, if not through the context alone. */
  tools?: Tools;
  /** The stack of the render in which a component offered one of the toolkit's tools, or an empty text. */
  siteOfSpec?(tool: string): string;
  /** Takes values out of the label of what was clicked. */
  redact?(label: string): string;
}

/** What the panel shows of the findings of one kind about one tool, or of a verdict on staleness. */
export interface Remark {
  kind: string;
  tool: string;
  count: number;
  place: string;
  message: string;
  fix: string;
}

export interface Staleness {
  stale: Remark[];
  unjudged: Remark[];
  fresh: string[];
}

/** What the panel needs of a watcher, be it its own or the one that `check` has put in the page. */
export interface SharedWatcher {
  /** The listener first hears of the current context, and of the first findings so far. */
  subscribe(listener: (news: News) => void, signal: AbortSignal): void;
  /** Reading closures takes the DevTools protocol, so only `check` and `watchTools` provide this. */
  judgeStaleness?(): Promise<Staleness>;
}
