// Five hooks to repair, and their solution. Each challenge is the solution with one fault in it.

/** A short form of the Contract hook. The tests hold both to the same checks. */
export const SOLUTION = `import { useEffect, useLayoutEffect, useRef } from 'react';

export function useTool(tool) {
  const latest = useRef(tool);
  useLayoutEffect(() => {
    latest.current = tool;
  });

  const contract = JSON.stringify({ ...tool, execute: undefined });

  useEffect(() => {
    if (!document.modelContext) return;
    const controller = new AbortController();
    const { signal } = controller;
    const execute = (input, options) => latest.current.execute(input, options);
    document.modelContext
      .registerTool({ ...JSON.parse(contract), execute }, { signal })
      .catch((error) => {
        if (!signal.aborted) console.error(error);
      });
    return () => controller.abort();
  }, [contract]);
}
`;

/** The ref is updated only after the first render, so the tool answers with an old cart. */
const OLD_CART = `import { useEffect, useLayoutEffect, useRef } from 'react';

export function useTool(tool) {
  const latest = useRef(tool);
  useLayoutEffect(() => {
    latest.current = tool;
  }, []);

  const contract = JSON.stringify({ ...tool, execute: undefined });

  useEffect(() => {
    if (!document.modelContext) return;
    const controller = new AbortController();
    const { signal } = controller;
    const execute = (input, options) => latest.current.execute(input, options);
    document.modelContext
      .registerTool({ ...JSON.parse(contract), execute }, { signal })
      .catch((error) => {
        if (!signal.aborted) console.error(error);
      });
    return () => controller.abort();
  }, [contract]);
}
`;

/** The effect depends on the schema object, so an inline schema registers the tool again after each render. */
const STORM = `import { useEffect, useLayoutEffect, useRef } from 'react';

export function useTool(tool) {
  const latest = useRef(tool);
  useLayoutEffect(() => {
    latest.current = tool;
  });

  const contract = JSON.stringify({ ...tool, execute: undefined });

  useEffect(() => {
    if (!document.modelContext) return;
    const controller = new AbortController();
    const { signal } = controller;
    const execute = (input, options) => latest.current.execute(input, options);
    document.modelContext
      .registerTool({ ...JSON.parse(contract), execute }, { signal })
      .catch((error) => {
        if (!signal.aborted) console.error(error);
      });
    return () => controller.abort();
  }, [contract, tool.inputSchema]);
}
`;

/** The effect has no clean-up, so the tool stays registered after its component unmounts. */
const GHOST = `import { useEffect, useLayoutEffect, useRef } from 'react';

export function useTool(tool) {
  const latest = useRef(tool);
  useLayoutEffect(() => {
    latest.current = tool;
  });

  const contract = JSON.stringify({ ...tool, execute: undefined });

  const previous = useRef(null);
  useEffect(() => {
    if (!document.modelContext) return;
    const controller = new AbortController();
    previous.current?.abort();
    previous.current = controller;
    const { signal } = controller;
    const execute = (input, options) => latest.current.execute(input, options);
    document.modelContext
      .registerTool({ ...JSON.parse(contract), execute }, { signal })
      .catch((error) => {
        if (!signal.aborted) console.error(error);
      });
  }, [contract]);
}
`;

/** Nothing catches the promise of the registration, so the abort under StrictMode is an unhandled rejection. */
const RED_CONSOLE = `import { useEffect, useLayoutEffect, useRef } from 'react';

export function useTool(tool) {
  const latest = useRef(tool);
  useLayoutEffect(() => {
    latest.current = tool;
  });

  const contract = JSON.stringify({ ...tool, execute: undefined });

  useEffect(() => {
    if (!document.modelContext) return;
    const controller = new AbortController();
    const { signal } = controller;
    const execute = (input, options) => latest.current.execute(input, options);
    document.modelContext
      .registerTool({ ...JSON.parse(contract), execute }, { signal });
    return () => controller.abort();
  }, [contract]);
}
`;

/** The wrapper drops the options, so the tool never learns that its call was cancelled. */
const DEAF_CANCEL = `import { useEffect, useLayoutEffect, useRef } from 'react';

export function useTool(tool) {
  const latest = useRef(tool);
  useLayoutEffect(() => {
    latest.current = tool;
  });

  const contract = JSON.stringify({ ...tool, execute: undefined });

  useEffect(() => {
    if (!document.modelContext) return;
    const controller = new AbortController();
    const { signal } = controller;
    const execute = (input) => latest.current.execute(input);
    document.modelContext
      .registerTool({ ...JSON.parse(contract), execute }, { signal })
      .catch((error) => {
        if (!signal.aborted) console.error(error);
      });
    return () => controller.abort();
  }, [contract]);
}
`;

export const CHALLENGES = {
  oldCart: OLD_CART,
  storm: STORM,
  ghost: GHOST,
  redConsole: RED_CONSOLE,
  deafCancel: DEAF_CANCEL,
};

/** @typedef {keyof typeof CHALLENGES} ChallengeName */
