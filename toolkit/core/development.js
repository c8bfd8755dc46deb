/** Bundlers replace `process.env.NODE_ENV`. A page without a bundler has no `process`, and counts as development. */
export function isDevelopment() {
  try {
    return process.env.NODE_ENV !== 'production';
  } catch {
    return true;
  }
}
