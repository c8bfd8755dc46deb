/** Says why tests were skipped. CI has every browser, so there a skip is a failure. */
export default class SkipReporter {
  onBegin(_config, suite) {
    this.suite = suite;
  }

  onEnd() {
    const tests = this.suite?.allTests().filter((test) => test.results.length > 0) ?? [];
    const having = (...outcomes) => tests.filter((test) => outcomes.includes(test.outcome()));
    const skipped = having('skipped');
    const reasons = skipped.map((test) => test.annotations.find(({ type }) => type === 'skip')?.description);
    for (const reason of new Set(reasons)) console.log(`Skipped: ${reason ?? 'an earlier test failed'}`);
    console.log(
      `${having('expected').length} passed, ${having('unexpected', 'flaky').length} failed, ${skipped.length} skipped`,
    );
    if (process.env.CI && skipped.length > 0) {
      console.log('A skipped test fails CI.');
      return { status: 'failed' };
    }
  }
}
