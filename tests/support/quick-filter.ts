import { readFileSync } from 'node:fs';

const BROWSER_FIXTURE = /\b(page|context|browser|playwright|\w+Page)\b/;

/** The fixtures that a test asks for, as they stand in its source: `({ page, relay })`. */
function fixturesOf({ location }) {
  const source = readFileSync(location.file, 'utf8')
    .split('\n')
    .slice(location.line - 1)
    .join('\n');
  const [, fixtures = ''] = source.match(/\((?:\{([^}]*)\}[\w\s,]*)?\) =>/) ?? [];
  return fixtures;
}

function isQuick(test) {
  if (test.tags.includes('@quick')) return true;
  return !test.tags.includes('@slow') && !BROWSER_FIXTURE.test(fixturesOf(test));
}

/** Narrows the project "quick" to the tests that need no browser and aren't tagged `@slow`, and those tagged `@quick`. */
export default class QuickFilter {
  preprocess({ suite, testRun }) {
    const quick = suite.suites.find(({ title }) => title === 'quick');
    for (const test of quick?.allTests() ?? []) if (!isQuick(test)) testRun.exclude(test);
  }

  printsToStdio() {
    return false;
  }
}
