const NEEDS_VERSION = /needs Chromium (\d+).*, and this is (\d+)/;

/** True if a test was skipped only because it is about an older version than this browser's. */
function isOutgrown(reason) {
  const [, needed, actual] = reason.match(NEEDS_VERSION) ?? [];
  return Number(actual) > Number(needed);
}

/**
 * Says why tests were skipped. CI has every browser, so there a skip is a failure.
 * Its Chromium follows Debian's releases, though, so the tests that a newer version skips get a warning instead.
 */
export default class SkipReporter {
  onBegin(_config, suite) {
    this.suite = suite;
  }

  onEnd() {
    const tests = this.suite?.allTests().filter((test) => test.results.length > 0) ?? [];
    const having = (...outcomes) => tests.filter((test) => outcomes.includes(test.outcome()));
    const reasons = having('skipped').map(
      (test) => test.annotations.find(({ type }) => type === 'skip')?.description ?? 'an earlier test failed',
    );
    for (const reason of new Set(reasons)) console.log(`Skipped: ${reason}`);
    console.log(
      `${having('expected').length} passed, ${having('unexpected', 'flaky').length} failed, ${reasons.length} skipped`,
    );
    if (!process.env.CI || reasons.length === 0) return;
    if (!reasons.every(isOutgrown)) {
      console.log('A skipped test fails CI.');
      return { status: 'failed' };
    }
    console.log(
      `WARNING: this Chromium is newer than ${reasons.length} of the tests allow, so the shim was not compared with native. See "Browsers" in CONTRIBUTING.md.`,
    );
  }
}
