// A probe says what to try, never what to expect: the browser's trace is the expectation.
import filling from './probes/filling.js';
import following from './probes/following.js';
import schemas from './probes/schemas.js';
import submitting from './probes/submitting.js';

export const PROBES = { schemas, following, filling, submitting };
