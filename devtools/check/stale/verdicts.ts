// The message and the fix that go with each verdict.

export interface Difference {
  /** As the code writes it: `items`, or `props.user.id`. */
  variable: string;
  /** What the handler has, in a few words: `0 entries`, `3`, `a text of 5 characters`. */
  value: string;
  /** What the latest render has. */
  latestValue: string;
}

/** Why a tool couldn't be judged. */
export type Reason = keyof typeof REASONS;

/** `place` is the `file:line:column` at which the handler reads the variable in question. */
export type Verdict =
  | { verdict: 'fresh'; tool: string }
  | ({ verdict: 'stale'; tool: string; component: string; place: string; message: string; fix: string } & Difference)
  | { verdict: 'unjudged'; tool: string; reason: Reason; place?: string; message: string; fix: string };

const BY_HAND = 'Change the state, call the tool, and compare its answer with the screen.';

/** `$value` stands for the variable that the reason is about. */
const REASONS = {
  'no-devtools': {
    message: "This browser has no DevTools protocol, so its closures can't be read.",
    fix: 'Run the test in Chromium.',
  },
  'no-react': {
    message: "React hasn't rendered on this page, or the app has turned React's DevTools hook off.",
    fix: 'Only a tool that a React component registers can fall behind a render.',
  },
  'no-effect': {
    message: "No function component's effect was seen to register it.",
    fix: "A tool from a module has no render to fall behind, and one from useFormTool isn't judged. In an effect of your own, create the AbortController before any await.",
  },
  form: {
    message: 'It is a form, and has no handler to read.',
    fix: 'The browser reads a form as it is at each call.',
  },
  'one-render': {
    message: "Its component hasn't rendered again since it registered the tool, so there is nothing to compare.",
    fix: 'Use the app so that the state changes, by hand or in a script.',
  },
  unproven: {
    message: "It reads $value, which may be an old copy: it wasn't seen to follow a change.",
    fix: 'Use the app so that $value changes, by hand or in a script. If it has, call the tool and compare its answer with the screen.',
  },
  event: {
    message: "It calls $value, and what the listeners read can't be seen.",
    fix: BY_HAND,
  },
  outdated: {
    message: 'It still runs code that the latest render has replaced, as a hot reload can leave it.',
    fix: 'Reload the page, and change the state.',
  },
  library: {
    message: "A library holds an earlier render's copy of $value for it, and only that library knows if this matters.",
    fix: `${BY_HAND} In a bundle, a source map tells your code from a library's.`,
  },
  opaque: {
    message: "It holds an earlier render's copy of $value, whose contents can't be read without running code.",
    fix: BY_HAND,
  },
  'initial-value': {
    message:
      'It reads $value, which holds what useRef or useState was first given, and the latest render gives another value.',
    fix: 'If it should follow the state, assign the ref in an effect after each render.',
  },
  fallback: {
    message: "If a ref has nothing, it falls back on an earlier render's $value. Whether that happens can't be seen.",
    fix: 'Remove the fallback, or call the tool and compare its answer with the screen.',
  },
  unsettled: {
    message: 'Its component was in the middle of an update at each scan.',
    fix: 'Try again when the page is at rest.',
  },
  'too-large': {
    message: 'It reaches more functions than one scan reads.',
    fix: BY_HAND,
  },
};

const STALE_FIX =
  'Let the handler read it from a ref that every render updates, or from a store. Or add it to the dependencies of the useEffect, useCallback or useMemo that leaves it out.';

export function unjudged(tool: string, reason: Reason, variable?: string, place?: string): Verdict {
  const naming = (text: string) => text.replaceAll('$value', () => (variable ? `\`${variable}\`` : 'a value'));
  const { message, fix } = REASONS[reason];
  return { tool, verdict: 'unjudged', reason, place, message: naming(message), fix: naming(fix) };
}

function describe({ variable, value, latestValue }: Difference) {
  const ENTRIES = /(?<=^\d+) entr(y|ies)$/;
  const verbOf = (shape: string) => (ENTRIES.test(shape) ? 'has' : 'is');
  const start = `\`${variable}\` ${verbOf(value)} ${value} in the handler, and`;
  if (value === latestValue) return `${start} differs from what the latest render has.`;
  const isSameVerb = verbOf(value) === verbOf(latestValue);
  const latest = isSameVerb ? latestValue.replace(ENTRIES, '') : `${verbOf(latestValue)} ${latestValue}`;
  return `${start} ${latest} in the latest render.`;
}

export function stale(about: { tool: string; component: string; place: string }, difference: Difference): Verdict {
  const { variable, value, latestValue } = difference;
  return { verdict: 'stale', ...about, variable, value, latestValue, message: describe(difference), fix: STALE_FIX };
}
