// Five hooks to repair. Each is the solution with one thing changed.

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

export const CHALLENGES = {
  oldCart: SOLUTION.replace('tool;\n  });', 'tool;\n  }, []);'),
  storm: SOLUTION.replace('[contract]', '[contract, tool.inputSchema]'),
  ghost: SOLUTION.replace('    return () => controller.abort();\n', '')
    .replace('  useEffect(', '  const previous = useRef(null);\n  useEffect(')
    .replace(
      '    const { signal }',
      '    previous.current?.abort();\n    previous.current = controller;\n    const { signal }',
    ),
  redConsole: SOLUTION.replace(/\n +\.catch[^;]*;\n +}\)/, ''),
  deafCancel: SOLUTION.replaceAll('(input, options)', '(input)'),
};

/** @typedef {keyof typeof CHALLENGES} ChallengeName */
