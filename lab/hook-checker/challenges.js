// Five hooks to repair, and their solution. Each challenge is the solution with one fault in it.

/** Writes a short form of the Contract hook. A part that isn't given is right. */
const hookWith = ({
  refDependencies = '',
  beforeEffect = '',
  afterController = '',
  parameters = 'input, options',
  onRejection = `
      .catch((error) => {
        if (!signal.aborted) console.error(error);
      })`,
  cleanUp = `
    return () => controller.abort();`,
  dependencies = 'contract',
}) => `import { useEffect, useLayoutEffect, useRef } from 'react';

export function useTool(tool) {
  const latest = useRef(tool);
  useLayoutEffect(() => {
    latest.current = tool;
  }${refDependencies});

  const contract = JSON.stringify({ ...tool, execute: undefined });
${beforeEffect}
  useEffect(() => {
    if (!document.modelContext) return;
    const controller = new AbortController();${afterController}
    const { signal } = controller;
    const execute = (${parameters}) => latest.current.execute(${parameters});
    document.modelContext
      .registerTool({ ...JSON.parse(contract), execute }, { signal })${onRejection};${cleanUp}
  }, [${dependencies}]);
}
`;

/** The tests hold this and the Contract hook to the same checks. */
export const SOLUTION = hookWith({});

export const CHALLENGES = {
  /** The ref is updated only after the first render, so the tool answers with an old cart. */
  oldCart: hookWith({ refDependencies: ', []' }),
  /** The effect depends on the schema object, so an inline schema registers the tool again after each render. */
  storm: hookWith({ dependencies: 'contract, tool.inputSchema' }),
  /** The effect has no clean-up, so the tool stays registered after its component unmounts. */
  ghost: hookWith({
    beforeEffect: '\n  const previous = useRef(null);',
    afterController: '\n    previous.current?.abort();\n    previous.current = controller;',
    cleanUp: '',
  }),
  /** Nothing catches the promise of the registration, so the abort under StrictMode is an unhandled rejection. */
  redConsole: hookWith({ onRejection: '' }),
  /** The wrapper drops the options, so the tool never learns that its call was cancelled. */
  deafCancel: hookWith({ parameters: 'input' }),
};

/** @typedef {keyof typeof CHALLENGES} ChallengeName */
