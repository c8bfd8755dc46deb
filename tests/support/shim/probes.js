// A probe says what to try, never what to expect: the browser's trace is the expectation.
import conversions from './probes/arguments.js';
import calling from './probes/calling.js';
import cancelling from './probes/cancelling.js';
import interfaces from './probes/interface.js';
import listing from './probes/listing.js';
import registering from './probes/registering.js';
import timing from './probes/timing.js';
import versions from './probes/versions.js';

export const PROBES = { interfaces, conversions, registering, listing, calling, cancelling, timing, versions };
